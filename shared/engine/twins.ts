import { namedBy } from '../language/row-names.ts';
import { tidy } from '../language/words.ts';
import type { Row } from '../page/rows.ts';
import type { List } from '../recipe/target.ts';
import { RoteError } from '../result/result.ts';
import { inPage, type Run } from './context.ts';
import { gatherRows } from './gather.ts';
import type { ShownList } from './paging.ts';
import { isUnasked } from './request-match.ts';

/** A write searches this many rows for one of the same name, and is refused in a longer list. */
const SURVEYED_ROWS = 20_000;

/**
 * The list has been paged past the row, or past another of its name, so the run starts over. Nothing has been written.
 */
export class RowLeftBehind extends Error {}

export function rowId(list: List, key: string): string {
  return JSON.stringify([list.rows, key]);
}

export function twinRows(count: number, key: string): RoteError {
  return new RoteError(
    'ambiguous_target',
    `${count} rows are named "${key}".`,
    'Rote does not guess between them. Rename one in the app.',
    { reason: 'same_name' },
  );
}

/** Whether the run has yet to check that no other row has this name. */
export function needsSurvey(run: Run, list: List, key: string): boolean {
  return run.runner.uniqueRows?.has(rowId(list, key)) === false;
}

/** Throws if another row further on in the list has the same name. Returns true if the search has moved the list. */
export async function surveyRows(run: Run, shown: ShownList, key: string): Promise<boolean> {
  const { list } = shown;
  const { uniqueRows } = run.runner;
  // After a write the run could not start over.
  const hasWritten =
    (run.touched !== undefined && run.log.writes.some((write) => !isUnasked(write, run.purpose))) ||
    (run.touched !== undefined && run.runner.storageBefore !== undefined) ||
    (run.runner.beforeInput !== undefined && !run.step.committing);
  if (!uniqueRows || !needsSurvey(run, list, key) || hasWritten) return false;
  // The person may have paged past another row of this name.
  if (run.mode.inPlace && (await inPage(shown.frame).isPastStart(list))) throw new RowLeftBehind();
  uniqueRows.set(rowId(list, key), { exactCase: false });
  const { rows, hasMoved, problem } = await gatherRows(run, shown, { count: SURVEYED_ROWS });
  const named = namedBy(key, rows, (row) => String(row[list.key]));
  const count = countRecords(named);
  if (count > 1) throw twinRows(count, key);
  if (problem || rows.length >= SURVEYED_ROWS) throw unsurveyed(key, problem);
  uniqueRows.set(rowId(list, key), { exactCase: named.some((row) => row[list.key] === tidy(key)) });
  return hasMoved;
}

function unsurveyed(key: string, problem?: RoteError): RoteError {
  return new RoteError(
    problem?.category ?? 'state_error',
    `Changed nothing: another row may be named "${key}" too. ${problem?.message ?? `The list has over ${SURVEYED_ROWS} rows.`}`,
    problem?.hint ?? 'Use a tool that takes the id.',
    problem?.details,
  );
}

/** A pinned row shows on every page, under one address. */
function countRecords(rows: Row[]): number {
  return new Set(rows.map((row, index) => row.url ?? index)).size;
}
