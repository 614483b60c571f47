import { actionOf } from '../language/actions.ts';
import type { Row } from '../page/rows.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import { queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import { type App, isInApp } from '../recipe/app.ts';
import { classifyRequest } from '../requests/request-kind.ts';
import { type Exchange, labelsOf, type Place, rowOf, type Scan, type Trace } from '../trace/trace.ts';
import { backgroundOf, changesIn } from './changes.ts';
import { withNamedColumns } from './columns.ts';
import { fetchedRecord, type Join, joinRows } from './join.ts';
import { asKind, CLUE_WEIGHTS, type Clue, nounWords, plural } from './nouns.ts';
import {
  isBelowRecord,
  isFileName,
  newRoutes,
  noteScan,
  type Routes,
  recordVariable,
  routeFor,
  SCRIPT,
  type Variable,
  wordsBelow,
} from './routes.ts';

/** A list of records, as a page or a step showed it. */
export interface Listed extends ScannedList {
  trace: Trace;
  /** The list that its page is for. */
  primary: boolean;
  clues: Clue[];
  join?: Join;
}

/** What traces show of an app as a whole. Each trace is read against it. */
export interface Site {
  app: App;
  routes: Routes;
  /** That of its start page. One that declares none is taken for English. */
  language: string;
  /** The traces that have a scan. */
  views: Trace[];
  lists: Listed[];
  /** What the rows of its lists are called. A record's name says nothing of its kind. */
  rowNames: Set<string>;
  /** Buttons that make something, on page after page. They say nothing of any one of them. */
  commonCreators: Set<string>;
  background: string[];
  /** The traces that changed something, each with its main write. */
  writes: { trace: Trace; write: Exchange }[];
}

/** What a form's page takes from the list above it, which may also offer to make other things. */
const INHERITED_BY_FORM = 0.5;
/** Records open in one script, or in one to view and one to edit. Rows that lead to more are a menu. */
const MOST_RECORD_SCRIPTS = 2;
/** Lists after a page's first two are its furniture, and so are further buttons that make something. */
const MOST_ON_PAGE = { lists: 2, creators: 2 };
/** A list is of files where more than this share of its names look like it. */
const FILE_SHARE = 0.5;
/** What shows on more pages than this belongs to the app's frame. */
const COMMON = { pages: 4, share: 0.5 };
const KIND_KEY = /(^|_)(type|kind|taxonomy|model|entity|collection|table)$/i;

export function siteOf(app: App, traces: Trace[]): Site {
  const routes = newRoutes(app.url);
  for (const { scan, steps } of traces)
    for (const seen of [scan, ...steps.map(({ after }) => after && { namedLinks: after.namedLinks })])
      noteScan(routes, app, seen ?? {});
  const views = traces.filter(({ scan }) => scan);
  const scanned = views.flatMap(({ scan }) => scan?.lists ?? []).filter((list) => !isMenu({ app, routes }, list));
  const background = backgroundOf(traces);
  const writes = traces.flatMap((trace) =>
    changesIn(trace, background)
      .slice(-1)
      .map(({ write }) => ({ trace, write })),
  );
  const site: Site = {
    app,
    routes,
    language: views[0]?.scan?.language || 'en',
    views,
    lists: [],
    rowNames: new Set(scanned.flatMap(({ list, rows }) => rows.map((row) => String(row[list.key])))),
    commonCreators: commonCreatorsIn(views),
    background,
    writes,
  };
  for (const trace of traces)
    site.lists.push(...(trace.scan ? listsOnPage(site, trace, trace.scan) : listRevealed(site, trace)));
  return site;
}

function commonCreatorsIn(views: Trace[]): Set<string> {
  const labels = views.flatMap(({ scan }) => [...new Set(scan?.creators)]);
  const least = Math.max(COMMON.pages, views.length * COMMON.share);
  return new Set(labels.filter((label) => labels.filter((other) => other === label).length > least));
}

export function viewAt({ views }: Site, { url, frames, setup }: Place): Trace | undefined {
  const here = views.filter(({ place }) => place.url === url);
  return here.find(({ place }) => place.frames?.length === frames?.length && !place.setup === !setup) ?? here[0];
}

/** Rows that lead to different parts of the app, and say nothing else of their own, are its menu. */
export function isMenu({ app, routes }: Pick<Site, 'app' | 'routes'>, { list, rows }: ScannedList): boolean {
  const leadsToView = (url: unknown): boolean =>
    typeof url === 'string' &&
    isInApp(app, url) &&
    classifyRequest({ method: 'GET', url, body: '' }) === 'read' &&
    !routeFor(routes, url).variables.some(({ kind, value }) => kind === 'record' || !routes.start.includes(value));
  const details = list.fields.filter(({ name, read }) => name !== list.key && read !== 'href');
  // A count of what a section holds is no detail of a record.
  const restOf = (row: Row, name: string): string =>
    String(row[name])
      .replace(String(row[list.key]), '')
      .replace(/^\d+ (\p{L}+?)s?$/u, '$1');
  const isBare = details.every(({ name }) => new Set(rows.map((row) => restOf(row, name))).size === 1);
  const paths = rows.map(({ url }) => (typeof url === 'string' ? segmentsOf(url) : []));
  const scripts = new Set(paths.flatMap((segments) => segments.filter((segment) => SCRIPT.test(segment))));
  const isMixed = new Set(paths.map(({ length }) => length)).size > 1 || scripts.size > MOST_RECORD_SCRIPTS;
  const signsOut = (row: Row): boolean => actionOf(String(row[list.key])) === 'logout';
  return (isBare || isMixed) && rows.every((row) => leadsToView(row.url) || signsOut(row));
}

