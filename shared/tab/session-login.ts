import type { Driver, Entries } from '../driver/driver.ts';
import { hashData } from '../recipe/hash.ts';
import { isLoginEntry } from '../requests/login-words.ts';
import type { Tab } from './tab.ts';
import { within } from './waiting.ts';

/** A tab that is frozen or shows a dialog does not answer. */
const ANSWER_MS = 1500;
/** Records which session a tab was given, so that a reload does not undo what the app has changed since. */
const STAMP = 'rote:seeded';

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

/** Has the tab's next documents on the origin start with these entries, once. Resolves with the way to end that. */
export async function seedSession(tab: Tab, { origin, entries }: TabSession): Promise<() => Promise<unknown>> {
  const data = JSON.stringify([origin, entries, hashData(entries)]);
  const { identifier } = await tab.send('Page.addScriptToEvaluateOnNewDocument', {
    worldName: 'rote-session',
    source: `{
      const [origin, entries, stamp] = ${data};
      if (window === top && location.origin === origin && sessionStorage.getItem('${STAMP}') !== stamp) {
        for (const [key, value] of Object.entries(entries)) sessionStorage.setItem(key, value);
        sessionStorage.setItem('${STAMP}', stamp);
      }
    }`,
  });
  return () => tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => undefined);
}

/**
 * Does `work` in one of Rote's own tabs, whose next load of the origin has the person's session. A login that the app
 * renews meanwhile goes back to their tab, where the old one no longer works.
 */
export async function withSession<Result>(
  driver: Driver,
  tab: Tab,
  origin: string,
  work: (carried?: TabSession) => Promise<Result>,
): Promise<Result> {
  const session = await findSession(driver, origin);
  if (!session) return work();
  const endSeeding = await seedSession(tab, session);
  try {
    return await work(session);
  } finally {
    await within(endSeeding(), ANSWER_MS);
    if (holdsLogin(session)) await handBack(driver, tab, session);
  }
}

export function holdsLogin({ entries }: TabSession): boolean {
  return Object.entries(entries).some(([key, value]) => isLoginEntry(key, value));
}

async function handBack(driver: Driver, tab: Tab, session: TabSession): Promise<void> {
  const now = (await exchangeSession(driver, { tabId: tab.id, origin: session.origin })) ?? {};
  // Without the stamp the tab never loaded the person's login, and what it holds is older than theirs.
  if (now[STAMP] !== hashData(session.entries)) return;
  const renewed = Object.entries(now).filter(
    ([key, value]) => key in session.entries && value !== session.entries[key] && isLoginEntry(key, value),
  );
  if (renewed.length > 0) await exchangeSession(driver, session, Object.fromEntries(renewed));
}
