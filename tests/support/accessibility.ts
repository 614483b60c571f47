import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';

/** A side panel at its narrowest, and the same at 200% zoom. */
const WIDTHS = [320, 160];

/**
 * No axe-core violation in either colour scheme, and no sideways scrolling. With `ROTE_PICTURES`, a folder, each state
 * that has a `name` is pictured there.
 */
export async function expectAccessible(page: Page, name?: string) {
  const picture = async (kind: string) =>
    name && process.env.ROTE_PICTURES && page.screenshot({ path: `${process.env.ROTE_PICTURES}/${name}-${kind}.png` });
  await page.evaluate(axe.source);
  for (const value of ['dark', 'light']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    await picture(value);
  }
  const isPanel = page.url().includes('/sidepanel/');
  const size = await page.evaluate(() => innerWidth);
  for (const width of isPanel ? WIDTHS : [360]) {
    if (isPanel) await page.setViewport({ width, height: 900 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    if (isPanel) await picture(String(width));
  }
  if (!isPanel) return;
  await page.setViewport(null);
  // A click that follows must not be aimed at the narrow layout.
  await page.waitForFunction((width) => innerWidth === width, {}, size);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
}
