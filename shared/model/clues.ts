import { actionOf } from '../language/actions.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import { queryOf, routeOf } from '../recipe/address.ts';
import type { Place, Trace } from '../trace/trace.ts';
import { fetchedRecord } from './join.ts';
import { asKind, CLUE_WEIGHTS, type Clue, nounWords, plural } from './nouns.ts';
import { listedAt, viewAt } from './places.ts';
import { isBelowRecord, recordVariable, routeFor, wordsBelow } from './routes.ts';
import type { Listed, Site } from './site.ts';

/** Gathers the texts that may name the type of a page's records. `chooseNoun` picks among them. */

/**
 * A form's page inherits the clues of the list above it at this share of their weight, since that list may also offer
 * to make other things.
 */
const INHERITED_BY_FORM = 0.5;
/** After a page's first two, buttons that make something belong to its layout and name none of its records. */
const MOST_CREATORS = 2;
const KIND_KEY = /(^|_)(type|kind|taxonomy|model|entity|collection|table)$/i;

/** The clues for the rows that match a selector, on the page where a trace starts. */
export function cluesOfRows(site: Site, trace: Trace, selector: string, hint: string = ''): Clue[] {
  const known = listedAt(site, trace, selector);
  return known?.clues ?? [...cluesOfPage(site, trace.place), { text: hint, weight: CLUE_WEIGHTS.markup, loose: true }];
}

/** The clues of a page's primary list, or else those of the page. */
export function cluesOfPage(site: Site, place: Place): Clue[] {
  return (
    site.lists.find(({ primary, trace }) => primary && trace.place.url === place.url)?.clues ?? cluesAt(site, place)
  );
}

/** What a page's records are called: by its traffic, its address, its words, and the list that leads to it. */
export function cluesAt(site: Site, place: Place): Clue[] {
  const { app, routes } = site;
  const { scan, opened = [], place: { via } = place } = viewAt(site, place) ?? {};
  const { words, variables } = routeFor(routes, place.url);
  const record = recordVariable(routes, place.url);
  // An app's single entry script is named for the app, and not for its records.
  const isEntryScript = (word: string): boolean =>
    new URL(app.url).pathname.endsWith(`/${word}.php`) && place.url.includes('?');
  const own = words.slice(app.basePath.split('/').length - 2).filter((word) => !actionOf(word) && !isEntryScript(word));
  // A record's page may be named for what it does to it, below the folder of its kind: `/Ticket/Display?id=7`.
  const last = (record ? own.findLast((word) => nounWords(word).length > 0) : own.at(-1)) ?? '';
  const fetched = record && fetchedRecord(record.value, opened);
  const collection = words.find((word) => record?.noun && word === plural(record.noun)) ?? asKind(record?.noun ?? '');
  const clues: Clue[] = [
    ...(fetched ? [fetched] : []),
    ...inherited(site, place, via),
    ...(record ? kindsIn(queryOf(place.url)) : []),
    nounWords(collection).length > 0
      ? { text: collection, weight: CLUE_WEIGHTS.beforeId }
      : {
          text: last,
          weight: place.url === app.url && plural(last) !== last ? CLUE_WEIGHTS.appFolder : CLUE_WEIGHTS.address,
        },
  ];
  // The heading of a record, or of a place, is its name and not its kind.
  const unlessName = (text: string = ''): string =>
    place.record || variables.some(({ value }) => text.includes(value)) ? '' : text;
  const isOfRecord = place.record && (own.length > 0 || record?.noun);
  const creators = isOfRecord
    ? []
    : (scan?.creators ?? []).filter(
        (label) => !site.rowNames.has(label) && (place.weight === 1 || !site.commonCreators.has(label)),
      );
  const said: Clue[] = [
    { text: unlessName(scan?.heading), weight: CLUE_WEIGHTS.heading },
    { text: unlessName(via), weight: CLUE_WEIGHTS.link },
    { text: unlessName(scan?.title.replace(app.displayName, '')), weight: CLUE_WEIGHTS.title },
    ...creators.slice(0, MOST_CREATORS).map((text) => ({ text, weight: CLUE_WEIGHTS.createLabel / creators.length })),
  ];
  return [...clues, ...said.map((clue) => ({ ...clue, worded: true }))];
}

/** What a page below a record's own calls the records that it lists. */
export function cluesBelow(site: Site, place: Place): Clue[] | undefined {
  const route = routeFor(site.routes, place.url);
  if (!isBelowRecord(route)) return undefined;
  const { scan, place: { via } = place } = viewAt(site, place) ?? {};
  const unlessName = (text: string = ''): string => (place.record && text.includes(place.record) ? '' : text);
  return [
    { text: wordsBelow(route).at(-1) ?? '', weight: CLUE_WEIGHTS.address },
    { text: unlessName(scan?.heading), weight: CLUE_WEIGHTS.heading, worded: true },
    { text: unlessName(via), weight: CLUE_WEIGHTS.link, worded: true },
  ];
}

/** The type that the query of a row's own page names. It weighs as much as the list's own address. */
export function kindOpened({ views }: Site, { list, rows }: ScannedList): Clue[] {
  const opened = views.find(({ place }) => place.record && rows.some((row) => row[list.key] === place.record));
  return opened ? kindsIn(queryOf(opened.place.url)).map((clue) => ({ ...clue, weight: CLUE_WEIGHTS.address })) : [];
}

/** What an address's query, or a request's body, says that it is about. */
export function kindsIn(pairs: Iterable<[string, unknown]>): Clue[] {
  return [...pairs]
    .filter(([key]) => KIND_KEY.test(key))
    .slice(0, 1)
    .map(([, text]) => ({ text: String(text).replaceAll('_', ' '), weight: CLUE_WEIGHTS.kindInQuery }));
}

/** A record's page is about what the list that names it holds. A form's page is often about the list above it. */
function inherited({ lists }: Site, { url, record }: Place, via: string): Clue[] {
  const elsewhere = lists.filter(({ trace }) => trace.place.url !== url);
  const leadsHere = ({ list, rows }: Listed): boolean =>
    rows.some((row) => row[list.key] === record || row.url === url);
  if (record) return elsewhere.find(leadsHere)?.clues ?? [];
  const isAbove = ({ trace, primary }: Listed): boolean =>
    primary && routeOf(url).replace(/[^/]*\/?$/, '') === routeOf(trace.place.url).replace(/\/?$/, '/');
  const above = /^(create|edit)$/.test(actionOf(via) ?? '') ? elsewhere.find(isAbove) : undefined;
  return (above?.clues ?? []).map((clue) => ({ ...clue, weight: clue.weight * INHERITED_BY_FORM }));
}
