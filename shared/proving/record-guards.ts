import { agrees, isEmpty, isHolder, isSame } from '../direct/data.ts';
import type { Plain, RequestTemplate } from '../recipe/direct-route.ts';
import { recordRowsOf, recordVariablesOf } from '../recipe/records.ts';
import { wordsOf } from '../requests/words.ts';
import { type Evidence, isPartOf } from './explain.ts';
import { both } from './observe.ts';
import type { Source } from './sources.ts';
import { Hopeless } from './unproven.ts';

/** Adds checks to a route, so that what its two sample records shared is not assumed of every record. */

export const STATE_KEY: RegExp =
  /stat(us|e)|archiv|delet|trash|hidden|visible|active|remov|spam|done|complet|clos|lock/i;
/** An id may equal a record's number or position by chance. Of the keys that it fits, this many must go on fitting. */
const MOST_IDS = 3;
/** Any of these may be the record's own. Another key names a record that it refers to, or counts something. */
const OWN_ID = /(id|pk|key|number|no|index|slug|name)$/i;

/**
 * Makes the route read the record first: it must exist, be the only one of its name, and have the id that was given.
 */
export function requireRecord(
  { recipe, runs, sources, needs }: Evidence,
  exchanges: NonNullable<Source['exchange']>[],
  write?: RequestTemplate,
): void {
  if (recordRowsOf(recipe).length > 0) {
    const listing = [...needs.reads.keys()].find(({ row }) => row) ?? exchanges.findLast(({ row }) => row);
    if (!listing) throw new Hopeless('no answer lists the row that it names');
    needs.read(listing);
  }
  if (!write) return;
  const given = recordVariablesOf(recipe)
    .map((param) => ({ param, values: both(runs, ({ args }) => args[param]) }))
    .filter(({ values }) => !isSame(...values));
  for (const { param, values } of given) {
    const fitting = sources.filter((source) => source.isOfRecord && isSame(source.values, values));
    if (fitting.length === 0) throw new Hopeless('no answer shows that its record exists');
    // A part of an address repeats the number by which the page was asked for, and says less than a key that is named for an id.
    const ids = fitting.toSorted((one, other) => Number(/id$/i.test(other.name)) - Number(/id$/i.test(one.name)));
    const meant = ids.filter((source, index) => index === 0 || mayBeMeant(source, param, write));
    for (const source of [...new Map(meant.map((each) => [each.name, each])).values()].slice(0, MOST_IDS))
      needs.hold(source, { param });
  }
}

/**
 * Whether a field that equals the given id may be what the write means. Record 1 often has author 1, but a write with
 * one place for an id and no word for the author does not mean the author.
 */
function mayBeMeant({ name }: Source, param: string, { entries }: RequestTemplate): boolean {
  const places = entries.flatMap(({ parts }) => parts.filter((part) => isPartOf(part, param)));
  const said = JSON.stringify(entries.map(({ at, parts }) => [at, at[0] === 'path' && parts])).toLowerCase();
  return OWN_ID.test(name) || places.length !== 1 || wordsOf(name).some((word) => said.includes(word));
}

/**
 * A value that was fixed in both runs may have been each record's own, and one that was left out may have been empty in
 * both. So the route is taken only for a record that is the same in all that could be meant.
 */
export function guardRecord({ recipe, sources, needs }: Evidence, write: RequestTemplate, constants: unknown[]): void {
  const own = sources.filter(({ isOfRecord }) => isOfRecord);
  const detail = own.filter(({ exchange }) => !exchange?.row);
  const record = detail.length > 0 ? detail : own;
  const copies = write.entries.filter(
    ({ at, parts }) => at[0] === 'body' && parts.some((part) => typeof part === 'object' && 'found' in part),
  );
  const isWhole = recipe.intent.effect !== 'delete' && (write.method === 'PUT' || copies.length > 1);
  if (isWhole && constants.length > 0 && record.every(({ exchange }) => exchange?.seen[0].isPage))
    throw new Hopeless('it sends values that may be the record’s own');
  const hasLists = write.entries.some(
    ({ at }) => at[0] === 'body' && write.format === 'json' && at.some((key) => typeof key === 'number'),
  );
  const isInList = ({ spot }: Source): boolean =>
    spot !== undefined && 'path' in spot && spot.path.some((key) => typeof key === 'number');
  const isTelling = ({ name, values: [value] }: Source): boolean =>
    constants.some((constant) => agrees(constant, value)) ||
    (isWhole && (isEmpty(value) || (name === 'length' && hasLists))) ||
    (recipe.intent.effect === 'act' && STATE_KEY.test(name));
  const isCopied = ({ name }: Source): boolean => copies.some(({ at }) => at.at(-1) === name);
  for (const source of record.filter((each) => hasLists || !isInList(each))) {
    const [value] = source.values;
    if (agrees(...source.values) && (!isHolder(value) || isEmpty(value)) && isTelling(source) && !isCopied(source))
      needs.hold(source, { fixed: (value ?? null) as Plain });
  }
}
