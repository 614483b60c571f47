import { actionOf } from '../language/actions.ts';
import { hasWord, phraseTest, snakeCase, unusedName } from '../language/words.ts';
import type { Field } from '../recipe/target.ts';
import { closest, hasOwnText, isVisible, ownTextOf, queryAll, surfaceOf, textHolders, textOf } from './dom.ts';
import { KNOWN_NAMES, nameFor } from './field-names.ts';
import {
  CHECKBOXES,
  cellsOf,
  columnOf,
  declaredAddress,
  headersOf,
  idLinkOf,
  readField,
  withoutRange,
} from './rows.ts';
import { BUTTONS, HEADINGS, nameOf } from './semantics.ts';
import { compoundOf, nthOf, selectorFor, stableClasses } from './stable.ts';
import { cellAt, gridOf } from './table-grid.ts';

/** A table says what its columns are. A card's further parts are mostly ornament. */
const MOST_COLUMNS = 40;
const MOST_FIELDS = 8;
const LINE_PIXELS = 12;
const ACTIONS = `${BUTTONS}, a`;
const namesRecord = phraseTest(
  'title,name,subject,username,summary,titel,betreff,titre,nom,sujet,título,nombre,asunto,nome,naam,nazwa,название,имя,名称,标题,名前,タイトル',
);

/** What makes a field the one that people call a row by. */
const KEY_WEIGHTS = {
  distinct: 4,
  wordy: 2,
  named: 2.5,
  heading: 2,
  link: 1.5,
  posted: 1.5,
  bold: 0.7,
  perPlace: -0.2,
};

interface Candidate {
  field: Field;
  element: Element;
  /** Its column's, also where the field is only a part of the cell. */
  heading?: string;
}

/** Names the parts that the sample rows share, and picks the key. */
export function inferFields(rows: Element[]): { fields: Field[]; key: string } | undefined {
  const [first] = rows;
  if (!first) return undefined;
  const isTable = cellsOf(first).length > 1;
  const texts = (isTable ? columnsOf(fullestOf(rows), rows) : partsOf(rows)).filter(({ field }) =>
    rows.some((row) => readField(row, field)),
  );
  const ranked = texts
    .filter(({ field }) => field.read === 'text')
    .map((each, place) => ({ ...each, score: keyScore(each, rows, place) }));
  const key = ranked.sort((one, other) => other.score - one.score)[0];
  if (!key) return undefined;
  if (!key.heading && !namesRecord(key.field.name))
    key.field.name = texts.some(({ field }) => field.name === 'title') ? 'name' : 'title';
  const fields = [key.field, ...texts.map(({ field }) => field).filter((field) => field !== key.field)].slice(
    0,
    isTable ? MOST_COLUMNS : MOST_FIELDS,
  );
  fields.push(
    ...checkboxOf(first),
    ...linkOf(rows.find((row) => row.contains(key.element)) ?? first, key.element, rows),
  );
  const taken = new Set<string>();
  for (const field of fields) {
    field.name = unusedName(field.name || 'detail', (name) => taken.has(name));
    taken.add(field.name);
  }
  return { fields, key: key.field.name };
}

/** A row under a merged cell lacks that column. */
function fullestOf(rows: Element[]): Element {
  return rows.reduce((best, row) => (gridOf(row) && cellsOf(row).length > cellsOf(best).length ? row : best));
}

