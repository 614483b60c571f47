import engineScript from '../page/engine.gen.ts';
import type { Located, Search } from '../page/locate.ts';
import scanScript from '../page/scan/scan.gen.ts';
import { originOf } from '../recipe/app.ts';
import type { Target } from '../recipe/target.ts';
import { describeTarget } from '../recipe/wording.ts';
import { RoteError } from '../result/result.ts';
import { type Frame, unlessGone } from '../tab/frame.ts';
import { moveMouse } from '../tab/input.ts';
import { settle, until } from '../tab/waiting.ts';
import { revealClosedRoots } from './closed-roots.ts';
import { type Handle, inPage, type Run, textOf } from './context.ts';
import { unexpectedDialog } from './failures.ts';
import { hasAdvanced, showMoreRows } from './paging.ts';
import { aimOnce } from './pointer.ts';
import { needsSurvey, RowLeftBehind, rowId, surveyRows, twinRows } from './twins.ts';
import { awaitReturn, isAtLogin, leftApp, signInNeeded } from './view.ts';

export interface FindOptions {
  commits?: boolean;
  hidden?: boolean;
  /** The target's key in its step, for saving a repair. */
  slot?: string;
}

type Miss = Exclude<Located, { status: 'found' }>;
type Found = { handle: Handle; repaired?: Target };
type Missed = { miss: Miss; frame: Frame; through: Handle[] };
export type Sighting = Found | Missed;

/** The locators get this long on a quiet page before a look-alike is considered: the real one may still be rendering. */
const QUIET_BEFORE_REPAIR_MS = 350;
const MOST_PAGES = 500;
const COMPARED_ROWS = 10;

export async function frameBehind({ frame, ref }: Pick<Handle, 'frame' | 'ref'>): Promise<Frame | undefined> {
  const objectId = await frame.objectFrom(engineScript, 'elementOf', ref);
  const owner = objectId ? await frame.tab.send('DOM.describeNode', { objectId }, frame.sessionId) : undefined;
  return owner?.node.frameId ? frame.tab.frame(owner.node.frameId) : undefined;
}

/** One look for a target, with no waiting. */
async function look(run: Run, target: Target, mode: Search['mode'], options: FindOptions = {}): Promise<Sighting> {
  const { frames = [], row, ...element } = target;
  const through: Handle[] = [];
  let frame = run.tab.mainFrame;
  assertInApp(run, frame);
  for (const holder of frames) {
    const located = await locateIn(frame, { target: holder, mode });
    const inner = located.status === 'found' ? await frameBehind({ frame, ref: located.ref }) : undefined;
    if (located.status !== 'found' || !inner)
      return { miss: { status: 'missing', count: 0, seen: [] }, frame, through };
    through.push({ frame, ref: located.ref, through: [] });
    frame = inner;
    assertInApp(run, frame);
  }
  const key = row ? textOf(run, row.key) : '';
  const bound = row && { list: row.list, key, ...run.runner.uniqueRows?.get(rowId(row.list, key)) };
  const located = await locateIn(frame, {
    target: element,
    row: bound,
    mode,
    writes: run.mode.strict,
    commits: options.commits,
    hidden: options.hidden,
  });
  if (located.status !== 'found') return { miss: located, frame, through };
  const mended = located.repaired;
  const repaired = mended && {
    ...mended.target,
    ...(target.frames && { frames: target.frames }),
    ...(row && { row: { ...row, list: mended.list ?? row.list } }),
  };
  return { handle: { frame, ref: located.ref, through }, repaired };
}

async function locateIn(frame: Frame, search: Search): Promise<Located> {
  const located = await inPage(frame).locate(search);
  if (located.status === 'found' || !search.target.shadow?.some(({ closed }) => closed)) return located;
  await revealClosedRoots(frame);
  return inPage(frame).locate(search);
}

function assertInApp(run: Run, frame: Frame): void {
  const { app } = run;
  const origin = URL.canParse(frame.url) ? new URL(frame.url).origin : 'null';
  const isInherited = origin === 'null' && frame.parentId !== undefined;
  if (isInherited || origin === originOf(app) || (frame.parentId && app.frameOrigins.includes(origin))) return;
  throw leftApp(run, frame.url);
}

export async function lookExactly(run: Run, target: Target): Promise<Handle | undefined> {
  const sighting = await look(run, target, 'exact');
  return 'handle' in sighting ? sighting.handle : undefined;
}

/** Waits for exactly one match: by the locators, else by fingerprint once the page is quiet. Otherwise it refuses. */
export async function find(run: Run, target: Target, options: FindOptions = {}): Promise<Handle> {
  const { tab } = run;
  const { documents } = tab;
  let found = await search(run, target, options);
  if (run.touched && target.row && needsSurvey(run, target.row.list, textOf(run, target.row.key))) {
    // The step before, such as a search, may be about to replace the page that the row was found on.
    await settle(tab, run.stepMs);
    if (tab.documents !== documents) found = await search(run, target, options);
  }
  const row = found.repaired?.row ?? target.row;
  if (row && (await surveyRows(run, { ...found.handle, list: row.list }, textOf(run, row.key)))) {
    const again = await look(run, found.repaired ?? target, 'exact', options);
    if (!('handle' in again)) throw new RowLeftBehind();
    found = { ...found, handle: again.handle };
  }
  if (found.repaired && options.slot) {
    const reason = `${describeTarget(target)} was found again as ${found.repaired.description}`;
    run.log.repairs.push({ path: `${run.step.path}.${options.slot}`, replacement: found.repaired, reason });
  }
  return found.handle;
}

