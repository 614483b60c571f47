import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import { isIdentifier } from '../model/routes.ts';
import { queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { recordVariablesOf } from '../recipe/records.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { isIdKey } from '../requests/keys.ts';
import type { Exchange } from '../trace/trace.ts';
import { type Act, givenValue } from './act.ts';

/** Finds the parts of an address that name a record, where its spelling does not show that. It is pure. */

/** A segment's index or a query key. */
type Part = number | string;

export interface Naming {
  part: Part;
  /** What kind of thing it names. */
  noun?: string;
  /** The value that another record has there. */
  other?: string;
  /** The tool that takes it. */
  recipe?: Recipe;
}

export interface Evidence {
  /** The app's tools and drafts. */
  known: Recipe[];
  /** The addresses of the same page for other records. */
  others: string[];
  acts: Act[];
  /** What the page sent as it opened. */
  opened: Exchange[];
}

export function partOf(address: string, part: Part): string | undefined {
  return typeof part === 'number' ? segmentsOf(address)[part] : (queryOf(address).get(part) ?? undefined);
}

/** The surest first. */
export function namingsOf(url: string, { known, others, acts, opened }: Evidence): Naming[] {
  const isPlainView =
    queryOf(url).size === 0 &&
    known.some(({ view, intent }) => view.url === routeOf(url) && /^(list|search|create)$/.test(intent.effect));
  const places = placesIn(url, known);
  const confirmed = acts.flatMap((act) =>
    confirmsName(act, acts, url) ? segmentsOf(url).indexOf(String(givenValue(act))) : [],
  );
  return [
    ...(isPlainView
      ? []
      : known.flatMap((recipe) => namingBy(recipe, url)).filter(({ part }) => !isCollection(url, part, known))),
    ...namingAmong(others, url),
    ...confirmed.map((part) => places.find((place) => place.part === part) ?? { part }),
    ...(isPlainView ? [] : namingAsId(opened, url).filter(({ part }) => !places.some((place) => place.part === part))),
  ];
}

/** Whether the act types the record's name to confirm, as apps ask before something dangerous. */
export function confirmsName(act: Act, acts: Act[], url: string): boolean {
  const text = String(givenValue(act));
  return (
    /^(fill|answer_dialog)$/.test(act.step.do) &&
    /\p{L}/u.test(text) &&
    !actionOf(text) &&
    segmentsOf(url).includes(text) &&
    acts.some(({ danger, seen }) => danger || actionOf(seen?.control.label ?? '') === 'delete')
  );
}

/**
 * The names at the head of the address, where a known view has variables there. The address must go on by the same word
 * as that view, or lie in the same outer place, as another project of one owner does.
 */
export function placesIn(url: string, known: Recipe[]): Naming[] {
  for (const { view, parameters } of known) {
    const segments = segmentsOf(new URL(url).origin + view.url);
    const variables = segments.map((segment) => variablesOf(segment)[0]);
    const end = variables.findIndex((name, index) => !name && variables[index - 1]);
    const fits = (segment: string, index: number): boolean =>
      Boolean(variables[index]) || segment === partOf(url, index);
    if (end < 0 || partOf(url, end) === undefined || !segments.slice(0, end).every(fits)) continue;
    const places = variables.slice(0, end).flatMap((noun, part) => {
      const usual = parameters.properties[noun ?? '']?.default;
      return usual === undefined ? [] : { part, noun, ...(usual !== partOf(url, part) && { other: String(usual) }) };
    });
    const isNeighbour = places.length > 1 && !places.slice(0, -1).some(({ other }) => other);
    if (places.length > 0 && (isNeighbour || segments[end] === partOf(url, end))) return places;
  }
  return [];
}

/** The part of the address where a known tool's view has its record. */
function namingBy(recipe: Recipe, url: string): Naming[] {
  const name = recordVariablesOf(recipe).at(-1);
  const template = new URL(url).origin + recipe.view.url;
  const segments = segmentsOf(template);
  const [key] = [...queryOf(template)].find(([, value]) => value === `{${name}}`) ?? [];
  const part = key ?? segments.indexOf(`{${name}}`);
  const [value, other] = [partOf(url, part), recipe.sample?.[name ?? '']];
  const leadsThere = (key ? segments : segments.slice(0, Number(part))).every(
    (segment, index) => segment === partOf(url, index) || variablesOf(segment).length > 0,
  );
  if (!name || !value || !leadsThere || (key && segments.length !== segmentsOf(url).length)) return [];
  // `/issues/new` is no issue.
  const isAlike = isIdentifier(value) || (!actionOf(value) && other !== undefined && !isIdentifier(String(other)));
  return isAlike ? [{ part, recipe, ...(other !== undefined && other !== value && { other: String(other) }) }] : [];
}

/** Whether a known view spells out the address up to this segment, and has a record right below it. */
function isCollection(url: string, part: Part, known: Recipe[]): boolean {
  if (typeof part === 'string') return false;
  const head = segmentsOf(url).slice(0, part + 1);
  return known.some(({ view }) => {
    const segments = segmentsOf(new URL(url).origin + view.url);
    return (
      head.every((segment, index) => segment === segments[index]) && variablesOf(segments[part + 1] ?? '').length > 0
    );
  });
}

/** The one part in which the addresses of other records differ from this one. */
function namingAmong(others: string[], url: string): Naming[] {
  const parts: Part[] = [...segmentsOf(url).keys(), ...queryOf(url).keys()];
  return others.flatMap((other) => {
    const [part, ...more] = parts.filter((each) => ![undefined, partOf(url, each)].includes(partOf(other, each)));
    const isAlike = segmentsOf(other).length === segmentsOf(url).length || isIdentifier(partOf(url, part ?? -1) ?? '');
    return part === undefined || more.length > 0 || !isAlike ? [] : { part, other: partOf(other, part) };
  });
}

/** These ids are of a part of the app, and of no record in it. */
const FURNITURE = /^(app|client|component|form|menu|module|nav|page|panel|route|screen|section|tab|view)$/;

/** A segment that the page sends as the id of something, such as `boardId`. */
function namingAsId(opened: Exchange[], url: string): Naming[] {
  return opened
    .flatMap(({ sent }) => Object.entries(sent))
    .flatMap(([path, value]) => {
      const key = path.replace(/.*\./, '');
      const [noun, part] = [wordsOf(key).at(-2), segmentsOf(url).indexOf(String(value))];
      const isName = part > 0 && !isIdentifier(String(value));
      return isName && isIdKey(key) && noun && !FURNITURE.test(noun) ? { part, noun } : [];
    });
}
