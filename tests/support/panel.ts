import type { ElementHandle, Page } from 'puppeteer-core';
import { isActive, type Job, type LiveState } from '../../extension/background/panel/api.ts';
import { type ExtensionBrowser, until } from './extension.ts';

/** Clicks the enabled button whose label starts with these words, once there is one. */
export async function press(page: Page, label: string, within = 'body'): Promise<void> {
  const found = await page.waitForFunction(
    (start, scope) =>
      [...document.querySelectorAll(`${scope} button:not(:disabled, [aria-disabled=true])`)].find((each) =>
        (each.ariaLabel ?? each.textContent ?? '').toLowerCase().startsWith(start.toLowerCase()),
      ),
    {},
    label,
    within,
  );
  const button = found as ElementHandle;
  // In the middle, it is clear of the approval bar.
  await button.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await button.click();
}

/** Waits until the page shows the text, and returns all that it shows. */
export async function shows(page: Page, text: string): Promise<string> {
  let shown = '';
  return until(`"${text}"`, async () => {
    // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered counts
    shown = await page.evaluate(() => document.body?.innerText ?? '');
    return shown.toLowerCase().includes(text.toLowerCase()) && shown;
  }).catch((error) => {
    throw new Error(`${error.message} The page shows:\n${shown}`);
  });
}

/** Clicks a button in the popup that opens the side panel, and returns the panel. */
export async function pressInPopup(rote: ExtensionBrowser, popup: Page, label: string): Promise<Page> {
  // The popup may close before the click has been acknowledged.
  await press(popup, label).catch((error) => {
    if (!/closed|detached/i.test(error.message)) throw error;
  });
  const panel = await rote.sidePanel();
  await panel.waitForSelector('main');
  return panel;
}

/** Waits until the worker's latest job is as wanted. */
export function jobWhen(panel: Page, isWanted: (job: Job) => boolean, ms?: number): Promise<Job> {
  async function look(): Promise<Job | false> {
    const { jobs = [] } = await panel.evaluate(() => chrome.storage.session.get<Partial<LiveState>>('jobs'));
    const job = jobs.at(-1);
    return job !== undefined && isWanted(job) && job;
  }
  return until('the side panel', look, ms);
}

/** Presses Approve, and waits for the validation that follows. */
export async function approve(panel: Page, ms?: number): Promise<Job> {
  const { jobs = [] } = await panel.evaluate(() => chrome.storage.session.get<Partial<LiveState>>('jobs'));
  await press(panel, 'Approve');
  return jobWhen(panel, (job) => !jobs.some(({ id }) => id === job.id) && !isActive(job), ms);
}
