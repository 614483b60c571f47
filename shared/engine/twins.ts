import { namedBy } from '../language/row-names.ts';
import { tidy } from '../language/words.ts';
import type { Row } from '../page/rows.ts';
import type { List } from '../recipe/target.ts';
import { RoteError } from '../result/result.ts';
import type { Frame } from '../tab/frame.ts';
import { inPage, type Run } from './context.ts';
import { joinRows, showMoreRows } from './paging.ts';

/** Further pages or screens that a write searches for a row of the same name. */
const SURVEYED_PAGES = 25;
const ALL_ROWS = 100_000;

/** The search for a twin has paged past the row, so the run starts over. Nothing has been written. */
export class RowLeftBehind extends Error {}

export function rowId(list: List, key: string): string {
  return JSON.stringify([list.rows, key]);
}

export function twinRows(count: number, key: string): RoteError {
  return new RoteError(
    'ambiguous_target',
    `${count} rows are named "${key}".`,
    'Rote does not guess between them. Rename one in the app.',
  );
}

/** Refuses a row that has a twin further on in its list. True if the search has moved the list. */
export async function surveyRows(run: Run, frame: Frame, list: List, key: string): Promise<boolean> {
  const { uniqueRows } = run.runner;
  // After a write the run could not start over.
  const hasWritten =
    run.log.writes.length > 0 ||
    (run.touched !== undefined && run.runner.storageBefore !== undefined) ||
    (run.runner.beforeInput !== undefined && !run.step.committing);
  if (!uniqueRows || uniqueRows.has(rowId(list, key)) || hasWritten) return false;
  uniqueRows.set(rowId(list, key), { exactCase: false });
  const page = inPage(frame);
  if (!(await page.mayHaveMoreRows(list))) return false;
  let { rows } = await page.readRows(list, ALL_ROWS);
  let pages = 0;
  for (; pages < SURVEYED_PAGES && (await showMoreRows(run, frame, list)); pages += 1) {
    rows = joinRows(rows, (await page.readRows(list, ALL_ROWS)).rows);
  }
  const named = namedBy(key, rows, (row) => String(row[list.key]));
  const count = countRecords(named);
  if (count > 1) throw twinRows(count, key);
  uniqueRows.set(rowId(list, key), { exactCase: named.some((row) => row[list.key] === tidy(key)) });
  return pages > 0;
}

/** A pinned row shows on every page, under one address. */
function countRecords(rows: Row[]): number {
  return new Set(rows.map((row, index) => row.url ?? index)).size;
}
