import type { List } from '../../recipe/target.ts';
import { RoteError } from '../../result/result.ts';
import { type Frame, unlessGone } from '../../tab/frame.ts';
import { settle, until } from '../../tab/waiting.ts';
import { failureAmong } from '../answers.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { notLoaded } from '../failures.ts';
import { gatherRows } from '../gather.ts';
import { isUnasked, mayBringRows } from '../request-match.ts';
import { RowWindow } from '../row-window.ts';
import { awaitReturn, isAtLogin, signInNeeded } from '../view.ts';

/** A search-as-you-type starts after its debounce, and rows may be drawn from a timer. */
export const LATE_ROWS_MS = 700;
/** A large app starts in stages, with pauses in which it neither fetches nor draws. */
const STARTING_MS = 3000;
const SAMPLE_ROWS = 10;

export async function readList(run: Run, frame: Frame, learned: List, through?: Handle[]): Promise<void> {
  const window = new RowWindow(run.args, run.log.output.item);
  const { offset, end } = window;
  const list = await awaitList(run, frame, learned);
  const { rows, unread, isWhole, problem } = await gatherRows(
    run,
    { frame, list, through },
    { count: end + 1, isEnough: (read) => window.isFull(read.slice(offset)) },
  );
  if (problem && rows.length <= offset) throw problem;
  Object.assign(
    run.log.output,
    window.resultOf(rows.slice(offset, end), rows.length + unread, isWhole, problem?.message),
  );
}

/** With no row in sight, tells an empty list from one that is late, failed to load or was redesigned. */
export async function awaitList(run: Run, frame: Frame, learned: List): Promise<List> {
  const { tab } = run;
  const page = inPage(frame);
  if ((await page.readRows(learned, SAMPLE_ROWS)).rows.length > 0) return learned;
  const started = Date.now();
  let state = 'loading';
  let lastBusy = started;
  const loadedAt = started - ((await unlessGone(page.age())) ?? 0);
  const isDecided = async (): Promise<boolean> => {
    await awaitReturn(run);
    if ((await page.readRows(learned, 3)).rows.length > 0) state = 'listed';
    else state = await page.emptinessOf(learned);
    // Until its data comes, a page that is drawn by script often says that there is none.
    const isFinal = state === 'said' && !run.touched && !tab.traffic.hasFetched && !(await page.isDrawnByScript());
    const isAsked = tab.traffic.fetched.pending().some((fetched) => mayBringRows(run, fetched));
    if (isAsked && state !== 'listed') state = 'loading';
    if (tab.traffic.busy || state === 'loading') lastBusy = Date.now();
    // Nothing tells whether a socket has yet to answer.
    const isFedBySocket = !run.mode.inPlace && tab.traffic.sockets.asked.length > 0;
    const pauseMs = isFedBySocket ? STARTING_MS : longestPause(run, state, lastBusy - loadedAt);
    const mayBeStarting = Date.now() - lastBusy < pauseMs && (isFedBySocket || (await page.isDrawnByScript()));
    const isLate = Date.now() - started > LATE_ROWS_MS && !tab.traffic.busy && !mayBeStarting;
    return state === 'listed' || isFinal || (state !== 'loading' && isLate);
  };
  await until(tab, isDecided, run.stepMs);
  if (state === 'listed') return settle(tab, run.stepMs).then(() => learned);
  if (await isAtLogin(run)) throw signInNeeded(run);
  const moved = await page.findListAgain(learned);
  if (moved) {
    run.log.repairs.push({ path: `${run.step.path}.list`, replacement: moved, reason: 'the list was found again' });
    return moved;
  }
  await assertEmpty(run, frame, learned, state);
  return learned;
}

/** The longer an app has been starting, the longer it may pause, even with its list drawn empty. */
function longestPause(run: Run, state: string, startingMs: number): number {
  if (/^(unbuilt|redesigned)$/.test(state) || hasNotOpened(run, state)) return STARTING_MS;
  return run.mode.inPlace || run.touched ? 0 : Math.min(STARTING_MS, startingMs);
}

/** A search that finds nothing may close its box on the last rows that it found, which is no fault. */
function hasNotOpened({ form }: Run, state: string): boolean {
  return state === 'closed' && form.filled.length === 0;
}

async function assertEmpty(run: Run, frame: Frame, list: List, state: string): Promise<void> {
  const page = inPage(frame);
  const failure = await failureAmong(
    run,
    run.tab.traffic.fetched.since(0).filter((fetched) => !isUnasked(fetched, run.purpose)),
  );
  if (failure) throw failure;
  const error = (await page.readNotices([])).find(
    ({ tone, announced }) => tone === 'error' && (announced || state === 'unbuilt'),
  );
  if (error && state !== 'said') throw notLoaded(`The list did not load. The app says: ${error.text}`);
  if (state === 'loading') {
    throw new RoteError('timeout', `The list was still loading after ${run.stepMs / 1000} s.`, 'Call again.');
  }
  if (hasNotOpened(run, state))
    throw notLoaded('The list has rows, but the part of the page that holds them did not open.');
  if (state === 'redesigned' || (await page.hasNamelessRows(list, state === 'said'))) {
    throw new RoteError(
      'selector_not_found',
      `The page shows rows, but none with the "${list.key}" that this tool reads.`,
      'Learn the app again in repair mode.',
    );
  }
}
