import { namedBy } from '../language/row-names.ts';
import { tidy } from '../language/words.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Field, List } from '../recipe/target.ts';
import { clip, PAGE_FIELD_CHARACTERS, ROW_FIELD_CHARACTERS } from '../result/limits.ts';
import { CELLS, cellsOf, headersOf, isFiller, isSameHeading } from './cells.ts';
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
import { APPENDER, checkedState, FIELDS, isInToolbar, isSecret, labelOf, nameOf } from './semantics.ts';
import { cellAt, gridOf } from './table-grid.ts';

export { CELLS };

export type FieldValue = string | boolean | string[] | { frame: number };
export type Row = Record<string, FieldValue>;

export const CHECKBOXES = '[type=checkbox], [role=checkbox]';

export function rowsOf(list: Pick<List, 'rows'>): HTMLElement[] {
  return queryVisible(document, list.rows).filter((row) => !isFiller(row));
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
  return valueIn(holdersOf(scope, field), field, length);
}

function valueIn(holders: Element[], field: Field, length: number): FieldValue | undefined {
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

/** The address that a row which is no link declares in `data-href`. */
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

export function readRow(row: Element, list: List): Row {
  return readEach(list.fields, (field) => {
    const holders = holdersOf(row, field);
    const link = field.read === 'href' && holders.length > 1 && linkNamed(keyOf(row, list), holders);
    return valueIn(link ? [link] : holders, field, ROW_FIELD_CHARACTERS);
  });
}

export function readDetail(scope: Element, fields: Field[]): Row {
  return readEach(fields, (field) => readField(scope, field, PAGE_FIELD_CHARACTERS));
}

function readEach(fields: Field[], read: (field: Field) => FieldValue | undefined): Row {
  const entries = fields.map((field) => [field.name, read(field)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined && value !== '')) as Row;
}

/** The link that shows a row's name, else the first. An icon before the name may lead somewhere else. */
export function linkNamed(name: string, links: Element[]): Element | undefined {
  return links.find((link) => textOf(link) && name.startsWith(textOf(link))) ?? links[0];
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
