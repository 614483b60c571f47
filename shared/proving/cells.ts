import { agrees, isEmpty, isHolder, isSame, nameAt, nodesOf, valueAt } from '../direct/data.ts';
import { Detour } from '../direct/detour.ts';
import { cellFrom, type Showing } from '../direct/mapping.ts';
import { fold, tidy } from '../language/words.ts';
import type { CellPart, Mapping, Path, Plain } from '../recipe/direct-route.ts';
import { wordsOf } from '../requests/words.ts';
import { namesSecret } from '../trace/secrets.ts';
import { STATE_KEY } from './record-guards.ts';
import { AMOUNT, EXACT_DATE, isAsShown, showsDayOf, TELLS_TIME } from './same-rows.ts';
import { Hopeless, Unproven } from './unproven.ts';

/** Finds, for each field that a page shows, the values of a JSON record that make it. */

export interface Sample {
  record: unknown;
  shown: Record<string, unknown>;
}

type Cell = Mapping['cells'][string];

/** One field of the page. `values[i]` is what the page shows for `records[i]`. */
interface Column {
  name: string;
  values: unknown[];
  records: unknown[];
  paths: Path[];
  /** Whether these parts give what the page shows, in every row. */
  fits(cell: Cell, isExact?: boolean): boolean;
}

const PLACEHOLDER = /^([-–—.]{1,3}|n\/a)$/i;
const KIND_KEY = /(stat(us|e)|type|kind|priority|severity|role|level|stage|visibility)$/i;
const TIME_WORD = /^(date|time|when|age|created|updated|modified|changed|sent|received|due|seen)$/;
const MOST_CHOICES = 8;
const MOST_ALIKE = 3;

/** In order. The first that gives a cell counts. */
const READINGS: Record<string, (column: Column) => Cell | undefined> = {
  'a value as it is': (column) =>
    best(
      column,
      column.paths.filter((path) => column.fits([{ path }], true)),
    ),
  'the text of its markup': (column) =>
    column.paths.map((path): Cell => [{ path, isMarkup: true }]).find((cell) => column.fits(cell, true)),
  'the members of an array': membersIn,
  'a date, laid out': dateIn,
  'an amount with its unit': amountIn,
  'values within a fixed text': templateIn,
  'a word for each value': choicesIn,
};

export function mappingOf(samples: Sample[], showing: Showing): Mapping {
  const records = samples.map(({ record }) => record);
  if (records.every((record) => isSame(record, records[0]))) throw new Unproven('it shows only one record');
  const nodes = records.flatMap((record) => nodesOf(record, showing.isWhole ? 1 : 0).slice(1));
  const paths = [...new Map(nodes.map(([path]) => [JSON.stringify(path), path])).values()];
  const cells: Mapping['cells'] = {};
  const blanks: Record<string, string> = {};
  const fixed: unknown[] = [];
  for (const name of new Set([
    ...showing.fields.map((field) => field.name),
    ...samples.flatMap(({ shown }) => Object.keys(shown)),
  ])) {
    const blank = samples
      .map(({ shown }) => shown[name])
      .find((value) => typeof value === 'string' && PLACEHOLDER.test(value));
    const values = samples.map(({ shown }) => (shown[name] === blank ? undefined : shown[name]));
    if (blank) blanks[name] = String(blank);
    const fits = (cell: Cell, isExact?: boolean): boolean =>
      records.every((record, index) =>
        (isExact ? isSame : isAsShown)(
          values[index],
          attempt(() => cellFrom(record, name, cell, showing)),
        ),
      );
    const column = { name, values, records, paths, fits };
    const isBlank = values.every(isEmpty);
    const cell = isBlank
      ? undefined
      : Object.values(READINGS).reduce<Cell | undefined>((found, reading) => found ?? reading(column), undefined);
    const [first] = values;
    if (cell) cells[name] = cell;
    else if (!values.every((value) => value === first) || !(isBlank || isSteady(first, name)))
      throw new Hopeless(`no answer holds what the page shows as ${name}`);
    else {
      if (!isBlank || blank) cells[name] = [String(first ?? blank)];
      fixed.push(first);
    }
  }
  const expects = expectations(records, paths, cells, fixed);
  return { cells, ...(!isEmpty(blanks) && { blanks }), ...(expects.length > 0 && { expects }) };
}

