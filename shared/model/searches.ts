import { escapePattern } from '../language/words.ts';
import { queryOf } from '../recipe/address.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { inputOf, type Place, type Trace } from '../trace/trace.ts';
import { isFeed } from './list-evidence.ts';
import { CLUE_WEIGHTS, nounOf } from './nouns.ts';
import type { Operation } from './operation.ts';
import { viewAt } from './places.ts';
import { addressOf, type Plan, planOf } from './plan.ts';
import { type Beside, clearing, reading, readOf, step, withQuery } from './reads.ts';
import { type Listed, listed, type Site } from './site.ts';

/** The share of its page's weight that a search keeps. It is less than a list's, since people list before they search. */
const SEARCH_WORTH = 0.93;
/** A search's replay must find up to this many of its rows again. If there were fewer, it must find no others. */
export const EXPECTED_ROWS = 10;

export function isSearch({ steps, source }: Trace): boolean {
  return source === 'explored' && steps.some((each) => inputOf(each) === 'query');
}

export function searchOf(site: Site, trace: Trace, beside: Beside): Operation[] {
  const { lists: [scanned] = [], rows: found = [], movedTo, isRemembered } = trace.steps.at(-1)?.after ?? {};
  const { place } = trace;
  if (!scanned || isTrail(scanned.rows, place)) return [];
  const [main] = viewAt(site, place)?.scan?.lists ?? [];
  const results = listed(site, trace, scanned, !main || main.count === 1 || main.list.rows === scanned.list.rows);
  if (isFeed(results)) return [];
  const { label, placeholder } = trace.steps.find((each) => inputOf(each) === 'query')?.field ?? {};
  const type = nounOf([...results.clues, { text: label || placeholder || '', weight: CLUE_WEIGHTS.caption }]);
  const typed = planOf(site, trace);
  // The address does the search where it holds the query. The replay shows whether that gives the same rows.
  const key = movedTo && [...queryOf(movedTo)].find(([, value]) => value === trace.values.query)?.[0];
  const address = key && movedTo ? searchAddress(site, place, movedTo, key) : undefined;
  const plan: Plan = address
    ? {
        ...typed,
        view: withQuery(address.view, key as string, 'query'),
        steps: [],
        properties: { query: typed.properties.query ?? { type: 'string' }, ...address.properties },
        required: ['query', ...address.required],
        values: { query: trace.values.query, ...address.values },
      }
    : // The rows that a page first loads would pass for the answer to a query typed before they came.
      { ...typed, steps: [step({ do: 'wait_for' }), ...typed.steps] };
  const read = reading(site, plan, results, beside);
  const operation = readOf(
    site,
    // The person's own list must not stay narrowed.
    isRemembered ? { ...read, steps: [...read.steps, ...clearing(trace), step({ do: 'wait_for' })] } : read,
    'search',
    type,
    !address && trace.steps.find(inputOf)?.field?.name,
  );
  const likeness = `search ${results.join?.clue?.text} ${scanned.list.rows} ${found}`;
  return [
    {
      ...operation,
      worth: place.weight * SEARCH_WORTH,
      join: results.join,
      expects: found.slice(0, EXPECTED_ROWS),
      likeness,
    },
  ];
}

/** Whether the rows are only breadcrumbs. Where a search finds nothing, those may be all that shows the word. */
function isTrail(rows: Listed['rows'], place: Place): boolean {
  const isAbove = (url: unknown): boolean =>
    typeof url === 'string' && place.url.startsWith(`${url.replace(/\/$/, '')}/`);
  return rows.length > 1 && rows.every(({ url }) => isAbove(url));
}

/**
 * The view that a search leads to, without its query. A record that the search form adds to the address is fixed, and
 * is no parameter.
 */
function searchAddress(site: Site, place: Place, movedTo: string, key: string): ReturnType<typeof addressOf> {
  const url = movedTo.replace(new RegExp(`(?<=[?&])${escapePattern(encodeURIComponent(key))}=[^&#]*&?`), '');
  const address = addressOf(site, { ...place, url });
  const own = variablesOf(addressOf(site, place).view);
  const added = address.required.filter((name) => !own.includes(name));
  const isKept = ([name]: [string, unknown]): boolean => !added.includes(name);
  return {
    view: added.reduce(
      (view, name) => view.replace(`{${name}}`, () => encodeURIComponent(String(address.values[name]))),
      address.view,
    ),
    properties: Object.fromEntries(Object.entries(address.properties).filter(isKept)),
    required: address.required.filter((name) => own.includes(name)),
    values: address.values,
  };
}
