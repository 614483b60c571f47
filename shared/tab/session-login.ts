import type { Driver, Entries } from '../driver/driver.ts';
import { isLoginEntry } from '../guard/login-words.ts';
import type { Tab } from './tab.ts';
import { within } from './waiting.ts';

/** A tab that is frozen or shows a dialog does not answer. */
const ANSWER_MS = 1500;

/** One tab's `sessionStorage` on one origin. Some apps keep their login there, where no other tab can see it. */
export interface TabSession {
  tabId: string;
  origin: string;
  entries: Entries;
}

export async function exchangeSession(
  driver: Driver,
  { tabId, origin }: Omit<TabSession, 'entries'>,
  changes?: Entries,
): Promise<Entries | undefined> {
  return within(driver.sessionStorage(tabId, origin, changes), ANSWER_MS).catch(() => undefined);
}

/** The session of the preferred tab, else that of the person's frontmost tab on the origin that holds one. */
export async function findSession(driver: Driver, origin: string, preferred?: string): Promise<TabSession | undefined> {
  const rank = ({ id, active }: { id: string; active: boolean }): number => (id === preferred ? 2 : Number(active));
  const tabs = (await driver.listTabs())
    .filter(({ id, own, url }) => (!own || id === preferred) && url.startsWith(`${origin}/`))
    .sort((first, second) => rank(second) - rank(first));
  const answers = tabs.slice(0, 3).map(({ id }) => ({ id, entries: exchangeSession(driver, { tabId: id, origin }) }));
  for (const answer of answers) {
    const entries = await answer.entries;
    if (entries && Object.keys(entries).length > 0) return { tabId: answer.id, origin, entries };
  }
  return undefined;
}

export function loginEntriesOf(entries: Entries): Entries {
  return Object.fromEntries(Object.entries(entries).filter(([key, value]) => isLoginEntry(key, value)));
}

/** Has the tab's next documents on the origin start with these entries, once. Resolves with the way to end that. */
export async function seedSession(tab: Tab, { origin, entries }: TabSession): Promise<() => Promise<unknown>> {
  const data = JSON.stringify([origin, entries, crypto.randomUUID()]);
  const { identifier } = await tab.send('Page.addScriptToEvaluateOnNewDocument', {
    worldName: 'rote-session',
    source: `{
      const [origin, entries, stamp] = ${data};
      if (window === top && location.origin === origin && sessionStorage.getItem('rote:seeded') !== stamp) {
        for (const [key, value] of Object.entries(entries)) sessionStorage.setItem(key, value);
        sessionStorage.setItem('rote:seeded', stamp);
      }
    }`,
  });
  return () => tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => undefined);
}