export function columnsOf(row: Element, rows: Element[]): Candidate[] {
  const [cells, grid] = [cellsOf(row), gridOf(row)];
  const headers = headersOf(row).length === cells.length ? headersOf(row) : [];
  return cells.flatMap((cell, index): Candidate[] => {
    const label = withoutRange(headers[index] ?? '') || undefined;
    const onlyButtons =
      (cell.querySelector(BUTTONS) || (!label && headers.length > 0 && cell.querySelector('a'))) &&
      textHolders(cell).every((holder) => holder.closest(ACTIONS));
    const place = columnOf(row, cell);
    const column = rows.flatMap((each) => (grid ? cellAt(grid, each, place) : cellsOf(each)[index]) ?? []);
    const part = partBesideActions(column);
    const holdsValues =
      label !== undefined && (part !== undefined || namesRecord(label) || !column.every(readsAsCommand));
    if ((onlyButtons && index > 0 && !holdsValues) || /^actions?$/i.test(label ?? '')) return [];
    const selector = `:scope > :nth-child(${place + 1})${cell.parentElement === row ? '' : ' > :first-child'}`;
    // Text that only a screen reader gets is the box's label.
    if (textHolders(cell).length === 0 && cell.querySelector(label ? CHECKBOXES : `${CHECKBOXES}, ${BUTTONS}`))
      return [];
    const name = (label === '#' ? 'number' : snakeCase(label ?? '')) || nameFor(cell, row);
    const pieces = part ? [] : piecesOf(column);
    if (pieces.length > 0)
      return pieces.map((piece, line) => ({
        element: piece,
        heading: line === 0 ? label : undefined,
        field: {
          name: (line === 0 && label && name) || nameFor(piece, piece.parentElement as Element),
          selector: `${selector} > ${kindOf(piece)}`,
          read: 'text',
        },
      }));
    const field: Field = part
      ? { name, selector: `${selector} > ${part}`, read: 'text' }
      : { name, label, selector, read: 'text' };
    return [{ element: cell, field, heading: label }];
  });
}

/** A name is often a link beside a menu, and a date a button with a tooltip. A row's commands repeat, or are verbs. */
function readsAsCommand(cell: Element, place: number, column: Element[]): boolean {
  const text = textOf(cell);
  const repeats = !/\d/.test(text) && column.some((other, at) => at !== place && textOf(other) === text);
  return !text || repeats || actionOf(text.split(' ')[0] ?? '') !== undefined;
}

function kindOf(piece: Element): string {
  const [leading] = stableClasses(piece);
  return CSS.escape(piece.localName) + (leading ? `.${CSS.escape(leading)}` : '');
}

/** Where each cell of a column stacks several values, such as a name over an address, those of the first cell. */
function piecesOf(column: Element[]): Element[] {
  // The row under the pointer may show one value in place of another.
  const cells = column.filter((cell) => column.length === 1 || !cell.parentElement?.matches(':hover'));
  const stacks = cells.map((cell) => [...cell.children].filter((child) => isVisible(child) && textOf(child)));
  const [first = []] = stacks;
  const kinds = first.map(kindOf);
  const lines = new Set(first.map((piece) => Math.round(piece.getBoundingClientRect().top / LINE_PIXELS)));
  const isStack =
    lines.size > 1 &&
    cells.every((cell) => !hasOwnText(cell)) &&
    stacks.every((stack) => stack.length > 0 && stack.every((piece) => kinds.includes(kindOf(piece)))) &&
    first.every((piece) => piece.parentElement?.querySelectorAll(`:scope > ${kindOf(piece)}`).length === 1);
  return isStack ? first : [];
}

/** Where the cells of a column hold each row's actions below its value, the selector of that value within a cell. */
function partBesideActions(cells: Element[]): string | undefined {
  const strips = cells.map((cell) => [...cell.children].find(holdsOnlyControls));
  const [strip] = strips;
  const captions = new Set(strips.map((each) => each?.querySelector(ACTIONS)?.textContent));
  // Links that differ from row to row are its data, unless they wait for the pointer.
  if (!strip || (isVisible(strip) && (cells.length === 1 || captions.size > 1))) return undefined;
  const value = [...(cells[0]?.children ?? [])].find((child) => child !== strip && textHolders(child).length > 0);
  if (!value || /\S/.test(ownTextOf(cells[0] as Element))) return undefined;
  const own = CSS.escape(value.localName);
  const startsWithLink = cells.every((cell) => cell.querySelector(`:scope > ${own} > a:first-child`));
  const isFirst = queryAll(cells[0] as Element, `:scope > ${own}`).find(isVisible) === value;
  return `${own}${isFirst ? '' : nthOf(value)}${startsWithLink && !/\p{L}/u.test(ownTextOf(value)) ? ' > a' : ''}`;
}

