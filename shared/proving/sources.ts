import { dataIn } from '../direct/answer-data.ts';
import { isHolder, isSame, nameAt, nodesOf, valueAt } from '../direct/data.ts';
import type { LightTab } from '../direct/light-tab.ts';
import { ESCAPES } from '../direct/parts.ts';
import { namedRow } from '../direct/passage.ts';
import { tidy } from '../language/words.ts';
import type { Part, Path, Spot } from '../recipe/direct-route.ts';
import { MARKER } from '../recipe/marker.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { recordRowsOf, recordVariablesOf } from '../recipe/records.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { parameterOf } from '../recipe/walk.ts';
import { readRequest } from '../requests/bodies.ts';
import { parseJson } from '../requests/words.ts';
import { namesSecret, TOKEN_SHAPED } from '../trace/secrets.ts';
import { both, type Observation, type Pair, type Seen } from './observe.ts';

/** Wherever the values in a tool's requests may have come from, with what each held in two runs. */

/** One read, as both runs made it. */
export interface Exchange {
  seen: Pair<Seen>;
  /** Its place among the first run's reads. */
  order: number;
  /** It lists the row that the tool names. */
  row?: { records?: Path; key?: Path };
}

export interface Source {
  values: Pair<unknown>;
  /** The name of its key, parameter or attribute. */
  name: string;
  /** What stands for it, unless it is at a spot of an answer. */
  part?: Exclude<Part, string>;
  exchange?: Exchange;
  spot?: Spot;
  /** It tells of the record that the tool acts on. */
  isOfRecord?: boolean;
}

const SHORTEST_TOKEN = 6;
/** Outside the named row, a value is taken from the head of a list at most. */
const MEMBERS = 3;
const MOST_NODES = 2000;

export function isToken({ name, values: [value], part }: Source): boolean {
  if (typeof value !== 'string' || value.length < SHORTEST_TOKEN || (part && 'param' in part)) return false;
  return namesSecret(name) || TOKEN_SHAPED.test(value);
}

export function isOnRecord(recipe: Recipe): boolean {
  return recordRowsOf(recipe).length + recordVariablesOf(recipe).length > 0;
}

export function typedParameters({ steps }: Recipe): string[] {
  return steps.flatMap(
    (step) => ((step.do === 'fill' || step.do === 'answer_dialog') && parameterOf(step.value)) || [],
  );
}

/** The parameters whose values reach the page as they are. Any other picks among things that the page offers. */
export function verbatimParameters(recipe: Recipe): string[] {
  return [...typedParameters(recipe), ...variablesOf(recipe.view.url), ...recordRowsOf(recipe).map(({ name }) => name)];
}

export function leavesIn(data: unknown): [Path, unknown][] {
  return nodesOf(data).filter(([, value]) => !isHolder(value));
}

/** How many values two requests share, or -1 where they are not of one kind. */
export function likeness(one: Seen, other: Seen): number {
  const kindOf = (seen: Seen): string =>
    JSON.stringify([
      seen.method,
      new URL(seen.url).origin,
      seen.isPage,
      seen.message.path.length,
      readRequest(seen).operation,
    ]);
  const differing = one.message.path.filter((segment, index) => segment !== other.message.path[index]);
  if (kindOf(one) !== kindOf(other) || differing.length > Math.max(1, one.message.path.length / 2)) return -1;
  const scoreOf = ([path, value]: [Path, unknown]): number => {
    const theirs = valueAt(other.message, path);
    return (path[0] === 'path' ? 10 : 1) * (Number(theirs !== undefined) + Number(theirs === value));
  };
  const own = leavesIn(one.message);
  // Of two that share as much, the one that asks for nothing more is the same request.
  const isNoLonger = leavesIn(other.message).length <= own.length;
  return own.reduce((sum, leaf) => sum + scoreOf(leaf), isNoLonger ? 0.5 : 0);
}

/** Pairs each read with the most alike of the other run. Of one that was made several times, the last counts. */
export function exchangesOf([first, second]: Pair<Seen[]>): Exchange[] {
  const closest = (one: Seen, others: Seen[]): Seen | undefined =>
    others
      .filter((other) => likeness(one, other) >= 0)
      .sort((left, right) => likeness(one, left) - likeness(one, right))
      .at(-1);
  return first.flatMap((one, order): Exchange[] => {
    const other = closest(one, second);
    return other && closest(other, first) === one ? [{ seen: [one, other], order }] : [];
  });
}

export async function sourcesOf(
  light: LightTab,
  recipe: Recipe,
  runs: Pair<Observation>,
  exchanges: Exchange[],
): Promise<Source[]> {
  const answered: Source[][] = [];
  for (const exchange of exchanges)
    answered.push(
      exchange.seen[0].isPage ? await pageSources(light, recipe, runs, exchange) : dataSources(recipe, runs, exchange),
    );
  const naming = answered.filter(
    ([first]) => first?.exchange && isOnRecord(recipe) && !first.exchange.row && namesRecord(first.exchange),
  );
  // A record's page asks for much that hangs on the record. The fullest answer with an id of its own is the record itself.
  const [data = []] = naming
    .filter((each) => each.some(isOwnId))
    .sort((one, other) => differences(other) - differences(one));
  const page = naming.findLast(([first]) => first?.exchange?.seen[0].navigation) ?? [];
  for (const source of data.length > 0 ? data : page) source.isOfRecord = true;
  return [...parameterSources(recipe, runs), ...keptSources(runs), ...answered.flat()];
}