async function search(run: Run, target: Target, options: FindOptions): Promise<Found> {
  const { tab } = run;
  let deadline = Date.now() + run.stepMs;
  let quietSince = Date.now();
  let last: Miss | undefined;
  let pages = 0;
  const lookOnce = async (mode: Search['mode']): Promise<Sighting> => {
    const sighting = await look(run, target, mode, options);
    if ('miss' in sighting)
      last = { ...sighting.miss, seen: sighting.miss.seen.length > 0 ? sighting.miss.seen : (last?.seen ?? []) };
    return sighting;
  };
  const attempt = async (): Promise<Found | undefined> => {
    run.signal.throwIfAborted();
    // The row may be on the page that is coming, or have a twin in the part not yet parsed.
    if (tab.loading) return undefined;
    await awaitReturn(run);
    let seen = await lookOnce('exact');
    if ('miss' in seen && (await pointAtRow(run, seen))) seen = await lookOnce('exact');
    if ('handle' in seen) return seen;
    const hasRows = seen.miss.status === 'row_missing' && seen.miss.seen.length > 0;
    if (hasRows && target.row && pages < MOST_PAGES && (await settle(tab, run.stepMs))) {
      seen = await lookOnce('exact');
      if ('handle' in seen) return seen;
      pages += 1;
      if (hasAdvanced(await showMoreRows(run, { ...seen, list: target.row.list }, pages === 1))) {
        deadline = Date.now() + run.stepMs;
        return undefined;
      }
      pages = MOST_PAGES;
    }
    if (tab.traffic.busy) quietSince = Date.now();
    if (Date.now() - quietSince < QUIET_BEFORE_REPAIR_MS) return undefined;
    await settle(tab, run.stepMs);
    await assertNotStopped(run);
    seen = await lookOnce('exact');
    if ('miss' in seen && !run.mode.exactly) seen = await lookOnce(run.mode.strict ? 'write' : 'read');
    quietSince = Date.now();
    if ('handle' in seen) return seen;
    // Waiting may bring a missing control. It will not remove a duplicate, or add a row to a list that has loaded.
    const { status } = seen.miss;
    if (status === 'missing' || (status === 'row_missing' && seen.miss.seen.length === 0)) return undefined;
    throw refusal(run, target, seen.miss);
  };
  while (Date.now() < deadline) {
    const found = await until(tab, attempt, deadline - Date.now());
    if (found) return found;
  }
  const failure = refusal(run, target, last);
  if (last?.status !== 'missing' || !(await othersOffer(run, target))) throw failure;
  throw new RoteError(failure.category, failure.message, 'Other records offer this, and this one does not now.', {
    reason: 'not_offered',
  });
}

/** Whether a control that one row lacks is in another, so that the record is at fault and not the tool. */
async function othersOffer(run: Run, target: Target): Promise<boolean> {
  const { row, frames } = target;
  const keys = row && !frames ? await unlessGone(run.tab.mainFrame.use(scanScript).rowKeys(row.list)) : [];
  for (const key of keys?.slice(0, COMPARED_ROWS) ?? [])
    if (row && (await lookExactly(run, { ...target, row: { ...row, key } }))) return true;
  return false;
}

/** No look-alike is sought on a login form, or where the steps came to a halt at a declined question. */
async function assertNotStopped(run: Run): Promise<void> {
  if (await isAtLogin(run)) throw signInNeeded(run);
  const question = run.log.dialogs.findLast(({ type }) => type !== 'alert');
  if (question) throw unexpectedDialog(question);
}

/** A row shows some controls only under the pointer. */
async function pointAtRow(run: Run, { miss, frame, through }: Missed): Promise<boolean> {
  if (miss.status !== 'missing' || !miss.rowRef) return false;
  // Scrolling to its control afterwards would take the row from under the pointer.
  await unlessGone(inPage(frame).scrollToMiddle(miss.rowRef));
  const aimed = await aimOnce({ frame, ref: miss.rowRef, through }, false);
  if (aimed.status === 'ready') await moveMouse(run.tab, aimed.point);
  return aimed.status === 'ready';
}

function refusal(run: Run, target: Target, miss: Miss | undefined): RoteError {
  if (!miss)
    return new RoteError(
      'timeout',
      `The page was still loading after ${run.stepMs / 1000} s.`,
      'Check that the app is running.',
    );
  const key = target.row ? textOf(run, target.row.key) : '';
  const sought = describeTarget(target.row ? { ...target, row: { ...target.row, key } } : target);
  const seen = miss.seen.map((name) => `"${name}"`).join(', ') || 'none';
  switch (miss.status) {
    case 'row_missing':
      return new RoteError(
        'selector_not_found',
        `No row is named "${key}". Rows here: ${seen}.`,
        'Give the exact text of a row, as the list tool returns it.',
        { reason: 'not_found' },
      );
    case 'row_ambiguous':
      return twinRows(miss.count, key);
    case 'ambiguous':
      return new RoteError(
        'ambiguous_target',
        `${miss.count} elements look like ${sought}.`,
        'Rote does not guess between them. Learn the app again in repair mode.',
      );
    case 'missing':
      return new RoteError(
        'selector_not_found',
        `Could not find ${sought}. Controls here: ${seen}.`,
        'The record may not offer this now. If the app has changed, learn it again in repair mode.',
      );
  }
}
