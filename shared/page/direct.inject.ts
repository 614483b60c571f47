import { decodeSegment } from '../recipe/address.ts';
import type { List } from '../recipe/target.ts';
import { emptinessOf } from './emptiness.ts';
import { show, shownAddress } from './inert.ts';
import { isLoadingBelow, isPastStart, saysThereIsMore, statedTotal } from './list-position.ts';
import { isLoginPage } from './login.ts';
import { findNextPage } from './paging.ts';
import { elementOf } from './registry.ts';
import type { Row } from './rows.ts';
import { readWholeRows } from './wide-rows.ts';

export { clear, show } from './inert.ts';
export { fillForm, formsShown } from './inert-form.ts';
export { allSpots, hasRow, valuesAt } from './spots.ts';

export interface Outgoing {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
}

export interface Sending {
  /** The page that the app would send it from, until one is shown. */
  referrer: string;
  timeoutMs: number;
  /** Without this, a redirect gives the status 0. */
  follows?: boolean;
  /** An answer in HTML is shown. So is any that a redirect leads to. */
  shows?: boolean;
  /** The page that shows is still being read, and stays until `leave` is called. */
  awaitsLeave?: boolean;
}

export interface Answered {
  status: number;
  url: string;
  headers: Record<string, string>;
  /** Empty for a page that was read, or that a redirect led to. */
  body: string;
  isShown: boolean;
}

const HTML = /^(text\/html|application\/xhtml)/i;

let mayLeave = (): void => undefined;

export function leave(): void {
  mayLeave();
}

export async function send({ method, url, headers, body }: Outgoing, sending: Sending): Promise<Answered> {
  const { referrer, timeoutMs, follows, shows, awaitsLeave } = sending;
  const left = awaitsLeave && new Promise<void>((resolve) => (mayLeave = resolve));
  const response = await fetch(url, {
    method,
    headers,
    body: body || undefined,
    // A server that takes a token in a header often lets any origin in, and a browser then refuses cookies.
    credentials: headers.authorization ? 'same-origin' : 'include',
    cache: 'no-store',
    redirect: follows ? 'follow' : 'manual',
    referrer: (document.body.firstChild && shownAddress()) || referrer,
    signal: AbortSignal.timeout(timeoutMs),
  });
  const text = await response.text();
  const type = response.headers.get('content-type') ?? '';
  const isUtf8 = /charset=["']?utf-?8/i.test(/charset/i.test(type) ? type : text.slice(0, 2000));
  const isShown = (shows === true || response.redirected) && HTML.test(type) && isUtf8;
  await left;
  if (isShown) await show(response.url, text);
  return {
    status: response.status,
    url: response.url,
    headers: Object.fromEntries(response.headers),
    body: isShown && (!follows || response.redirected) ? '' : text,
    isShown,
  };
}

export function keptEntries(kind: 'cookie' | 'localStorage', name?: string): [string, string][] {
  const entries =
    kind === 'cookie'
      ? document.cookie.split('; ').map((pair): [string, string] => {
          const [key = '', ...value] = pair.split('=');
          return [key, decodeSegment(value.join('='))];
        })
      : Object.entries<string>(localStorage);
  return entries.filter(([key]) => name === undefined || key === name);
}

export interface ListShown {
  rows: Row[];
  /** How many rows lie past the limit. */
  unread: number;
  /** It has no rows, and says so. */
  isEmpty: boolean;
  /** Something says that rows follow, or came before. */
  goesOn: boolean;
  isPastStart: boolean;
  /** The address of its next page, where a link leads there. */
  next?: string;
  stated?: number;
}

export async function listShown(list: List, most: number, before: number): Promise<ListShown> {
  const { rows, count } = await readWholeRows(list, most);
  const unread = Math.max(0, count - most);
  const ref = findNextPage(list);
  const pager = ref === undefined ? undefined : elementOf(ref);
  const isLink = pager instanceof HTMLAnchorElement && /^[^#]/.test(pager.getAttribute('href') ?? '');
  return {
    rows,
    unread,
    isEmpty: rows.length === 0 && emptinessOf(list) === 'said' && !isLoginPage(),
    goesOn:
      pager !== undefined || isLoadingBelow(list) || Boolean(saysThereIsMore(list, before + rows.length + unread)),
    isPastStart: before === 0 && isPastStart(list),
    next: isLink ? pager.href : undefined,
    stated: statedTotal(list),
  };
}
