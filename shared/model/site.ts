import { actionOf } from '../language/actions.ts';
import type { Row } from '../page/rows.ts';
import type { ScannedList } from '../page/scan/page-map.ts';
import { segmentsOf } from '../recipe/address.ts';
import { type App, isInApp } from '../recipe/app.ts';
import { classifyRequest } from '../requests/request-kind.ts';
import { type Exchange, labelsOf, rowOf, type Scan, type Trace } from '../trace/trace.ts';
import { backgroundOf, changesIn } from './changes.ts';
import { cluesAt, cluesBelow, kindOpened } from './clues.ts';
import { withNamedColumns } from './columns.ts';
import { type Join, joinRows } from './join.ts';
import { asKind, CLUE_WEIGHTS, type Clue, nounWords } from './nouns.ts';
import { viewAt } from './places.ts';
import {
  isBelowRecord,
  isFileName,
  newRoutes,
  noteScan,
  type Routes,
  routeFor,
  SCRIPT,
  type Variable,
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
  /** The start page's language. A page that declares none is taken for English. */
  language: string;
  /** The traces that have a scan. */
  views: Trace[];
  lists: Listed[];
  /**
   * The names of the rows in all lists. They are kept out of the clues, since a record's name says nothing of its type.
   */
  rowNames: Set<string>;
  /** The labels of create buttons that show on most pages, and so name no one page's records. */
  commonCreators: Set<string>;
  background: string[];
  /** The traces that changed something, each with its main write. */
  writes: { trace: Trace; write: Exchange }[];
}

/** Records open in one script, or in one to view and one to edit. Rows that lead to more are a menu. */
const MOST_RECORD_SCRIPTS = 2;
/** After a page's first two, lists belong to its layout and hold none of its records. */
const MOST_LISTS = 2;
/** A list is of files where more than this share of its names look like it. */
const FILE_SHARE = 0.5;
/** What shows on more pages than this belongs to the app's frame. */
const COMMON = { pages: 4, share: 0.5 };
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

/** Whether a list is the app's menu: its rows lead to different views, and have no details of their own. */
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
    .slice(0, MOST_LISTS)
    .map((list, index) => listed(site, trace, list, index === 0 && (!isRecord || isStartList(trace, list))));
}

/** Whether learning started at a record that holds others, such as a folder or a saved search. */
export function isStartList({ place }: Trace, { rows }: ScannedList): boolean {
  return place.weight === 1 && rows.length > 1 && rows.every(({ url }) => typeof url === 'string');
}

/** The list that a tab or a button revealed. A tab's list is the primary one if the page has none with several rows. */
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

/** A scanned list, with its join and the clues to its record type. */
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
    // A list below a record may be fetched as a part of something else, so there the traffic's name is not used.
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
