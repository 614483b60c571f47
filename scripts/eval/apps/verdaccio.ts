import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { readTree } from './files.ts';
import { LOGIN, type RealApp, type Server, type Snapshot } from './real-app.ts';

/** The accounts, and each package's manifest and tarballs, by path. */
export function storageOf({ state }: Server): Promise<Record<string, string>> {
  return readTree(join(state, 'storage'));
}

/** The login is a token in the page's storage, which a plain request does not carry, so there is no `privatePath`. */
export const verdaccio: RealApp = {
  name: 'verdaccio',
  launcher: 'verdaccio',
  startPath: '/',
  ready: 'a[href*="/-/web/detail/"]',
  async prepare(page: Page, { origin }: Server): Promise<void> {
    await page.goto(origin);
    await page.locator('[data-testid=header--button-login]').click();
    await page.locator('[name=username]').fill(LOGIN.user);
    await page.locator('[name=password]').fill(LOGIN.password);
    await page.locator('[type=submit]').click();
    await page.waitForFunction(() => localStorage.getItem('token'));
  },
  snapshot: (server: Server): Promise<Snapshot> => storageOf(server),
};