/** Digits and times that no value explains, such as "a minute ago", are the same in these rows only by chance. */
function isSteady(text: unknown, column: string): boolean {
  if (typeof text !== 'string' || /\d/.test(text) || TELLS_TIME.test(text)) return false;
  return !/\p{L}/u.test(text) || !wordsOf(column).some((word) => TIME_WORD.test(word));
}

function attempt(work: () => unknown): unknown {
  try {
    return work();
  } catch (error) {
    if (error instanceof Detour) return error;
    throw error;
  }
}

/**
 * The values that all sampled records shared, and that a call's records must have too. They may be why a record is
 * listed, or why a column is empty or fixed.
 */
function expectations(records: unknown[], paths: Path[], cells: Mapping['cells'], fixed: unknown[]): [Path, Plain][] {
  const shown = Object.values(cells).flatMap((cell) =>
    cell.flatMap((part) => (typeof part === 'string' ? [] : JSON.stringify(part.path))),
  );
  return paths.flatMap((path): [Path, Plain][] => {
    const value = valueAt(records[0], path) ?? null;
    const isShared =
      (!isHolder(value) || isEmpty(value)) && records.every((record) => agrees(valueAt(record, path), value));
    const isFlag = isEmpty(value) || typeof value === 'boolean' || /^([a-z_]{1,20}|\d)$/i.test(String(value));
    const isTelling =
      ((STATE_KEY.test(nameAt(path)) || /currency|unit/i.test(nameAt(path))) && isFlag) ||
      (isEmpty(value) && fixed.length > 0) ||
      (fixed.some((each) => !isEmpty(each)) && !EXACT_DATE.test(String(value)) && !namesSecret(nameAt(path)));
    return isShared && isTelling && !shown.includes(JSON.stringify(path)) ? [[path, value as Plain]] : [];
  });
}

function isNamedFor({ name }: Column, path: Path): boolean {
  const words = wordsOf(
    path
      .filter((key) => typeof key === 'string')
      .slice(-2)
      .join(' '),
  );
  return wordsOf(name).every((word) => words.some((other) => other.startsWith(word.slice(0, 5))));
}

/**
 * Picks the outermost path that is named for the column. Failing that it picks the first, and the others must agree
 * with it in every call.
 */
function best(column: Column, fitting: Path[]): Cell | undefined {
  const paths = fitting.toSorted((one, other) => one.length - other.length);
  const named = paths.find((path) => isNamedFor(column, path));
  const [path, ...alike] = named ? [named] : paths;
  return path && [{ path, ...(alike.length > 0 && { alike: alike.slice(0, MOST_ALIKE) }) }];
}

function membersIn({ records, paths, fits }: Column): Cell | undefined {
  return paths
    .flatMap((path): Cell[] => {
      const [member] = records.flatMap((record) => [valueAt(record, path)].filter(Array.isArray).flat());
      const places = member === undefined ? [] : nodesOf(member, 0).map(([each]) => each);
      return places.flatMap((each) => [
        [{ path, each }],
        [{ path, each, between: ', ' }],
        [{ path, each, between: ' ' }],
      ]);
    })
    .find((cell) => fits(cell, true));
}

function holdsDate({ records }: Column, path: Path): boolean {
  return records.some((record) => EXACT_DATE.test(String(valueAt(record, path))));
}

function dateIn(column: Column): Cell | undefined {
  const { values, records, paths, fits } = column;
  const showsDay = (path: Path): boolean =>
    records.every(
      (record, index) =>
        values[index] === undefined || showsDayOf(String(values[index]), String(valueAt(record, path))),
    );
  const held = paths.filter((path) => holdsDate(column, path));
  const dates = held.filter((path) => fits([{ path }]));
  // "A minute ago" shows no day, and can be no other date where its record has only one.
  const [onlyDate, ...otherDates] = held.length === 1 ? dates : dates.filter(showsDay);
  const date = dates.find((path) => isNamedFor(column, path)) ?? (otherDates.length === 0 ? onlyDate : undefined);
  return date && [{ path: date }];
}

