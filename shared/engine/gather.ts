import type { Row } from '../page/rows.ts';
import type { ShownRows } from '../page/wide-rows.ts';
import { RoteError } from '../result/result.ts';
import { inPage, type Run } from './context.ts';
import { notLoaded } from './failures.ts';
import { hasAdvanced, type ShownList, showMoreRows } from './paging.ts';

/** The rows of a list, across its pages. */
export interface Gathered {
  rows: Row[];
  /** How many rows the page shows beyond the limit. */
  unread: number;
  /** Its end was seen, and no row can have been missed. */
  isWhole: boolean;
  /** The list is no longer as it was found. */
  hasMoved: boolean;
  /** Why rows are missing that were asked for. */
  problem?: RoteError;
}

export interface Wanted {
  /** How many to read at most. */
  count: number;
  isEnough?: (rows: Row[]) => boolean;
}

/** Reads on until there are enough rows or the list ends. A page that fails ends it too, and is given as the problem. */
export async function gatherRows(run: Run, source: ShownList, { count, isEnough }: Wanted): Promise<Gathered> {
  const page = inPage(source.frame);
  let most = count;
  let [shown, stated] = await Promise.all([page.readWholeRows(source.list, most), page.statedTotal(source.list)]);
  let [rows, hasMoved, hasShifted] = [shown.rows, false, false];
  const result = (isWhole: boolean, problem?: RoteError): Gathered => {
    problem ??= hasShifted ? notLoaded('The list changed while its pages were read.') : undefined;
    return { rows, unread: Math.max(0, shown.count - most), isWhole: isWhole && !problem, hasMoved, problem };
  };
  const atEnd = async (isSeen: boolean): Promise<Gathered> => {
    const more = await page.saysThereIsMore(source.list, rows.length);
    return result(
      isSeen && !more,
      more === 'surely' ? notLoaded('The page counts more rows than Rote could reach.') : undefined,
    );
  };
  const seenPages = new Set<string>();
  while (rows.length > 0 && rows.length < count && !isEnough?.(rows)) {
    const advance = await showMoreRows(run, source).catch(asProblem);
    if (advance instanceof RoteError) return result(false, advance);
    if (!hasAdvanced(advance)) return atEnd(advance === 'ended');
    hasMoved = true;
    const before = shown;
    most = count + rows.length;
    shown = await page.readWholeRows(source.list, most);
    if (advance === 'scrolled') rows = joinRows(rows, shown.rows, overlapOf(before, shown));
    else {
      // Some pagers go on past the last page, and show it or the first one again.
      const mark = JSON.stringify(shown.rows);
      seenPages.add(JSON.stringify(before.rows));
      if (seenPages.has(mark) && !hasAlike(shown.rows)) return atEnd(true);
      const turned = withPage(rows, before.rows, shown.rows);
      rows = turned.rows;
      // A falling total means that a row was removed, which pulls an unread row onto a page that was already read.
      hasShifted ||=
        turned.hasShifted || ((await page.statedTotal(source.list)) ?? Number.POSITIVE_INFINITY) < (stated ?? 0);
    }
  }
  const isAll = !(await page.mayHaveMoreRows(source.list)) && !(await page.saysThereIsMore(source.list, rows.length));
  return result(rows.length === 0 || isAll);
}

function asProblem(error: unknown): RoteError {
  if (error instanceof RoteError && /^(timeout|state_error)$/.test(error.category)) return error;
  throw error;
}

/** How many rows of `before` are still in `after`, judged by their positions. */
function overlapOf(before: ShownRows, after: ShownRows): number {
  return after.places.filter((place) => place <= (before.places.at(-1) ?? 0) + 1).length;
}

function hasAlike(rows: Row[]): boolean {
  return new Set(rows.map((row) => JSON.stringify(row))).size < rows.length;
}

/**
 * Joins the rows from before and after a scroll, which overlap. Where several overlaps fit, it takes the one whose
 * length is nearest to `likely`.
 */
export function joinRows(before: Row[], after: Row[], likely: number = after.length): Row[] {
  const [old, fresh] = [before.slice(-after.length), after].map((rows) => rows.map((row) => JSON.stringify(row))) as [
    string[],
    string[],
  ];
  const isShared = (count: number): boolean =>
    fresh.every((row, index) => index >= count || row === old.at(index - count));
  const counts = Array.from({ length: Math.min(old.length, fresh.length) }, (_, index) => index + 1);
  const nearest = counts.sort((one, other) => Math.abs(one - likely) - Math.abs(other - likely)).find(isShared) ?? 0;
  // Rows on both sides of the join may have the same text and still be different rows.
  const shared = likely === 0 && nearest < after.length && (nearest === 1 || hasAlike(after)) ? 0 : nearest;
  return [...before, ...after.slice(shared)];
}

/**
 * Adds a turned page. A row that is pinned stands in the same place on each. Any other that comes again shows that the
 * list has shifted, so that one may have been missed.
 */
function withPage(all: Row[], previous: Row[], next: Row[]): { rows: Row[]; hasShifted: boolean } {
  const textOf = (row?: Row): string => JSON.stringify(row);
  const identityOf = (row?: Row): unknown => row?.id ?? row?.url;
  const hasIdentities = new Set(previous.map(identityOf)).size === previous.length && previous.every(identityOf);
  if (!hasIdentities) {
    const hasShifted = !hasAlike(previous) && !hasAlike(next) && textOf(next[0]) === textOf(previous.at(-1));
    return { rows: [...all, ...next], hasShifted };
  }
  const known = new Set(all.map(identityOf));
  const isNew = (row: Row): boolean => identityOf(row) === undefined || !known.has(identityOf(row));
  return {
    rows: [...all, ...next.filter(isNew)],
    hasShifted: next.some((row, index) => !isNew(row) && identityOf(row) !== identityOf(previous[index])),
  };
}