function isOwnId({ name, values, spot }: Source): boolean {
  const isOutsideLists = spot && 'path' in spot && spot.path.every((key) => typeof key === 'string');
  return Boolean(isOutsideLists) && /^_?(id|pk|uu?id|key|number|slug|name)$/i.test(name) && !isSame(...values);
}

function differences(sources: Source[]): number {
  return sources.filter(({ values }) => !isSame(...values)).length;
}

function namesRecord({ seen: [one, other] }: Exchange): boolean {
  const differing = leavesIn(one.message).filter(
    ([path, value]) => path[0] !== 'header' && value !== valueAt(other.message, path) && !/\d{13}/.test(String(value)),
  );
  return differing.length > 0 && !MARKER.test(one.url + one.body);
}

function parameterSources(recipe: Recipe, runs: Pair<Observation>): Source[] {
  return [...new Set(verbatimParameters(recipe))].flatMap((param) => {
    const values = both(runs, ({ args }) => args[param]);
    const escaped = (['html', 'json', 'slug'] as const).map((how) => ({
      name: param,
      part: { param, escape: how },
      values: both(values, (value) => (typeof value === 'string' ? ESCAPES[how](value) : value)),
    }));
    return [{ name: param, part: { param }, values }, ...escaped.filter((each) => !isSame(each.values, values))];
  });
}

function keptSources(runs: Pair<Observation>): Source[] {
  return Object.entries(runs[0].kept).flatMap(([where, entries]) =>
    entries.flatMap(([name]) => {
      const kept = where as keyof Observation['kept'];
      const values = both(runs, (run) => run.kept[kept].find(([key]) => key === name)?.[1]);
      const data = both(values, (value) => parseJson(value ?? ''));
      const inner = data[0] === undefined ? [] : leavesIn(data[0]).slice(0, MOST_NODES);
      return [
        { name, part: { kept, name }, values },
        ...inner.map(([path]) => ({
          name: nameAt(path) || name,
          part: { kept, name, path },
          values: both(data, (each) => valueAt(each, path)),
        })),
      ];
    }),
  );
}

function dataSources(recipe: Recipe, runs: Pair<Observation>, exchange: Exchange): Source[] {
  const data = both(exchange.seen, ({ answer }) => dataIn(answer));
  const named = both(runs, ({ args }) => namedRow({ recipe, args })?.key);
  const row = namesRecord(exchange) ? undefined : rowIn(data, named);
  const within = (holders: Pair<unknown>, members: number, inRow?: true): Source[] =>
    nodesOf(holders[0], members)
      .slice(1, MOST_NODES)
      .flatMap(([path, value]) => (Array.isArray(value) ? [path, [...path, 'length']] : [path]))
      .map((path) => ({
        name: nameAt(path),
        values: both(holders, (holder) => valueAt(holder, path)),
        exchange,
        spot: { ...(inRow && { inRow }), path },
        isOfRecord: inRow,
      }));
  if (!row) return within(data, MEMBERS);
  exchange.row = { records: row.records, key: row.key };
  return [...within(row.members, MEMBERS, true), ...within(data, 0)];
}

/** The array in which each run's key names just one member, and the place of that name in it. */
function rowIn(
  data: Pair<unknown>,
  named: Pair<string | undefined>,
): { records: Path; key: Path; members: Pair<unknown> } | undefined {
  const having = (side: 0 | 1, records: Path, key: Path): unknown[] =>
    [valueAt(data[side], records)].flat().filter((member) => tidy(String(valueAt(member, key))) === named[side]);
  for (const [records, list] of nodesOf(data[0], 0)) {
    const keys = Array.isArray(list)
      ? list.flatMap(leavesIn).filter(([, value]) => tidy(String(value)) === named[0])
      : [];
    for (const [key] of keys) {
      const members = both([0, 1] as Pair<0 | 1>, (side) => having(side, records, key));
      if (members.every(({ length }) => length === 1))
        return { records, key, members: both(members, ([member]) => member) };
    }
  }
  return undefined;
}

async function pageSources(
  light: LightTab,
  recipe: Recipe,
  runs: Pair<Observation>,
  exchange: Exchange,
): Promise<Source[]> {
  const [one, other] = exchange.seen;
  const rows = both(runs, ({ args }) => (namesRecord(exchange) ? undefined : namedRow({ recipe, args })));
  await light.show(one.url, one.answer);
  const spots = await light.page.allSpots(rows[0]);
  if (rows[0] && (await light.page.hasRow(rows[0]))) exchange.row = {};
  await light.show(other.url, other.answer);
  const others = await light.page.valuesAt(
    spots.map(([spot]) => spot),
    rows[1],
  );
  return spots.map(([spot, value], index) => ({
    name: nameOfSpot(spot),
    values: [value, others[index] ?? undefined],
    exchange,
    spot,
    isOfRecord: 'inRow' in spot && spot.inRow,
  }));
}

function nameOfSpot(spot: Spot): string {
  if (!('selector' in spot)) return 'script' in spot ? spot.script : nameAt(spot.path);
  if (typeof spot.part === 'string') return spot.part;
  return /\[name="(.*)"\]$/.exec(spot.selector)?.[1]?.replaceAll('\\', '') ?? spot.attribute.replace(/^data-/, '');
}
