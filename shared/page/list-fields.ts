import { hasWord, snakeCase, unusedName } from '../language/words.ts';
import type { Field } from '../recipe/target.ts';
import { cellsOf, headersOf } from './cells.ts';
import { queryAll, surfaceOf, textOf } from './dom.ts';
import { namesRecord } from './field-names.ts';
import { columnsOf } from './list-columns.ts';
import { type Candidate, MOST_FIELDS, partsOf, pathOf } from './list-parts.ts';
import { CHECKBOXES, declaredAddress, idLinkOf, linkNamed, readField } from './rows.ts';
import { HEADINGS, nameOf } from './semantics.ts';
import { compoundOf, selectorFor } from './stable.ts';
import { gridOf } from './table-grid.ts';

/** A table's columns are all named by the app, so it may have many more fields than a card. */
const MOST_COLUMNS = 40;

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

/** The row with the most cells, since a row under a merged cell lacks that column. */
function fullestOf(rows: Element[]): Element {
  return rows.reduce((best, row) => (gridOf(row) && cellsOf(row).length > cellsOf(best).length ? row : best));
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

/** Whether the row's checkbox names it to the server by this text: `value="ada"` or `name="delete[ada]"`. */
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
  const linkIn = (scope: Element, selector: string): Element | undefined =>
    linkNamed(textOf(keyElement), queryAll(scope, selector));
  const link = keyElement.closest('a[href]') ?? linkIn(keyElement, 'a[href]') ?? idLinkOf(row);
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
        (selector) => queryAll(row, selector)[0] === link && linkIn(row, selector) === link,
        row,
      ),
      read: 'href',
    },
  ];
}
