import type { Row } from '../../page/rows.ts';
import { clip, LIMITS } from '../../protocol/limits.ts';
import { RoteError } from '../../protocol/result.ts';
import type { StepOf } from '../../recipe/step.ts';
import type { Field, List } from '../../recipe/target.ts';
import type { Frame } from '../../tab/frame.ts';
import { settle, until } from '../../tab/waiting.ts';
import { inPage, type Run } from '../context.ts';
import { find, frameBehind } from '../find.ts';
import { showMoreRows } from '../paging.ts';

export const DEFAULT_ROWS = 50;
/** Leaves room in a result for its other fields. */
const ITEM_CHARACTERS = LIMITS.resultCharacters - 1500;
/** A search-as-you-type starts after its debounce, and rows may be drawn from a timer. */
const LATE_ROWS_MS = 700;
const FRAME_CHARACTERS = 6000;

export async function read(run: Run, step: StepOf<'read'>): Promise<void> {
  const holder = step.target && (await find(run, step.target, { slot: 'target' }));
  const frame = holder?.frame ?? run.tab.mainFrame;
  if (step.list) await readList(run, frame, step.list);
  if (step.fields)
    run.output.item = { ...(run.output.item as Row), ...(await readDetail(run, frame, step.fields, holder?.ref)) };
}

async function readDetail(run: Run, frame: Frame, fields: Field[], ref?: number): Promise<Row> {
  await settle(run.tab, run.stepMs);
  const item = await until(
    run.tab,
    async () => {
      const found = await inPage(frame).readFields(fields, ref);
      return Object.keys(found).length > 0 && found;
    },
    run.stepMs,
  );
  if (!item)
    throw new RoteError(
      'selector_not_found',
      `The page shows none of: ${fields.map(({ name }) => name).join(', ')}.`,
      'If the app has changed, learn it again in repair mode.',
    );
  for (const [name, value] of Object.entries(item)) {
    if (typeof value !== 'object' || Array.isArray(value)) continue;
    const inner = await frameBehind({ frame, ref: value.frame });
    const text =
      inner && (await until(run.tab, async () => (await inPage(inner).pageText()) || undefined, LATE_ROWS_MS));
    item[name] = clip(text ?? '', FRAME_CHARACTERS);
  }
  return item;
}

async function readList(run: Run, frame: Frame, learned: List): Promise<void> {
  const page = inPage(frame);
  const offset = Number(run.args.offset ?? 0);
  const end = offset + Number(run.args.limit ?? DEFAULT_ROWS);
  // Until the app has answered the last input, the rows that show may be those from before it.
  if (run.touched)
    await until(
      run.tab,
      () => run.tab.traffic.fetches + run.tab.documents > run.loadsAtInput || run.tab.loading,
      LATE_ROWS_MS,
    );
  await settle(run.tab, run.stepMs);
  let list = learned;
  let shown = await page.readRows(list, end + 1);
  if (shown.rows.length === 0) {
    await until(run.tab, async () => (await page.readRows(list, 1)).rows.length > 0, LATE_ROWS_MS);
    await settle(run.tab, run.stepMs);
    list = (await page.movedList(learned)) ?? learned;
    if (list !== learned)
      run.repairs.push({ path: `${run.path}.list`, replacement: list, reason: 'the list was found again' });
    shown = await page.readRows(list, end + 1);
    if (shown.rows.length === 0 && shown.count > 1) {
      throw new RoteError(
        'selector_not_found',
        `The list has ${shown.count} rows, but none shows its "${list.key}".`,
        'Learn the app again in repair mode.',
      );
    }
  }
  let rows = shown.rows;
  let unread = shown.count - Math.min(shown.count, end + 1);
  let isWhole = false;
  while (rows.length <= end && !isWhole) {
    isWhole = rows.length === 0 || !(await showMoreRows(run, frame, list));
    if (isWhole) break;
    shown = await page.readRows(list, end + 1 + rows.length);
    const joined = joinRows(rows, shown.rows);
    isWhole = joined.length === rows.length;
    rows = joined;
    unread = shown.count - shown.rows.length;
  }
  const items = fitting(rows.slice(offset, end));
  const total = rows.length + unread;
  const next = offset + items.length;
  Object.assign(
    run.output,
    { items, total },
    next < total && { next_offset: next },
    !isWhole && { total_is_minimum: true },
  );
}

/** A scrolled or extended list shows some rows again: the longest run that ends one and starts the other. */
export function joinRows(before: Row[], after: Row[]): Row[] {
  const [old, fresh] = [before, after].map((rows) => rows.map((row) => JSON.stringify(row))) as [string[], string[]];
  let shared = Math.min(old.length, fresh.length);
  while (shared > 0 && !fresh.slice(0, shared).every((row, index) => row === old[old.length - shared + index]))
    shared -= 1;
  return [...before, ...after.slice(shared)];
}

function fitting(rows: Row[]): Row[] {
  let length = 0;
  return rows.filter((row, index) => {
    length += JSON.stringify(row).length + 1;
    return index === 0 || length <= ITEM_CHARACTERS;
  });
}
