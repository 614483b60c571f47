import { actionOf } from '../language/actions.ts';
import { snakeCase } from '../language/words.ts';
import type { Field } from '../recipe/target.ts';
import { cellsOf, columnOf, headersOf, withoutRange } from './cells.ts';
import { hasOwnText, isVisible, ownTextOf, queryAll, textHolders, textOf } from './dom.ts';
import { nameFor, namesRecord } from './field-names.ts';
import type { Candidate } from './list-parts.ts';
import { CHECKBOXES } from './rows.ts';
import { BUTTONS } from './semantics.ts';
import { nthOf, stableClasses } from './stable.ts';
import { cellAt, gridOf } from './table-grid.ts';

/** Finds the fields of a table's rows, column by column. */

const LINE_PIXELS = 12;
const ACTIONS = `${BUTTONS}, a`;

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
    // A cell with only a checkbox is no column. Any text in it is that box's label for screen readers.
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

/**
 * Whether a cell of links or buttons is a command and not a value. Commands repeat from row to row, or are verbs.
 * Values may be controls too: a name is often a link beside a menu, and a date a button with a tooltip.
 */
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
  // Links that differ from row to row are data and not actions, unless they show only on hover.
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
