import type { Page } from 'puppeteer-core';
import type { Server } from '../../eval/apps/real-app.ts';
import type { Way } from '../../eval/choose.ts';
import type { Peer } from '../peers.ts';

/** One task with fresh values, as each contender does it. */
export interface Round {
  /** The learned tool to call. */
  way: Way;
  /** The shortest sequence of a peer's tools. */
  script(peer: Peer): Promise<unknown>;
  /** The hand-written script. It resolves with what it read, once the app has shown the result. */
  floor(page: Page): Promise<unknown>;
  /** The hand-written requests, from an empty document on the app's origin. An app with no server has none. */
  requests?(page: Page): Promise<unknown>;
  /** Whether the app's own data shows the change, or agrees with the text that was returned. */
  judge(text: string, inBrowser: InBrowser): Promise<boolean>;
}

/** Reads from the contender's own browser, where an app keeps its data there. */
export type InBrowser = <Value>(read: (page: Page) => Promise<Value>) => Promise<Value>;

export interface BenchTask {
  name: string;
  app: string;
  round(server: Server): Round;
}

export const PARSED = { waitUntil: 'domcontentloaded' } as const;

export function namesExactly(text: string, wanted: string[], all: string[]): boolean {
  return wanted.length > 0 && all.every((name) => text.includes(name) === wanted.includes(name));
}

export async function textsOf(page: Page, selector: string): Promise<string> {
  await page.waitForSelector(selector);
  return page.$$eval(selector, (rows) => rows.map((row) => row.textContent).join('\n'));
}

/** How each contender reads rows that an address alone brings up. `shown` is in a peer's snapshot once they are there. */
export function readingAt(url: string, rows: string, shown?: RegExp): Pick<Round, 'script' | 'floor'> {
  return {
    script: (peer) => peer.open(url).then(() => peer.look(shown)),
    floor: (page) => page.goto(url, PARSED).then(() => textsOf(page, rows)),
  };
}

/** The same where the server draws the rows, so that one request fetches them. */
export function readingHtmlAt(url: string, rows: string): Pick<Round, 'script' | 'floor' | 'requests'> {
  return { ...readingAt(url, rows), requests: (page: Page) => fetchRows(page, url, rows) };
}

/** Fetches a page, and gives the texts of its rows. */
function fetchRows(page: Page, url: string, rows: string): Promise<string> {
  return page.evaluate(
    async (address, selector) => {
      const parsed = new DOMParser().parseFromString(await (await fetch(address)).text(), 'text/html');
      return [...parsed.querySelectorAll(selector)].map((row) => row.textContent).join('\n');
    },
    url,
    rows,
  );
}

/** Fetches a form for its token, and posts it with these values: to `action`, or else to where it leads. */
export function postForm(
  page: Page,
  target: { url: string; form: string; action?: string },
  values: Record<string, string>,
): Promise<string> {
  return page.evaluate(
    async ({ url, form, action }, given) => {
      const parsed = new DOMParser().parseFromString(await (await fetch(url)).text(), 'text/html');
      const element = parsed.querySelector(form) as HTMLFormElement;
      const body = new URLSearchParams([...new FormData(element)] as string[][]);
      for (const [name, value] of Object.entries(given)) body.set(name, value);
      return (
        await fetch(new URL(action ?? element.getAttribute('action') ?? '', url), { method: 'POST', body })
      ).text();
    },
    target,
    values,
  );
}

/** Clicks, and waits for the answer to the write that this sends. */
export function clickToSave(page: Page, selector: string, sent: string): Promise<unknown> {
  const answered = page.waitForResponse(
    async (response) => (await response.request().fetchPostData())?.includes(sent) === true,
  );
  return Promise.all([answered, page.click(selector)]);
}

/** Replaces a field's text, once the record has filled the field `loaded`. */
export async function retype(page: Page, selector: string, text: string, loaded: string = selector): Promise<void> {
  await page.waitForFunction((field) => document.querySelector<HTMLInputElement>(field)?.value, {}, loaded);
  await page.click(selector, { count: 3 });
  await page.keyboard.type(text);
}