function amountIn(column: Column): Cell | undefined {
  const [, before = '', , after = ''] = AMOUNT.exec(String(column.values.find(Boolean))) ?? [];
  const withUnit = (part: CellPart): Cell => [before, part, after].filter((each) => each !== '');
  for (const scale of [{}, { inCents: true }]) {
    const fitting = column.paths.filter(
      (path) => !holdsDate(column, path) && column.fits(withUnit({ path, ...scale })),
    );
    // A total with tax and one without may both be named for the column.
    const [path, ...alike] = fitting.filter(
      (each) => isNamedFor(column, each) || !fitting.some((other) => isNamedFor(column, other)),
    );
    if (path) return withUnit({ path, ...scale, ...(alike.length > 0 && { alike: alike.slice(0, MOST_ALIKE) }) });
  }
  return undefined;
}

/** Any value that differs from row to row could be paired with the text, so its name or its spelling must speak for it. */
function choicesIn(column: Column): Cell | undefined {
  const { values, records, paths, fits } = column;
  const spelling = (value: unknown): string => wordsOf(fold(String(value ?? ''))).join('');
  const cells = paths.flatMap((path): Cell[] => {
    const pairs = records.map((record, index): [Plain, string] => [
      (valueAt(record, path) ?? null) as Plain,
      String(values[index] ?? ''),
    ]);
    const choices = [...new Map(pairs.map((pair) => [JSON.stringify(pair), pair])).values()];
    const isPlain = choices.every(([value]) => !isHolder(value)) && !/(^|_)id$|Id$/.test(nameAt(path));
    const isSpelled = choices.every(([value, text]) => spelling(value) === spelling(text));
    const isCount = choices.every(([value, text]) => typeof value === 'number' && wordsOf(text)[0] === String(value));
    const isKind = KIND_KEY.test(nameAt(path)) || choices.every(([value]) => typeof value === 'boolean');
    const isMeant = isSpelled || (isNamedFor(column, path) && (isCount || isKind));
    return isPlain && isMeant && choices.length <= MOST_CHOICES ? [[{ path, choices }]] : [];
  });
  const fitting = cells.filter((cell) => fits(cell, true));
  const named = fitting.find(([part]) => isNamedFor(column, (part as CellPart).path));
  return named ?? (fitting.length === 1 ? fitting[0] : undefined);
}

function templateIn({ name, values, records, paths, fits }: Column): Cell | undefined {
  const index = values.findIndex((value) => typeof value === 'string');
  const textAt = (path: Path, at: number = index): string => {
    const value = valueAt(records[at], path);
    return isHolder(value) ? '' : tidy(String(value ?? ''));
  };
  const isInEach = (path: Path): boolean =>
    values.every(
      (value, at) => value === undefined || (textAt(path, at) !== '' && String(value).includes(textAt(path, at))),
    );
  const varies = (path: Path): boolean => records.some((_record, at) => textAt(path, at) !== textAt(path));
  const isId = (path: Path): number => Number(nameAt(path) === 'id' && path.length === 1);
  const usable = paths
    .filter((path) => isInEach(path) && (varies(path) || textAt(path).length > 3))
    .sort((one, other) => textAt(other).length - textAt(one).length || isId(other) - isId(one));
  // A link to another record than the row's own says so in its address.
  const mayBeMeant = (other: Path, path: Path): boolean =>
    !isId(path) || other.length === 1 || String(values[index]).includes(String(other[0]));
  const split = (text: string): Cell => {
    const path = usable.find((each) => text.includes(textAt(each)));
    if (!path) return text ? [text] : [];
    const at = text.lastIndexOf(textAt(path));
    const alike = usable.filter(
      (other) =>
        other !== path &&
        mayBeMeant(other, path) &&
        records.every((_record, each) => textAt(other, each) === textAt(path, each)),
    );
    const part = { path, ...(alike.length > 0 && { alike: alike.slice(0, MOST_ALIKE) }) };
    return [...split(text.slice(0, at)), part, ...split(text.slice(at + textAt(path).length))];
  };
  const shown = String(values[index]);
  const lasts = (part: Cell[number]): boolean =>
    typeof part !== 'string' || shown.startsWith('http') || isSteady(part, name);
  return [split(shown.replace(/^https?:\/\/[^/]+/, '')), split(shown)].find(
    (cell) => cell.some((part) => typeof part !== 'string') && cell.every(lasts) && fits(cell, true),
  );
}
