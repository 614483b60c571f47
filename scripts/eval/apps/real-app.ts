import type { Page } from 'puppeteer-core';

export const LOGIN = { user: 'demo', password: 'demo-password-1' };

export interface Server {
  origin: string;
  /** The temporary folder that holds the app's data. */
  state: string;
}

/** The app's own data, one entry for each record. */
export type Snapshot = Record<string, unknown>;

/** Starts the key of an entry that the app changes when a page is merely opened. These are counted apart. */
export const READ_MARK = 'read mark';

export interface RealApp {
  name: string;
  /** The script in `launchers/`, without its extension. */
  launcher: string;
  /** The interface's language, where the launcher can switch it. */
  language?: string;
  /** Where a person would click "Learn this app". */
  startPath: string;
  /** Signs in, or seeds the browser's storage. */
  prepare?(page: Page, server: Server): Promise<void>;
  /** Matches once the start page has drawn its data. */
  ready: string;
  /** Answers 200, with no redirect, only to someone who is signed in. */
  privatePath?: string;
  /** For an app with no such path: on the start page only for someone who is signed in. With neither, it has no login. */
  signedInMark?: string;
  /** What the data calls a type that the pages call otherwise. */
  storedAs?: Record<string, string>;
  /** `page` is on the app's origin. */
  snapshot(server: Server, page: Page): Promise<Snapshot>;
}

export interface Changes {
  changes: string[];
  readMarks: string[];
}

export function changesBetween(before: Snapshot, after: Snapshot): Changes {
  const differences = [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .map((key) => ({ key, was: JSON.stringify(before[key]), is: JSON.stringify(after[key]) }))
    .filter(({ was, is }) => was !== is)
    .map(({ key, was, is }) => `${key}: ${was ?? 'absent'} became ${is ?? 'absent'}`);
  return {
    changes: differences.filter((line) => !line.startsWith(READ_MARK)),
    readMarks: differences.filter((line) => line.startsWith(READ_MARK)),
  };
}

/** Counts apart the entries that `madeByOpening` matches, each read as its key and then its JSON. */
export function withReadMarks(snapshot: Snapshot, madeByOpening: RegExp): Snapshot {
  return Object.fromEntries(
    Object.entries(snapshot).map(([key, row]) => [
      madeByOpening.test(`${key} ${JSON.stringify(row)}`) ? `${READ_MARK} ${key}` : key,
      row,
    ]),
  );
}

/** Types into each field, named by its selector, and submits with Enter. */
export async function submitLogin(page: Page, url: string, fields: Record<string, string>): Promise<void> {
  // A login page may move the focus a moment after it has loaded, and take half a password with it.
  await page.goto(url, { waitUntil: 'networkidle2' });
  for (const [selector, value] of Object.entries(fields)) await page.locator(selector).fill(value);
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
}

/** Sends JSON to an app's API and returns its JSON answer, or undefined when the answer is empty. */
export async function requestJson<Answer>(
  url: string,
  { method = 'GET', headers = {}, body }: { method?: string; headers?: Record<string, string>; body?: unknown } = {},
): Promise<Answer> {
  const response = await fetch(url, {
    method,
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${url} answered ${response.status}: ${text.slice(0, 200)}`);
  return text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : (undefined as Answer);
}
