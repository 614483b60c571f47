import { overlap, tidy } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { contains, textHolders, textOf } from './dom.ts';
import { type FoundList, findLists, listAround } from './lists.ts';
import { keyOf, rowsNamed, rowsOf } from './rows.ts';
import { contextParts } from './similarity.ts';

/** The least likeness and lead. A list that has a row of the very name that is sought is believed on less. */
const BARS = { likeness: 0.55, withRow: 0.2, lead: 0.15 };
const WEIGHTS = { columns: 0.55, context: 0.3, tag: 0.15 };
const MOST_MENTIONS = 5;

/**
 * The same list after a redesign, under its old key. Undefined where its selectors still work, or the page has none
 * like it. `key` names a row that is sought in it.
 */
export function findListAgain(lost: List, key?: string): List | undefined {
  const isWhole = (list: List): boolean => (key === undefined ? hasNamedRows(list) : rowsNamed(list, key).length > 0);
  if (isWhole(lost)) return undefined;
  const loose = loosened(lost);
  if (isWhole(loose)) return loose;
  if (hasNamedRows(lost)) return undefined;
  const lists = findLists();
  const naming = key === undefined ? undefined : likeliest(listsNaming(key, lists), lost, BARS.withRow);
  const list = naming ?? likeliest(lists, lost, BARS.likeness);
  return list && withKeyOf(lost, list);
}

/** An empty list gives no named rows, and neither does a redesigned one. */
function hasNamedRows(list: List): boolean {
  return rowsOf(list).some((row) => keyOf(row, list) !== '');
}

/** Makes a selector go by its classes alone, which outlive a new tag and a new wrapper. */
export function loosen(selector: string): string {
  return selector.replace(/(^| )[a-z][\w-]*(?=\.)/g, '$1').replace(/ > (?=\.)/g, ' ');
}

function loosened(list: List): List {
  const fields = list.fields.map((field) => (field.selector ? { ...field, selector: loosen(field.selector) } : field));
  const rows = rowsOf({ rows: loosen(list.rows) });
  const isNested = rows.some((row, index) => rows[index - 1]?.contains(row));
  return { ...list, rows: isNested ? list.rows : loosen(list.rows), fields };
}

function listsNaming(key: string, known: FoundList[]): FoundList[] {
  const namesRow = ({ list }: FoundList): boolean => rowsNamed(list, key).length > 0;
  if (known.some(namesRow)) return known.filter(namesRow);
  const mentions = textHolders(document.body).filter((holder) => textOf(holder) === tidy(key));
  return mentions
    .slice(0, MOST_MENTIONS)
    .flatMap((holder) => listAround(holder) ?? [])
    .filter(namesRow);
}

function likeliest(candidates: FoundList[], lost: List, bar: number): List | undefined {
  const [best, second] = candidates
    .filter((found) => !isAnotherList(found, lost))
    .map(({ list }) => ({ list, score: likeness(list, lost) }))
    .sort((one, other) => other.score - one.score);
  return best && best.score >= bar && best.score - (second?.score ?? 0) >= BARS.lead ? best.list : undefined;
}

function likeness(list: List, lost: List): number {
  const columns = ({ fields }: List): string[] => fields.map(({ label, name, read }) => label ?? `${name} ${read}`);
  const [before, now] = [contextOf(lost), contextOf(list)];
  return (
    WEIGHTS.columns * overlap(columns(list), columns(lost)) +
    WEIGHTS.context * (before.length + now.length === 0 ? 1 : overlap(before, now)) +
    WEIGHTS.tag * Number(list.fingerprint?.tag === lost.fingerprint?.tag)
  );
}

/** The column that named the rows goes on naming them, even where another would now be picked. */
export function withKeyOf(lost: List, list: List): List {
  const label = lost.fields.find(({ name }) => name === lost.key)?.label;
  const key = list.fields.find((field) => label !== undefined && field.label === label)?.name ?? list.key;
  const fields = list.fields
    .filter(({ name }) => name === key || name !== lost.key)
    .map((field) => (field.name === key ? { ...field, name: lost.key } : field));
  return { ...list, key: lost.key, fields };
}

function contextOf({ fingerprint }: List): string[] {
  return contextParts(fingerprint?.context);
}

/**
 * Whether a list is not the lost one, because it lies outside the lost one's box, which is still there, or has another
 * name. An empty "To do" must not be taken to have moved to "Done".
 */
function isAnotherList({ list, rows: [row] }: FoundList, lost: List): boolean {
  const [before, now] = [contextOf(lost), contextOf(list)];
  const boxes = before.flatMap((part) => (part.startsWith('#') && document.getElementById(part.slice(1))) || []);
  const [was, is] = [before, now].map((parts) => parts.find((part) => part.startsWith('"'))?.replace(/\d/g, ''));
  return !row || boxes.some((box) => !contains(box, row)) || (was !== undefined && is !== undefined && was !== is);
}