/** A lone row that has a page of its own is a record that happens to be open. */
export function isOpenRecord({ count, sample, list }: ScannedList, { namedLinks }: Pick<Scan, 'namedLinks'>): boolean {
  return (
    count === 1 &&
    !list.fields.some(({ read }) => read === 'href') &&
    namedLinks.some(({ text }) => text === sample?.key)
  );
}

function listsOnPage(site: Site, trace: Trace, scan: Scan): Listed[] {
  const route = routeFor(site.routes, trace.place.url);
  const isRecord = route.variables.at(-1)?.kind === 'record' && !isBelowRecord(route);
  return scan.lists
    .filter((list) => !isMenu(site, list) && !isOpenRecord(list, scan))
    .slice(0, MOST_ON_PAGE.lists)
    .map((list, index) => listed(site, trace, list, index === 0 && (!isRecord || isStartList(trace, list))));
}

/** The person began at a record that holds others, such as a folder or a saved search. */
export function isStartList({ place }: Trace, { rows }: ScannedList): boolean {
  return place.weight === 1 && rows.length > 1 && rows.every(({ url }) => typeof url === 'string');
}

/** A tab may bring a list of its own. Where the page shows none to speak of, that is the list of the app's records. */
function listRevealed(site: Site, trace: Trace): Listed[] {
  const { control, after } = trace.steps.at(-1) ?? {};
  if (!control || control.kind === 'opener' || trace.source !== 'explored' || rowOf(trace) || trace.place.record)
    return [];
  const list = after?.lists?.find((each) => !site.lists.some((known) => known.list.rows === each.list.rows));
  const hasMain = site.lists.some(
    (each) => each.primary && each.trace.place.url === trace.place.url && each.rows.length > 1,
  );
  return list ? [listed(site, trace, list, control.kind === 'tab' && !hasMain)] : [];
}

/** A list with all that may name its records. */
export function listed(site: Site, trace: Trace, scanned: ScannedList, primary: boolean): Listed {
  const { title, hint, rows, list } = scanned;
  const variablesOf = (url: unknown): Variable[] =>
    typeof url === 'string' && isInApp(site.app, url) ? routeFor(site.routes, url).variables : [];
  // What a row's link names, beyond what the page's own address does.
  const here = variablesOf(trace.place.url).map(({ value }) => value);
  const linked = rows
    .map(({ url }) => {
      const named = variablesOf(url).findLast(({ value }) => !here.includes(value));
      return (
        named && (asKind(named.noun) || routeFor(site.routes, String(url)).words.findLast((word) => nounWords(word)[0]))
      );
    })
    .find(Boolean);
  const join = joinRows(scanned, [
    ...trace.steps.flatMap(({ exchanges }) => exchanges),
    ...(viewAt(site, trace.place)?.opened ?? []),
  ]);
  const areFiles =
    rows.filter((row) => /^\S+$/.test(String(row[list.key])) && isFileName(String(row[list.key]))).length >
    rows.length * FILE_SHARE;
  const clues: Clue[] = [
    // What a record holds may be fetched as a part of something else.
    ...(join?.clue && !(primary && cluesBelow(site, trace.place)) ? [join.clue] : []),
    { text: areFiles ? 'file' : '', weight: CLUE_WEIGHTS.ownLabel },
    ...(primary
      ? (cluesBelow(site, trace.place) ?? cluesAt(site, trace.place))
      : [{ text: labelsOf(trace).at(-1) ?? '', weight: CLUE_WEIGHTS.address, worded: true }]),
    { text: title, weight: CLUE_WEIGHTS.caption, worded: true },
    { text: hint, weight: CLUE_WEIGHTS.markup, loose: true },
    { text: linked ?? '', weight: CLUE_WEIGHTS.address },
    ...kindOpened(site, scanned),
  ];
  return { ...withNamedColumns(scanned, site.language, join), trace, primary, clues };
}

/** The list whose rows match a selector, on the page where a trace starts. */
export function listedAt({ lists }: Site, { place }: Trace, selector: string): Listed | undefined {
  return lists.find((each) => each.trace.place.url === place.url && each.list.rows === selector);
}

/** What those rows are called. */
export function cluesOfRows(site: Site, trace: Trace, selector: string, hint: string = ''): Clue[] {
  const known = listedAt(site, trace, selector);
  return known?.clues ?? [...cluesOfPage(site, trace.place), { text: hint, weight: CLUE_WEIGHTS.markup, loose: true }];
}

/** What the records of a page's own list are called, else the page's. */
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
  // An app with one entry script names it for itself.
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
    ...creators
      .slice(0, MOST_ON_PAGE.creators)
      .map((text) => ({ text, weight: CLUE_WEIGHTS.createLabel / creators.length })),
  ];
  return [...clues, ...said.map((clue) => ({ ...clue, worded: true }))];
}

/** What a page below a record's own calls the records that it lists. */
function cluesBelow(site: Site, place: Place): Clue[] | undefined {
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

/** The kind that the address of a row's own page gives. It is as telling as the list's own address. */
function kindOpened({ views }: Site, { list, rows }: ScannedList): Clue[] {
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