function holdsOnlyControls(box: Element): boolean {
  const texts = [box, ...queryAll(box, '*')].filter((each) => /[\p{L}\p{N}]/u.test(ownTextOf(each)));
  return queryAll(box, ACTIONS).length > 1 && texts.every((each) => each.closest(ACTIONS));
}

function partsOf(rows: Element[]): Candidate[] {
  const parts: Candidate[] = [];
  for (const row of rows) {
    const holders = textHolders(row).filter(
      (holder) => /[\p{L}\p{N}]/u.test(textOf(holder)) && !isControlText(holder, row) && !isCommandLink(holder, rows),
    );
    for (const holder of holders) {
      const isCovered = parts.some(({ field }) =>
        (field.selector ? queryAll(row, field.selector) : [row]).some(
          (known) => known === holder || (known !== row && known.contains(holder)),
        ),
      );
      if (!isCovered && parts.length < MOST_FIELDS * 2)
        parts.push({ element: holder, field: fieldFor(holder, row, rows) });
    }
  }
  const isSame = ({ field }: Candidate): boolean =>
    rows.length > 1 && new Set(rows.map((row) => String(readField(row, field)))).size === 1;
  const isConstant = (part: Candidate): boolean =>
    isSame(part) && (rows.length > 2 || part.element.closest('a') !== null);
  const captions = parts.filter((part, index) => isSame(part) && isCaptionOf(part.element, parts[index + 1]?.element));
  for (const caption of captions)
    (parts[parts.indexOf(caption) + 1] as Candidate).field.name = snakeCase(textOf(caption.element));
  const telling = parts.filter(
    (part) =>
      !captions.includes(part) &&
      (!isConstant(part) ||
        captions.includes(parts[parts.indexOf(part) - 1] as Candidate) ||
        (KNOWN_NAMES.includes(part.field.name) && !part.element.closest(HEADINGS))),
  );
  return telling.length > 0 ? telling : parts;
}

/** A card may say over each of its values what that is. */
function isCaptionOf(caption: Element, value: Element | undefined): boolean {
  const isMarked = caption.matches(`${HEADINGS}, dt, label`) || textOf(caption).endsWith(':');
  return isMarked && value !== undefined && caption.nextElementSibling?.contains(value) === true;
}

/** The caption of a button is no data, unless the button is the row's whole content. */
function isControlText(holder: Element, row: Element): boolean {
  const button = closest(holder, `${BUTTONS}, [role=menu]`);
  return (
    button !== undefined &&
    button !== row &&
    row.contains(button) &&
    textOf(button).length < 0.5 * textOf(row).length &&
    !namesRecord(button.className)
  );
}

/** Among several rows, such a link shows itself by reading the same in each. */
function isCommandLink(holder: Element, rows: Element[]): boolean {
  const text = textOf(holder);
  const isCommand = !text.includes(' ') && /^(edit|delete|close)$/.test(actionOf(text) ?? '');
  return rows.length === 1 && isCommand && holder.closest('a') !== null && textOf(rows[0] as Element) !== text;
}

function fieldFor(holder: Element, row: Element, rows: Element[]): Field {
  const name = nameFor(holder, row);
  if (holder === row) return { name: rows.some((each) => each.childElementCount > 0) ? 'text' : name, read: 'text' };
  const shown = (scope: Element, selector: string): Element[] => queryAll(scope, selector).filter(surfaceOf);
  // A class that only some rows have ("badge-red") would leave the field empty in the others.
  const place = pathOf(holder, row);
  const own = compoundOf(
    holder,
    rows
      .flatMap((each) => shown(each, place).slice(0, 1))
      .filter((peer) => stableClasses(peer)[0] === stableClasses(holder)[0]),
  );
  const siblings = [...(holder.parentElement?.children ?? [])].filter((peer) => peer.matches(own));
  if (
    /tag|label|badge|chip/i.test(holder.className) &&
    !/status|state/i.test(holder.className) &&
    own !== holder.localName
  ) {
    const selector = selectorFor(holder, own, (each) => shown(row, each).includes(holder), row);
    return { name: /label/i.test(holder.className) ? 'labels' : 'tags', selector, read: 'texts' };
  }
  const fits = (selector: string): boolean =>
    shown(row, selector)[0] === holder && rows.every((each) => shown(each, selector).length <= 1);
  return {
    name,
    selector: selectorFor(holder, siblings.length > 1 ? own + nthOf(holder) : own, fits, row),
    read: 'text',
  };
}

