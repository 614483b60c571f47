import { namedBy } from '../language/row-names.ts';
import { fold, tidy } from '../language/words.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Field, List } from '../recipe/target.ts';
import { clip, PAGE_FIELD_CHARACTERS, ROW_FIELD_CHARACTERS } from '../result/limits.ts';
import {
  contains,
  hasOwnText,
  isVisible,
  linesOf,
  linkAt,
  queryAll,
  queryVisible,
  surfaceOf,
  textHolders,
  textOf,
} from './dom.ts';
import { exactTextOf, hasExactValue } from './exact.ts';
import { fieldsIn } from './field-buttons.ts';
import { refOf } from './registry.ts';
import { APPENDER, BUTTONS, checkedState, FIELDS, isInToolbar, isSecret, labelOf, nameOf } from './semantics.ts';
import { cellAt, gridOf } from './table-grid.ts';

export type FieldValue = string | boolean | string[] | { frame: number };
export type Row = Record<string, FieldValue>;

export const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
export const CHECKBOXES = '[type=checkbox], [role=checkbox]';

/** A grid that draws only what shows puts each cell in a box that places it. */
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

/** Where a header has more or fewer cells than a row, each cell has the one that starts right above it, if all have. */
function headersAbove(row: Element, head?: Element): string[] | undefined {
  const startOf = (cell: Element): number => Math.round(cell.getBoundingClientRect().left);
  const heads = (head ? cellsOf(head) : []).filter(isVisible);
  const above = cellsOf(row).map((cell) => heads.find((each) => isVisible(cell) && startOf(each) === startOf(cell)));
  const isAligned = above.every((each, index) => each || !textOf(cellsOf(row)[index] as Element));
  return heads.length > 1 && isAligned ? above.map((each) => (each ? textOf(each) : '')) : undefined;
}

/** The last columns, of buttons, may have no header, or one with no text that stands over them all. */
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

/** A table of one row with no heading lays out a menu, or the fields over a list. A widget may hide each field and draw its own. */
export function isLayoutRow(row: Element): boolean {
  return (
    row.matches('tr:only-child') &&
    headersOf(row).length === 0 &&
    (row.querySelectorAll('select, input:is([type=text], [type=search])').length > 1 ||
      row.getBoundingClientRect().height > TALLEST_ROW)
  );
}

/** A cell that spans the table says that there are no rows, or heads a group of them. */
export function isFiller(row: Element): boolean {
  const cells = cellsOf(row);
  if (cells.length === 1 && (cells[0] as HTMLTableCellElement).colSpan > 1) return true;
  if (cells.length > 0 && cells.every((cell) => cell.matches('th, [role=columnheader]'))) return true;
  return /(^|[-_ ])(empty|placeholder|skeleton|no-results?)($|[-_ ])/.test(row.getAttribute('class') ?? '');
}

export function rowsOf(list: Pick<List, 'rows'>): HTMLElement[] {
  return queryVisible(document, list.rows).filter((row) => !isFiller(row));
}

/** A heading may end in which rows show, as in "Title 1-20 of 57", and that changes with the list. */
export function withoutRange(heading: string): string {
  return heading.replace(/(?<=\S)\s+\d+\s?[-–]\s?\d+ (\p{L}{1,4}|\/) \d[\d,.]*$/u, '');
}

export function isSameHeading(one: string, other: string): boolean {
  return fold(withoutRange(one)) === fold(withoutRange(other));
}

export function holdersOf(scope: Element, field: Field): Element[] {
  const { label, selector, read } = field;
  const merged = holdersInGrid(scope, field);
  if (merged) return merged;
  const cells = label ? cellsOf(scope) : [];
  if (label && cells.length > 0 && headersOf(scope).length === cells.length) {
    const cell = cells[headersOf(scope).findIndex((header) => isSameHeading(header, label))];
    // The column is gone, and its position now belongs to another.
    return cell ? [cell] : [];
  }
  const labelled = label && cells.length === 0 && valueAfter(scope, label);
  if (labelled) return [labelled];
  if (!selector) return label ? [] : [scope];
  return queryAll(scope, selector).filter((element) => read === 'href' || read === 'value' || surfaceOf(element));
}

function holdersInGrid(row: Element, field: Field): Element[] | undefined {
  const grid = gridOf(row);
  if (!grid) return undefined;
  const { label, selector = '' } = field;
  const [, place, rest] = /^(?::scope > )?(?:t[dh])?:nth-(?:child|of-type)\((\d+)\)(.*)$/.exec(selector) ?? [];
  if (label && grid.headers.length > 0) {
    const columns = grid.headers.flatMap((header, column) => (isSameHeading(header, label) ? column : []));
    const cell = cellAt(grid, row, columns.find((column) => column === Number(place) - 1) ?? columns[0] ?? -1);
    return cell ? [cell] : [];
  }
  if (!place) return undefined;
  const cell = cellAt(grid, row, Number(place) - 1);
  return cell && rest ? holdersOf(cell, { ...field, label: undefined, selector: `:scope${rest}` }) : cell ? [cell] : [];
}

function valueAfter(scope: Element, label: string): Element | undefined {
  const field = fieldsIn(scope).find((each) => isVisible(each) && labelOf(each) === label && !isInToolbar(each));
  const term = queryVisible(scope, 'dt, th, label, strong, b').find(
    (element) => textOf(element).replace(/\s*:$/, '') === label,
  );
  return field ?? term?.nextElementSibling ?? undefined;
}

