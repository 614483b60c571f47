import { fold } from '../language/words.ts';
import { isVisible, textHolders, textOf } from './dom.ts';
import { BUTTONS } from './semantics.ts';
import { gridOf } from './table-grid.ts';

/** A row's cells, and the column headers over them. */

export const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';

/** A row's cells. A virtual grid wraps each in a box that positions it. */
export function cellsOf(row: Element): Element[] {
  return [...row.children].flatMap(
    (child) => [child, child.firstElementChild].find((each) => each?.matches(CELLS)) ?? [],
  );
}

/** Where a cell stands among its row's children, or in the grid of a table with merged cells. */
export function columnOf(row: Element, cell: Element): number {
  const line: Element[] = gridOf(row)?.lines.get(row) ?? [...row.children];
  return line.findIndex((each) => each.contains(cell));
}

const HEADER_ROWS = 'thead tr:last-child, tr:has(> th):not(:has(> td)), [role=row]:has([role=columnheader])';
const headersByParent = new WeakMap<Element, string[]>();

/** The column headers over a table row. Reading thousands of rows asks for them once. */
export function headersOf(row: Element): string[] {
  const grid = gridOf(row);
  if (grid && grid.headers.length > 0) return cellsOf(row).map((cell) => grid.headers[columnOf(row, cell)] ?? '');
  const parent = row.parentElement ?? row;
  const known = headersByParent.get(parent);
  if (known) return known;
  const heads = [
    ...(row.closest('table, [role=table], [role=grid], [role=treegrid]')?.querySelectorAll(HEADER_ROWS) ?? []),
  ];
  const { length } = cellsOf(row);
  const spellings = heads.map(cellsOf).flatMap((cells) => [cells.map(textOf), spreadHeaders(cells, row)]);
  const headers = spellings.find((each) => each.length === length) ?? headersAbove(row, heads[0]) ?? spellings[0] ?? [];
  headersByParent.set(parent, headers);
  queueMicrotask(() => headersByParent.delete(parent));
  return headers;
}

/**
 * Matches cells to the headers that start right above them, where the two differ in number. Undefined unless every cell
 * with text has one.
 */
function headersAbove(row: Element, head?: Element): string[] | undefined {
  const startOf = (cell: Element): number => Math.round(cell.getBoundingClientRect().left);
  const heads = (head ? cellsOf(head) : []).filter(isVisible);
  const above = cellsOf(row).map((cell) => heads.find((each) => isVisible(cell) && startOf(each) === startOf(cell)));
  const isAligned = above.every((each, index) => each || !textOf(cellsOf(row)[index] as Element));
  return heads.length > 1 && isAligned ? above.map((each) => (each ? textOf(each) : '')) : undefined;
}

/**
 * Pads the headers to the row's length. The last columns, of buttons, may have no header, or one empty header over them
 * all.
 */
function spreadHeaders(cells: Element[], row: Element): string[] {
  const texts = cells.map(textOf);
  const columns = cellsOf(row);
  const spans = cells.map((cell) => (cell as HTMLTableCellElement).colSpan ?? 1);
  const isAligned = cells.length > 1 && spans.slice(0, -1).every((span) => span === 1);
  const isSpread = cells.at(-1)?.hasAttribute('colspan')
    ? texts.at(-1) === ''
    : columns.slice(cells.length).every((cell) => textHolders(cell).every((text) => text.closest(`${BUTTONS}, a`)));
  return isAligned && isSpread
    ? Array.from({ length: Math.max(columns.length, texts.length) }, (_, index) => texts[index] ?? '')
    : texts;
}

/** Higher than this, a table's only row holds a part of the page. */
const TALLEST_ROW = 200;

/**
 * Whether a row only lays out a menu, or the fields over a list: it is its table's only row, with no heading. Hidden
 * fields count, since a widget may hide each and draw its own.
 */
export function isLayoutRow(row: Element): boolean {
  return (
    row.matches('tr:only-child') &&
    headersOf(row).length === 0 &&
    (row.querySelectorAll('select, input:is([type=text], [type=search])').length > 1 ||
      row.getBoundingClientRect().height > TALLEST_ROW)
  );
}

/** A header, or a cell that spans the table, which says that there are no rows, or heads a group of them. */
export function isFiller(row: Element): boolean {
  if (row.parentElement?.localName === 'thead') return true;
  const cells = cellsOf(row);
  if (cells.length === 1 && (cells[0] as HTMLTableCellElement).colSpan > 1) return true;
  if (cells.length > 0 && cells.every((cell) => cell.matches('th, [role=columnheader]'))) return true;
  return /(^|[-_ ])(empty|placeholder|skeleton|no-results?)($|[-_ ])/.test(row.getAttribute('class') ?? '');
}

/** A heading may end in which rows show, as in "Title 1-20 of 57", and that changes with the list. */
export function withoutRange(heading: string): string {
  return heading.replace(/(?<=\S)\s+\d+\s?[-–]\s?\d+ (\p{L}{1,4}|\/) \d[\d,.]*$/u, '');
}

export function isSameHeading(one: string, other: string): boolean {
  return fold(withoutRange(one)) === fold(withoutRange(other));
}
