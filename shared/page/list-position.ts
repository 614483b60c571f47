import { tidy } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { ancestorsOf, isEnabled, isVisible, queryVisible, textOf } from './dom.ts';
import { showsLoading } from './emptiness.ts';
import { roughLabelOf } from './marks.ts';
import { CURRENT, findNextPage, PAGER } from './paging.ts';
import { readRow } from './rows.ts';
import { placesOf, reachesBottom, scrollerOf, shownRows } from './scrolling.ts';
import { BUTTONS } from './semantics.ts';
import { type Tally, tallyIn } from './tally.ts';

/** Where the rows that show stand in their whole list. */

/** What changes when a list moves on, even to rows that read the same. */
export interface Position {
  count: number;
  /** The first row's values, and the last one's. */
  first: string;
  last: string;
  lastPlace: number;
  rowHeight: number;
  /** The address, and what the pager says of the present page. */
  page: string;
}

export function positionOf(list: List): Position {
  const rows = shownRows(list);
  const ends = [rows[0], rows.at(-1)].flatMap((row) => row ?? []);
  const [first = '', last = ''] = ends.map((row) => JSON.stringify(readRow(row, list)));
  const marks = currentPageMarks().map(textOf);
  return {
    count: rows.length,
    first,
    last,
    lastPlace: placesOf(ends).at(-1) ?? 0,
    rowHeight: ends.at(-1)?.getBoundingClientRect().height ?? 0,
    page: JSON.stringify([location.href, marks, tallyOf(rows)?.shown]),
  };
}

/** What the pagers mark as the present page. */
function currentPageMarks(): HTMLElement[] {
  return queryVisible(document, `:is(${PAGER}) :is(${CURRENT})`);
}

/** A list's count stands within this many boxes of its rows. */
const TALLY_DEPTH = 5;

/** The nearest tally above or below the rows. */
function tallyOf(rows: Element[]): Tally | undefined {
  const [first] = rows;
  const boxes = first
    ? [first.parentElement ?? first, ...ancestorsOf(first.parentElement ?? first)].slice(0, TALLY_DEPTH)
    : [];
  for (const box of boxes) {
    const beside = [box.previousElementSibling, box.nextElementSibling, box.nextElementSibling?.nextElementSibling];
    const texts = beside.flatMap((each) => (each && each.textContent.length < 1000 ? withNumbersJoined(each) : []));
    const tally = texts.map(tallyIn).find(Boolean);
    if (tally) return tally;
  }
  return undefined;
}

/** An element's text has plain spaces only, in which "3 400" could be two numbers. Its no-break ones tell. */
function withNumbersJoined(element: Element): string {
  const grouped = element.textContent.match(/\d{1,3}([\u00a0\u202f]\d{3})+/g) ?? [];
  return grouped.reduce((text, number) => text.replace(tidy(number), number), textOf(element));
}

/** How many rows or pages the page says that the list has. */
export function statedTotal(list: List): number | undefined {
  return tallyOf(shownRows(list))?.all;
}

/** Whether the page counts more rows than were read, or more pages. "Showing 3 of 120" may only tell of a filter. */
export function saysThereIsMore(list: List, read: number): 'surely' | 'perhaps' | undefined {
  const rows = shownRows(list);
  const tally = tallyOf(rows);
  if (tally && tally.shown < tally.all && read !== tally.all) return tally.isRange ? 'surely' : 'perhaps';
  const last = rows.at(-1);
  const [place, size] = last?.ariaRowIndex
    ? [last.ariaRowIndex, last.closest('[aria-rowcount]')?.ariaRowCount]
    : [last?.ariaPosInSet, last?.ariaSetSize];
  // A grid counts its header and its sums too.
  return read + 2 < Number(size) && Number(place) < Number(size) ? 'perhaps' : undefined;
}

/** Whether something just under the last row says that more are coming. */
export function isLoadingBelow(list: List): boolean {
  const last = shownRows(list).at(-1);
  const below = last ? [last, ...ancestorsOf(last).slice(0, 3)].flatMap((box) => box.nextElementSibling ?? []) : [];
  return below.some((box) => isVisible(box) && showsLoading(box));
}

/** Whether earlier rows are on another page, or scrolled out of the document. */
export function isPastStart(list: List): boolean {
  const rows = shownRows(list);
  const marks = currentPageMarks().map(textOf);
  const [first] = rows;
  const isScrolled =
    first !== undefined && scrollerOf(first).scrollTop > 0 && (placesOf([first])[0] ?? 0) > innerHeight / 2;
  const goesBack = (control: HTMLElement): boolean =>
    isEnabled(control) &&
    !control.closest('.disabled') &&
    (control.matches('[rel~=prev]') || /^(‹|«|prev(ious)?( page)?)$/i.test(roughLabelOf(control).trim()));
  return (
    isScrolled || marks.some((mark) => Number(mark) > 1) || queryVisible(document, `a[href], ${BUTTONS}`).some(goesBack)
  );
}

/** Whether a pager or scrolling may bring more rows. */
export function mayHaveMoreRows(list: List): boolean {
  return reachesBottom(list) || findNextPage(list) !== undefined;
}

/** Whether a script may add rows as the list is scrolled. A list with pages, or whose count is reached, gets none. */
export function mayBeEndless(list: List): boolean {
  const tally = tallyOf(shownRows(list));
  const isPaged = findNextPage(list) !== undefined || currentPageMarks().length > 0;
  return document.scripts.length > 0 && !isPaged && !(tally && tally.shown >= tally.all);
}