export function valueOfField(field: Element): string {
  if (isSecret(field)) return '';
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions]
      .filter(({ value }) => value)
      .map(({ text }) => tidy(text))
      .join(', ');
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  const holders = field.matches('button') ? textHolders(field) : [];
  const onlyPrompts = holders.length > 0 && holders.every((holder) => /placeholder/i.test(holder.className));
  return onlyPrompts ? '' : paragraphsOf(field);
}

export function readField(scope: Element, field: Field, length: number = ROW_FIELD_CHARACTERS): FieldValue | undefined {
  const holders = holdersOf(scope, field);
  const [holder] = holders;
  if (!holder) return undefined;
  switch (field.read) {
    case 'texts':
      return holders.slice(0, 20).map((each) => clip(textOf(each), length));
    case 'href':
      return partOf(declaredAddress(holder) ?? linkAt(holder)?.href, field.part);
    case 'checked':
      return checkedState(holder) ?? checkedState(holder.querySelector(FIELDS) ?? holder);
    case 'value':
      return clip(valueOfField(holder), length);
    case 'frame':
      return { frame: refOf(holder) };
    case 'text':
      if (field.exact && hasExactValue(holder)) return clip(tidy(exactTextOf(holder)), length);
      return clip(length > ROW_FIELD_CHARACTERS ? paragraphsOf(holder) : shownIn(holder), length);
  }
}

/** Where a row that is no link says that a click on it leads. */
export function declaredAddress(row: Element): string | undefined {
  const written = row.getAttribute('data-href');
  return written && URL.canParse(written, document.baseURI) ? new URL(written, document.baseURI).href : undefined;
}

function partOf(href: string | undefined, part: Field['part']): string | undefined {
  if (!href || part === undefined) return href;
  return typeof part === 'string' ? (queryOf(href).get(part) ?? undefined) : segmentsOf(href)[part];
}

const VALUE_FIELDS =
  'input:not([type=hidden], [type=checkbox], [type=radio], [type=button], [type=submit]), select, textarea';

/** A cell may say what it holds by an icon alone, or by a field beside its text. */
function shownIn(holder: Element): string {
  // A menu that is open in it is no part of what it says.
  if (holder.childElementCount > 0 && holder.querySelector('[aria-expanded=true]'))
    return tidy(
      linesOf(
        holder,
        (inner) => inner.childElementCount > 0 && /absolute|fixed/.test(getComputedStyle(inner).position),
      ),
    );
  if (holder.matches(CELLS) && holder.childElementCount > 0 && holder.querySelector(VALUE_FIELDS)) {
    const shown = tidy(
      linesOf(holder, undefined, (inner) => (inner.matches(VALUE_FIELDS) ? valueOfField(inner) : undefined)),
    );
    if (shown) return shown;
  }
  const text = textOf(holder);
  if (text) return text;
  const inner = holder.matches('input')
    ? holder
    : holder.querySelector('input:not([type=hidden], [type=checkbox]), select, img[alt], [aria-label]');
  return inner ? (inner.matches('input, select') ? valueOfField(inner) : nameOf(inner)) : '';
}

export function paragraphsOf(element: Element): string {
  const isFurniture = (inner: Element): boolean =>
    inner.matches(`nav, button, [role=toolbar], [role=menu], [role=navigation], ${APPENDER}`);
  return linesOf(element, isFurniture).split('\n').map(tidy).filter(Boolean).join('\n');
}

export function readRow(row: Element, fields: Field[], length?: number): Row {
  const entries = fields.map((field) => [field.name, readField(row, field, length)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== '')) as Row;
}

export function readDetail(scope: Element, fields: Field[]): Row {
  return readRow(scope, fields, PAGE_FIELD_CHARACTERS);
}

export function keyHolderOf(row: Element, list: List): Element | undefined {
  const field = list.fields.find(({ name }) => name === list.key);
  return field && holdersOf(row, field)[0];
}

export function keyOf(row: Element, list: List): string {
  const holder = keyHolderOf(row, list);
  return holder ? shownIn(holder) : '';
}

/** The innermost element that shows the row's name, which is what a person clicks. */
export function keyElementOf(row: Element, list: List): Element {
  const holder = keyHolderOf(row, list) ?? row;
  return hasOwnText(holder) ? holder : (textHolders(holder)[0] ?? holder);
}

/** The link that reads as an id, by its column's header or as `#12` does for `/tickets/12`. It opens the row's record. */
export function idLinkOf(row: Element): Element | undefined {
  const column = cellsOf(row).findIndex((cell) => textOf(cell));
  const link = cellsOf(row)[column]?.querySelector<HTMLAnchorElement>('a[href]');
  const id = link ? textOf(link).replace(/^#/, '') : '';
  if (!link || !/\d/.test(id) || !URL.canParse(link.href)) return undefined;
  const isInAddress = [segmentsOf(link.href).at(-1), ...queryOf(link.href).values()].includes(id);
  return isInAddress || /^(id|#)$/i.test(headersOf(row)[column] ?? '') ? link : undefined;
}

export function rowsNamed(list: List, key: string): HTMLElement[] {
  return namedBy(key, rowsOf(list), (row) => keyOf(row, list));
}

/** The keys of the other rows whose box in the same place is ticked, also of those that a filter hides. */
export function otherTickedRows(list: List, box: Element): string[] {
  const rows = queryAll(document, list.rows).map((row) => ({ row, boxes: queryAll(row, CHECKBOXES) }));
  const own = rows.find(({ row }) => contains(row, box));
  const place = Math.max(0, own?.boxes.findIndex((each) => contains(box, each)) ?? 0);
  return rows
    .filter(({ row, boxes }) => row !== own?.row && boxes[place] && checkedState(boxes[place]))
    .map(({ row }) => keyOf(row, list));
}
