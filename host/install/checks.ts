import { access, constants } from 'node:fs/promises';
import { BROWSER, type BrowserStatus, ROTE_PROFILE } from '../../shared/bridge/messages.ts';
import { RoteError, toFailure } from '../../shared/result/result.ts';
import type { Link } from '../bridge/links.ts';
import type { Browsers } from '../browser/browsers.ts';
import { checkVersion } from '../browser/linked-browser.ts';
import { unlessMissing } from '../files/json-file.ts';
import type { Store } from '../store/store.ts';
import { asStoreError } from '../store/unwritable.ts';

const ANSWER_MS = 20_000;

/** The state of one link between an MCP client and a page. */
export interface Check {
  link: string;
  /** `unused` is a link that is down and is not needed as things are set. */
  state: 'ok' | 'failed' | 'unused';
  detail: string;
  fix?: string;
}

/** `probe` resolves with what it saw, or throws what is wrong. */
export async function check(link: string, probe: () => Promise<string>, ms: number = ANSWER_MS): Promise<Check> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_resolve, reject) => {
    const error = new RoteError('timeout', `No answer in ${ms / 1000} s.`, 'Restart the browser, then try again.');
    timer = setTimeout(reject, ms, error);
  });
  try {
    return { link, state: 'ok', detail: await Promise.race([probe(), silence]) };
  } catch (error) {
    const { error: detail, hint: fix, category } = toFailure(error);
    return { link, state: 'failed', detail, ...(category !== 'unknown' && { fix }) };
  } finally {
    clearTimeout(timer);
  }
}

export function checkStore(store: Store): Promise<Check> {
  return check('store', async () => {
    const { apps, unreadable } = await store.listApps();
    await unlessMissing(access(store.home, constants.W_OK)).catch((error) =>
      Promise.reject(asStoreError(store.home, error)),
    );
    if (unreadable.length === 0) return `${apps.length} ${apps.length === 1 ? 'app' : 'apps'} in ${store.home}`;
    const problems = unreadable.map(({ name, error }) => `${name}: ${error}`).join(' ');
    throw new RoteError(
      'state_error',
      problems,
      'Restore that file, or run `rote remove APP` and learn the app again.',
    );
  });
}

/** A round trip to each browser that offers itself. With `probe`, on to the debugger in a blank tab. */
export async function checkLinkedBrowsers(browsers: Browsers, probe: boolean): Promise<Check[]> {
  const links = await browsers.links.list();
  return Promise.all(
    links.map((link) =>
      check(link.endpoint.kind === 'extension' ? 'extension' : 'persistent profile', () => roundTrip(link, probe)),
    ),
  );
}

async function roundTrip(link: Link, probe: boolean): Promise<string> {
  const { profile, version } = link.endpoint;
  checkVersion(version);
  const started = performance.now();
  const status = await link.peer.request<Awaited<ReturnType<BrowserStatus['status']>>>(`${BROWSER}status`, { probe });
  if (status.debuggerError) {
    throw new RoteError(
      'browser_unavailable',
      `The debugger cannot attach: ${status.debuggerError}`,
      'See chrome://policy for DeveloperToolsAvailability and ExtensionSettings.',
    );
  }
  const name = profile === ROTE_PROFILE ? "Rote's own profile" : `profile ${profile.slice(0, 8)}`;
  return `${name} answered in ${Math.round(performance.now() - started)} ms`;
}