function pathOf(element: Element, row: Element): string {
  const parent = element.parentElement;
  const own = CSS.escape(element.localName) + nthOf(element);
  return !parent ? own : `${parent === row ? ':scope' : pathOf(parent, row)} > ${own}`;
}

function keyScore({ field, element, heading }: Candidate, rows: Element[], place: number): number {
  const values = rows.map((row) => String(readField(row, field) ?? ''));
  const has = (selector: string): number =>
    Number(
      element.matches(selector) ||
        element.querySelector(selector) !== null ||
        element.parentElement?.matches(selector) === true,
    );
  return (
    (KEY_WEIGHTS.distinct * new Set(values.filter(Boolean)).size) / rows.length +
    (KEY_WEIGHTS.wordy * values.filter((value) => hasWord(value) && value.length < 150).length) / rows.length +
    KEY_WEIGHTS.named * Number(namesRecord(heading ?? field.name)) +
    KEY_WEIGHTS.heading * has(HEADINGS) +
    KEY_WEIGHTS.link * has('a[href]') +
    KEY_WEIGHTS.posted * Number(rows.every((row, index) => isPostedAs(row, values[index] ?? ''))) +
    KEY_WEIGHTS.bold * has('b, strong, th, label') +
    KEY_WEIGHTS.perPlace * place
  );
}

/** The box that picks a row tells the server which it is: `value="ada"` or `name="delete[ada]"`. */
function isPostedAs(row: Element, text: string): boolean {
  const box = row.querySelector<HTMLInputElement>('input[type=checkbox]');
  return box !== null && /^\p{L}/u.test(text) && (box.getAttribute('value') === text || box.name.endsWith(`[${text}]`));
}

function checkboxOf(row: Element): Field[] {
  const [box, ...others] = queryAll(row, '[type=checkbox], [role=checkbox], [role=switch]').filter(surfaceOf);
  const picksRow =
    box && /select|bulk|ids?\b|check\/uncheck/i.test(`${box.className} ${box.getAttribute('name')} ${nameOf(box)}`);
  const hasSelectAll = row.closest('table')?.querySelector(`thead :is(${CHECKBOXES})`);
  if (!box || picksRow || hasSelectAll || others.length > 0) return [];
  const column = headersOf(row)[cellsOf(row).findIndex((cell) => cell.contains(box))];
  return [
    {
      name: snakeCase(column ?? '') || 'checked',
      selector: box.matches('input') ? 'input[type=checkbox]' : '[role=checkbox], [role=switch]',
      read: 'checked',
    },
  ];
}

function linkOf(row: Element, keyElement: Element, rows: Element[]): Field[] {
  if (declaredAddress(row)) return [{ name: 'url', read: 'href' }];
  const link = keyElement.closest('a[href]') ?? keyElement.querySelector('a[href]') ?? idLinkOf(row);
  if (!link || /^(#?|(javascript|mailto|tel):.*)$/.test(link.getAttribute('href') ?? '')) return [];
  // A link beside the name that reads the same in every row is one of the row's actions.
  const captions = rows.map((each) => textOf(queryAll(each, pathOf(link, row))[0] ?? each));
  if (!link.contains(keyElement) && rows.length > 1 && new Set(captions).size === 1) return [];
  if (link.contains(row)) return [{ name: 'url', read: 'href' }];
  return [
    {
      name: 'url',
      selector: selectorFor(
        link,
        compoundOf(
          link,
          rows.flatMap((each) => queryAll(each, pathOf(link, row)).slice(0, 1)),
        ),
        (selector) => queryAll(row, selector)[0] === link,
        row,
      ),
      read: 'href',
    },
  ];
}
