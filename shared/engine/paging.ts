import type { Position } from '../page/list-position.ts';
import type { List } from '../recipe/target.ts';
import { RoteError } from '../result/result.ts';
import type { Fetched } from '../tab/fetch-log.ts';
import type { Frame } from '../tab/frame.ts';
import { settle, until } from '../tab/waiting.ts';
import { failureAmong } from './answers.ts';
import { type Handle, inPage, type Run, withoutCommit } from './context.ts';
import { notLoaded } from './failures.ts';
import { click } from './pointer.ts';
import { asksForPart, isUnasked } from './request-match.ts';
import { isAtLogin, signInNeeded } from './view.ts';

/**
 * How a list moved on. A `turned` page has other rows in place of the last ones; a `scrolled` or extended list may still
 * show some of those. It is `stuck` where its pager does nothing, as some do on their last page.
 */
export type Advance = 'turned' | 'scrolled' | 'ended' | 'stuck';

export interface ShownList {
  frame: Frame;
  list: List;
  through?: Handle[];
}

/** An endless list may wait this long after a scroll before it asks for more. */
const SCROLL_DEBOUNCE_MS = 350;

export function hasAdvanced(advance: Advance): boolean {
  return advance === 'turned' || advance === 'scrolled';
}

/** Brings further rows onto the page, by scrolling or by its pager. It throws where they fail to come. */
export async function showMoreRows(run: Run, shown: ShownList, fromStart = false): Promise<Advance> {
  const { frame, list, through = [] } = shown;
  const { tab } = run;
  const page = inPage(frame);
  run.signal.throwIfAborted();
  run.runner.onProgress?.();
  tab.traffic.polls.forgetAnswers();
  const before = { ...(await page.positionOf(list)), fetches: tab.traffic.fetches, documents: tab.documents };
  if (fromStart && (await page.scrollRows(list, true)) && (await awaitMove(run, shown, before, 0))) return 'scrolled';
  const hasScrolled = await page.scrollRows(list);
  const mayBeEndless = await page.mayBeEndless(list);
  // A short list asks for its next part as soon as it shows.
  const parts = [...tab.traffic.fetched.since(0), ...tab.traffic.fetched.pending()].filter((each) =>
    asksForPart(run, each),
  );
  const owed = mayBeEndless ? parts.sort((one, other) => one.serial - other.serial).at(-1) : undefined;
  if (hasScrolled || owed) {
    const patienceMs = hasScrolled && mayBeEndless ? SCROLL_DEBOUNCE_MS : 0;
    if (await awaitMove(run, shown, before, patienceMs, owed)) return 'scrolled';
  }
  const ref = await page.findNextPage(list);
  if (ref === undefined && hasScrolled && mayBeEndless && (await page.isLoadingBelow(list)))
    throw new RoteError('timeout', 'The list keeps loading further rows.', 'Call again.');
  if (ref === undefined) return 'ended';
  if (frame.parentId && through.length === 0) return 'stuck';
  await tab.guard?.assume({ stance: 'viewing', control: 'the next page' });
  const atClick = { ...before, fetches: tab.traffic.fetches };
  await click(withoutCommit(run), { frame, ref, through }, 'the next page');
  const after = await awaitMove(run, shown, atClick, run.stepMs / 3);
  if (after) return after.count > before.count && after.first === before.first ? 'scrolled' : 'turned';
  return tab.traffic.fetches > atClick.fetches || tab.documents > before.documents ? 'ended' : 'stuck';
}

/** Waits for other rows: for `patienceMs` while nothing happens, and for a step's time while they are on their way. */
async function awaitMove(
  run: Run,
  { frame, list }: ShownList,
  before: Position & { fetches: number; documents: number },
  patienceMs: number,
  owed?: Fetched,
): Promise<Position | undefined> {
  const { tab } = run;
  const page = inPage(frame);
  const started = Date.now();
  const asked = (fetches: Fetched[]): Fetched[] =>
    fetches.filter(
      (fetched) => fetched === owed || (fetched.serial > before.fetches && !isUnasked(fetched, run.purpose)),
    );
  const hasAnswer = (): boolean => asked(tab.traffic.fetched.since(before.fetches)).length > 0;
  const isComing = (): boolean => tab.loading || asked(tab.traffic.fetched.pending()).length > 0;
  const hasOtherRows = ({ count, first, last, lastPlace }: Position): boolean =>
    count !== before.count ||
    first !== before.first ||
    last !== before.last ||
    Math.abs(lastPlace - before.lastPlace) > before.rowHeight / 2;
  const isOver = async (): Promise<boolean> => {
    run.signal.throwIfAborted();
    if (tab.loading) return false;
    const now = await page.positionOf(list);
    if (now.count > 0 && now.last !== before.last) return true;
    if (isComing()) return false;
    if (now.count > 0 && hasOtherRows(now)) return true;
    if (now.count === 0 && (await page.isLoading())) return false;
    // Some lists always show a loading sign under their last row, so the wait for it is limited.
    if (!hasAnswer() && (await page.isLoadingBelow(list))) return Date.now() - started > run.stepMs * 0.6;
    return hasAnswer() || tab.documents > before.documents || Date.now() - started >= patienceMs;
  };
  const isInTime = await until(tab, isOver, run.stepMs);
  run.runner.onProgress?.();
  if (!isInTime)
    throw new RoteError('timeout', `Further rows did not come within ${run.stepMs / 1000} s.`, 'Call again.');
  await settle(tab, run.stepMs);
  const now = await page.positionOf(list);
  if (now.count > 0 && hasOtherRows(now)) return now;
  if (await isAtLogin(run)) throw signInNeeded(run);
  const status = tab.documents > before.documents ? (tab.traffic.documentStatus ?? 200) : 200;
  // A pager may offer one page more than there are.
  if (status >= 400 && (status !== 404 || (await page.emptinessOf(list)) !== 'said'))
    throw notLoaded(`The next page answered with status ${status}.`, status);
  const failure = await failureAmong(run, asked(tab.traffic.fetched.since(0)));
  if (failure) throw failure;
  if (now.count > 0) return now.page === before.page ? undefined : now;
  const error = (await page.readNotices([])).find(({ tone }) => tone === 'error');
  if (error || !/^(said|bare)$/.test(await page.emptinessOf(list)))
    throw notLoaded(`The next page shows no list.${error ? ` The app says: ${error.text}` : ''}`);
  return undefined;
}
