import { isEmpty, isHolder, isSame } from '../direct/data.ts';
import { snakeCase } from '../language/words.ts';
import type { Part } from '../recipe/direct-route.ts';
import { wordsOf } from '../requests/words.ts';
import type { Needs } from './needs.ts';
import { both, type Pair } from './observe.ts';
import { isToken, type Source } from './sources.ts';

/** Spells one value of a request by its sources. */

export type Side = 0 | 1;

/** A value under its name, in the runs that count. */
export interface Sought {
  name: string;
  values: Pair<unknown>;
  sides: Side[];
}

/** Beside the source that is taken, this many that fit as well must go on agreeing with it. */
const MOST_ALIKE = 3;
/** A shorter text turns up inside others by chance. */
const SHORTEST_INSIDE = 3;
/** A time in a request stands for "now" if it is this close to the present in both runs. */
const RECENT_MS = 10 * 60_000;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const CLOCKS: [Extract<Part, { fresh: string }>['fresh'], RegExp, (text: string) => number][] = [
  ['time', /\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z/, Date.parse],
  ['milliseconds', /(?<!\d)\d{13}(?!\d)/, Number],
  ['seconds', /(?<!\d)\d{10}(?!\d)/, (text) => Number(text) * 1000],
];

export function isSameName(one: string, other: string): boolean {
  const [first, second] = [one, other].map((name) => wordsOf(name).join('_') || snakeCase(name));
  return first !== '' && first === second;
}

function isParameter({ part }: Source): boolean {
  return part !== undefined && 'param' in part;
}

/**
 * Whether a match with this source means anything. It must be a token, or differ between the runs. With one run alone,
 * it must be a token or a parameter.
 */
function isTelling(source: Source, { sides }: Sought): boolean {
  return isToken(source) || (sides.length === 1 ? isParameter(source) : !isSame(...source.values));
}

function clocksIn({ values, sides }: Sought): Source[] {
  return CLOCKS.flatMap(([fresh, pattern, timeOf]) => {
    const found = both(values, (value) => pattern.exec(String(value))?.[0]);
    const isNow = sides.every((side) => Math.abs(timeOf(found[side] ?? '') - Date.now()) < RECENT_MS);
    return isNow ? [{ name: fresh, part: { fresh }, values: found }] : [];
  });
}

/** The source that is the whole value. */
export function wholeSource(sought: Sought, sources: Source[], needs: Needs): Source | undefined {
  const { name, values, sides } = sought;
  // Anything may happen to be true in one run and false in the other.
  const isCommon = sides.some(
    (side) => isEmpty(values[side]) || typeof values[side] === 'boolean' || isHolder(values[side]),
  );
  const rankOf = (source: Source): number =>
    [
      isParameter(source),
      source.part !== undefined && isToken(source),
      isSameName(source.name, name),
      /^(id|pk|uu?id)$/i.test(source.name),
      true,
    ].indexOf(true);
  const [best, ...others] = sources
    .filter((source) => isTelling(source, sought) && sides.every((side) => isSame(source.values[side], values[side])))
    .filter((source) => !isCommon || isSameName(source.name, name))
    .sort((one, other) => rankOf(one) - rankOf(other) || Number(other.isOfRecord ?? 0) - Number(one.isOfRecord ?? 0));
  if (best && !isParameter(best) && !isToken(best) && !isSameName(best.name, name)) {
    const alike = others.filter((other) => other.exchange === best.exchange && other.name !== best.name);
    for (const other of alike.slice(0, MOST_ALIKE)) needs.hold(other, needs.use(best));
  }
  return best ?? clocksIn(sought).find((clock) => sides.every((side) => isSame(clock.values[side], values[side])));
}

export function isNewId({ values }: Sought): boolean {
  return !isSame(...values) && values.every((value) => typeof value === 'string' && UUID.test(value));
}

/** A text as fixed pieces and the sources between them, or undefined where the pieces differ from run to run. */
export function piecesOf(sought: Sought, sources: Source[]): (string | Source)[] | undefined {
  const { sides } = sought;
  const [lead = 0] = sides;
  const textOf = (source: Source, side: Side): string =>
    isHolder(source.values[side]) ? '' : String(source.values[side] ?? '');
  const isSought = (text: string): boolean => text.length >= SHORTEST_INSIDE || /^\d+$/.test(text);
  const usable = [...sources.filter((source) => isTelling(source, sought)), ...clocksIn(sought)]
    .filter((source) => sides.every((side) => isSought(textOf(source, side))))
    .sort(
      (one, other) =>
        Number(isParameter(other)) - Number(isParameter(one)) || textOf(other, lead).length - textOf(one, lead).length,
    );
  const split = (texts: Pair<string>): (string | Source)[] | undefined => {
    for (const source of usable) {
      const places = both(texts, (text, side) => placeOf(textOf(source, side), text));
      if (sides.some((side) => places[side] < 0)) continue;
      const before = split(both(texts, (text, side) => text.slice(0, places[side])));
      const after =
        before && split(both(texts, (text, side) => text.slice(places[side] + textOf(source, side).length)));
      return before && after && [...before, source, ...after];
    }
    return sides.every((side) => texts[side] === texts[lead]) ? [texts[lead]].filter(Boolean) : undefined;
  };
  return split(both(sought.values, (value) => String(value ?? '')));
}

/** A number counts only where it is not a part of a longer one. */
function placeOf(piece: string, text: string): number {
  return /^\d+$/.test(piece) ? text.search(new RegExp(`(?<!\\d)${piece}(?!\\d)`)) : text.indexOf(piece);
}
