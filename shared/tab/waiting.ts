import { MARKING_HINT } from '../protocol/held.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { unlessGone } from './frame.ts';
import type { Tab } from './tab.ts';
import watch from './watch.gen.ts';

/** Changes in shadow roots and frames, and CSS transitions, raise no event here, so a wait looks again this often. */
const RECHECK_MS = 100;
/** Covers the frames and zero-delay timers over which a framework spreads one update. */
const QUIET_MS = 40;
/** A page that is still changing after this long, with no request open, has a clock or an animation. */
const RESTLESS_MS = 600;

/** Settles as `work` does, or rejects with the signal's reason. */
export function abortable<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    if (signal.aborted) onAbort();
    signal.addEventListener('abort', onAbort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}

/** What `work` gives within the time, else undefined. */
export function within<Result>(work: Promise<Result>, milliseconds: number): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Asks `probe` again after each mutation, navigation or network event, until it gives a value or time is up. */
export async function until<Result>(
  tab: Tab,
  probe: () => Promise<Result | undefined | false> | Result | undefined | false,
  timeoutMs: number,
): Promise<Result | undefined> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    tab.closed.throwIfAborted();
    const event = tab.nextEvent();
    const result = await unlessGone(Promise.resolve(probe()));
    if (result !== undefined && result !== false) return result;
    const patience = Math.min(RECHECK_MS, deadline - Date.now());
    if (patience <= 0) return undefined;
    const mutation = tab.loading ? [] : [unlessGone(tab.mainFrame.use(watch).nextChange(patience))];
    await within(Promise.race([event, ...mutation]), patience);
  }
}

/** Waits until nothing is loading and the DOM has stopped changing. Resolves false if time ran out first. */
export async function settle(
  tab: Tab,
  timeoutMs: number = LIMITS.stepMs,
  quietMs: number = QUIET_MS,
): Promise<boolean> {
  const isIdle = (): boolean => !tab.loading && !tab.traffic.busy;
  const isSettled = async (): Promise<boolean> => {
    if (!isIdle()) return false;
    const { fetches } = tab.traffic;
    await tab.mainFrame.use(watch).quiet(quietMs, RESTLESS_MS);
    return isIdle() && tab.traffic.fetches === fetches;
  };
  return (await until(tab, isSettled, timeoutMs)) ?? false;
}

/** Loads the URL afresh, even where only its hash differs, and resolves once the document is parsed. */
export async function navigate(tab: Tab, url: string, timeoutMs: number = LIMITS.stepMs): Promise<void> {
  const load = async (mayRetry: boolean): Promise<boolean | undefined> => {
    const tried = new AbortController();
    // A change of hash alone would let the page that is there answer it, and perhaps change it again.
    if (url.includes('#') && tab.url.split('#')[0] === url.split('#')[0]) await navigate(tab, 'about:blank', timeoutMs);
    // Kept in the back-forward cache, the page that is left would hold its long poll open.
    if (tab.traffic.longPolls.length > 0) await tab.send('Page.stopLoading');
    const { documents } = tab;
    tab.guard?.admit(new URL(url).href);
    const held = tab.traffic.collect(tried.signal);
    let isOvertaken = false;
    const noteOwnMove = ({ frameId }: { frameId: string }): void => {
      isOvertaken ||= frameId === tab.mainFrame.id;
    };
    tab.on('Page.frameRequestedNavigation', noteOwnMove, tried.signal);
    const { errorText, loaderId } = await tab.send('Page.navigate', { url }).finally(() => tried.abort());
    // A page may go on to another a moment after its write. That move may carry data, and is let end.
    if (errorText === 'net::ERR_ABORTED' && isOvertaken && mayRetry) {
      if (!tab.guard) await until(tab, () => !tab.loading, timeoutMs);
      return load(false);
    }
    if (errorText && held.some(({ state, navigation }) => state === 'held' && navigation)) {
      throw new RoteError('state_error', `Did not open ${url}: opening it may change data.`, MARKING_HINT);
    }
    // An error status with no body still has a status to report.
    if (errorText && errorText !== 'net::ERR_HTTP_RESPONSE_CODE_FAILURE') {
      const category = errorText === 'net::ERR_INVALID_AUTH_CREDENTIALS' ? 'auth_required' : 'state_error';
      throw new RoteError(
        category,
        `Could not open ${url}: ${errorText}.`,
        'Check the address, and that the app is running.',
      );
    }
    if (!loaderId) await tab.send('Page.reload');
    return until(tab, () => tab.documents > documents && !tab.loading, timeoutMs);
  };
  if (!(await within(load(true), timeoutMs))) {
    throw new RoteError(
      'timeout',
      `${url} did not load within ${timeoutMs / 1000} s.`,
      'Check that the app is running.',
    );
  }
}
