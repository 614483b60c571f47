import { tidy } from '../language/words.ts';
import type { CellPart, Mapping } from '../recipe/direct-route.ts';
import type { Field } from '../recipe/target.ts';
import { clip, PAGE_FIELD_CHARACTERS, ROW_FIELD_CHARACTERS } from '../result/limits.ts';
import { agrees, isEmpty, isHolder, isRounded, isSame, valueAt } from './data.ts';
import { Detour, Misfit } from './detour.ts';

/** What the page would show of a JSON record. */

export interface Showing {
  fields: Field[];
  origin: string;
  /** A record's own page keeps a text's lines, where a row has one line. */
  isWhole: boolean;
}

const ENTITY = /&(amp|lt|gt|quot|#\d+);/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };
const INLINE_TAG = /<\/?(b|i|u|em|strong|span|a)(\s(?:[^<>"]|"[^"]*")*)?>/g;
const MAY_HIDE = /style=|hid|sr-only|screen-?reader|voice|d-none/i;

export function rowFrom(
  record: unknown,
  { cells, blanks = {}, expects = [] }: Mapping,
  showing: Showing,
): Record<string, unknown> {
  if (expects.some(([path, value]) => !agrees(valueAt(record, path), value)))
    throw new Detour('A record is not like those that the route was proven with.');
  const values = Object.entries(cells).map(
    ([name, parts]) => [name, cellFrom(record, name, parts, showing) ?? valueAt(blanks, [name])] as const,
  );
  return Object.fromEntries(values.filter(([, value]) => !isEmpty(value)));
}

export function cellFrom(record: unknown, name: string, parts: Mapping['cells'][string], showing: Showing): unknown {
  const { read, part } = showing.fields.find((field) => field.name === name) ?? {};
  const values = parts.map((each) => (typeof each === 'string' ? each : shownAt(record, each)));
  const varying = values.filter((_value, index) => typeof parts[index] !== 'string');
  if (read === 'checked') return typeof values[0] === 'boolean' ? values[0] : fail('A tick is not true or false.');
  if (varying.length > 0 && varying.every(isEmpty) && (parts.length === 1 || read !== 'href')) return undefined;
  if (varying.some(isEmpty)) throw new Detour('How the page shows a record without this value was not seen.');
  if (read === 'texts') return [values[0]].flat().map((each) => asShown(each, showing));
  const text = asShown(values.join(''), showing);
  if (read !== 'href' || part !== undefined) return text;
  return URL.canParse(text, showing.origin) ? new URL(text, showing.origin).href : fail('A link is no address.');
}

function fail(problem: string): never {
  throw new Misfit(problem);
}

function shownAt(record: unknown, { path, each, between, choices, isMarkup, inCents, alike = [] }: CellPart): unknown {
  const value = valueAt(record, path);
  // A key that holds nothing is null, where one that was renamed is absent.
  if (value === undefined && isHolder(valueAt(record, path.slice(0, -1)))) fail('A record lacks a field.');
  if (alike.some((other) => !agrees(valueAt(record, other), value))) fail('Two fields that were the same differ.');
  if (choices) {
    const choice = choices.find(([known]) => agrees(known, value) && (isEmpty(value) || isSame(known, value)));
    if (!choice) throw new Detour('How the page shows this value was not seen.');
    return choice[1];
  }
  if (isMarkup && typeof value === 'string') return textOfMarkup(value);
  if (ENTITY.test(String(value))) throw new Detour('Whether the page takes this text for markup was not seen.');
  if (inCents && !isEmpty(value))
    return Number.isSafeInteger(value) ? (Number(value) / 100).toFixed(2) : fail('An amount is no whole number.');
  const members = each && Array.isArray(value) ? value.map((member) => valueAt(member, each)) : [value];
  if (members.some(isHolder)) fail('A field holds more than a value.');
  if (isRounded(members)) throw new Detour('A number is too long to be read exactly.');
  return !each ? value : between === undefined ? members : members.join(between);
}

/** Only paragraphs and inline text read the same whatever the page's styles. */
function textOfMarkup(html: string): string {
  const text = html
    .replace(/\s+/g, ' ')
    .replace(/<\/?p>|<br ?\/?>/g, '\n')
    .replace(INLINE_TAG, (tag) => (MAY_HIDE.test(tag) ? tag : ''));
  return text.replace(/<|&(?:(\w+);|#0?([3-9]\d);)?/g, (_markup, name: string = '', code?: string) => {
    if (code) return String.fromCharCode(Number(code));
    if (!Object.hasOwn(ENTITIES, name)) throw new Detour('How the page shows this markup was not seen.');
    return ENTITIES[name] as string;
  });
}

function asShown(value: unknown, { isWhole }: Showing): string {
  const lines = String(value ?? '')
    .split('\n')
    .map(tidy)
    .filter(Boolean);
  return isWhole ? clip(lines.join('\n'), PAGE_FIELD_CHARACTERS) : clip(lines.join(' '), ROW_FIELD_CHARACTERS);
}
