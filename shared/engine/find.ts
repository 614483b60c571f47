import engineScript from '../page/engine.gen.ts';
import type { Located, Search } from '../page/locate.ts';
import { RoteError } from '../protocol/result.ts';
import { originOf } from '../recipe/app.ts';
import type { Target } from '../recipe/target.ts';
import { describeTarget } from '../recipe/wording.ts';
import type { Frame } from '../tab/frame.ts';
import { moveMouse } from '../tab/input.ts';
import { settle, until } from '../tab/waiting.ts';
import { revealClosedRoots } from './closed-roots.ts';
import { type Handle, inPage, type Run, textOf } from './context.ts';
import { showMoreRows } from './paging.ts';

export interface FindOptions {
  commits?: boolean;
  hidden?: boolean;
  /** The target's key in its step, for saving a repair. */
  slot?: string;
}

type Miss = Exclude<Located, { status: 'found' }>;
export type Sighting = { handle: Handle; repaired?: Target } | { miss: Miss; frame: Frame; through: Handle[] };

/** The locators get this long on a quiet page before a look-alike is considered: the real one may still be rendering. */
const QUIET_BEFORE_REPAIR_MS = 350;
const MOST_PAGES = 500;

export async function frameBehind({ frame, ref }: Pick<Handle, 'frame' | 'ref'>): Promise<Frame | undefined> {
  const objectId = await frame.objectFrom(engineScript, 'elementOf', ref);
  const owner = objectId ? await frame.tab.send('DOM.describeNode', { objectId }, frame.sessionId) : undefined;
  return owner?.node.frameId ? frame.tab.frame(owner.node.frameId) : undefined;
}

/** One look for a target, with no waiting. */
export async function look(
  run: Run,
  target: Target,
  mode: Search['mode'],
  options: FindOptions = {},
): Promise<Sighting> {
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
  const bound = row && { list: row.list, key: textOf(run, row.key) };
  const located = await locateIn(frame, {
    target: element,
    row: bound,
    mode,
    commits: options.commits,
    hidden: options.hidden,
  });
  if (located.status !== 'found') return { miss: located, frame, through };
  const mended = located.repaired;
  const repaired = mended && {
    ...target,
    ...mended.target,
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

function assertInApp({ app }: Run, frame: Frame): void {
  const origin = URL.canParse(frame.url) ? new URL(frame.url).origin : 'null';
  const isInherited = origin === 'null' && frame.parentId !== undefined;
  if (isInherited || origin === originOf(app) || (frame.parentId && app.frameOrigins.includes(origin))) return;
  throw new RoteError(
    'state_error',
    `The page went to ${origin === 'null' ? frame.url : origin}, outside ${app.displayName}.`,
    'A tool acts only in its own app. Check that it is running and that you are signed in.',
  );
}

export async function lookExactly(run: Run, target: Target): Promise<Handle | undefined> {
  const sighting = await look(run, target, 'exact');
  return 'handle' in sighting ? sighting.handle : undefined;
}

/** Waits for exactly one match: by the locators, else by fingerprint once the page is quiet. Otherwise it refuses. */
export async function find(run: Run, target: Target, options: FindOptions = {}): Promise<Handle> {
  const { tab } = run;
  let deadline = Date.now() + run.stepMs;
  let last: Sighting | undefined;
  let quietSince = Date.now();
  let pages = 0;
  const attempt = async (): Promise<Handle | 'refuse' | undefined> => {
    run.signal.throwIfAborted();
    // The row may be on the page that is coming, or have a twin in the part not yet parsed.
    if (tab.loading) return undefined;
    last = await look(run, target, 'exact', options);
    if ('handle' in last) return last.handle;
    const { miss, frame, through } = last;
    if (miss.status === 'missing' && miss.rowRef) await pointAt(run, { frame, ref: miss.rowRef, through });
    if (
      miss.status === 'row_missing' &&
      target.row &&
      pages < MOST_PAGES &&
      miss.seen.length > 0 &&
      (await settle(tab, run.stepMs))
    ) {
      last = await look(run, target, 'exact', options);
      if ('handle' in last) return last.handle;
      if (await showMoreRows(run, frame, target.row.list, pages++ === 0)) {
        deadline = Date.now() + run.stepMs;
        return undefined;
      }
      pages = MOST_PAGES;
    }
    if (tab.traffic.busy) quietSince = Date.now();
    if (Date.now() - quietSince < QUIET_BEFORE_REPAIR_MS) return undefined;
    await settle(tab, run.stepMs);
    last = await look(run, target, 'exact', options);
    if (!('handle' in last)) last = await look(run, target, run.strict ? 'write' : 'read', options);
    quietSince = Date.now();
    if ('handle' in last) return last.handle;
    // More waiting can bring a missing control, but it takes no twin away and adds no row to a list that is there.
    return last.miss.status === 'missing' || (last.miss.status === 'row_missing' && last.miss.seen.length === 0)
      ? undefined
      : 'refuse';
  };
  let result: Handle | 'refuse' | undefined;
  while (!result && Date.now() < deadline) result = await until(tab, attempt, deadline - Date.now());
  if (!result || result === 'refuse') throw refusal(run, target, last && 'miss' in last ? last.miss : undefined);
  if (last && 'handle' in last && last.repaired && options.slot) {
    const reason = `${describeTarget(target)} was found again as ${last.repaired.description}`;
    run.repairs.push({ path: `${run.path}.${options.slot}`, replacement: last.repaired, reason });
  }
  return result;
}

/** A row shows some controls only under the pointer. */
async function pointAt(run: Run, row: Handle): Promise<void> {
  const aimed = row.through.length === 0 ? await inPage(row.frame).aim(row.ref, false) : undefined;
  if (aimed?.status === 'ready') await moveMouse(run.tab, aimed.point);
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
      );
    case 'row_ambiguous':
      return new RoteError(
        'ambiguous_target',
        `${miss.count} rows are named "${key}".`,
        'Rote does not guess between them. Rename one in the app.',
      );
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
