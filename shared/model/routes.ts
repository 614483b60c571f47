import pluralize from 'pluralize';
import { actionOf } from '../language/actions.ts';
import { snakeCase, unusedName, wordsOf } from '../language/words.ts';
import type { Link } from '../page/scan/page-map.ts';
import { decodeSegment, queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import { type App, isInApp } from '../recipe/app.ts';
import { expandUrl, isSameView } from '../recipe/url-template.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { FORGERY_TOKEN, isNarrowingKey, isQueryKey, PRESENTATION_KEY } from '../requests/keys.ts';
import type { Scan } from '../trace/trace.ts';
import { nounWords, plural } from './nouns.ts';

/** What is known of an app's addresses. */
export interface Routes {
  start: string;
  /** Routes whose last segment is a name from the app's data, with the noun for it where one is known. */
  names: Record<string, string>;
  /** Query keys by which the navigation chooses among an entry script's pages, as `route?key`. */
  pageKeys: string[];
}

export interface Variable {
  name: string;
  value: string;
  /** A `place` is where the app was learned, and may default to that. A `record` must be given. */
  kind: 'place' | 'record';
  /** What it names, where the address says. */
  noun: string;
  /** Its segment's index or its query key. */
  part: number | string;
}

export interface Route {
  template: string;
  variables: Variable[];
  /** The fixed words of the address, outermost first. */
  words: string[];
}

const IDENTIFIER =
  /^(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{12,}|[A-Z]{1,10}-\d+|\d+-[\w-]+|[a-z]{1,5}[_-]?\d{2,}|(?=.*\d)(?=.*[a-zA-Z])[\w]{10,}|[a-z_]+\d{4}-\d\d-\d\dT\S+|(?=(.*[a-z][A-Z]){3})\w{16,}|(?=.*[a-z])(?=.+[A-Z]([A-Z\d]|$))[\w-]{5,15})$/;
/** A language with its region or script, which is spelt much like a short id: `en-US`, `pt_BR`. */
const LOCALE = /^[a-z]{2,3}[-_]([A-Z][a-z]{3}[-_])?[A-Z]{2}$/;
const FILE_NAME = /[^.]\.(?!html?$|php$|aspx?$|jsp$|do$|cgi$)[a-z]\w{0,5}$/i;
/** A host's name or a mail address, which may end as a file's name does. */
const HOST_NAME =
  /^[\w.+@-]+\.(com|org|net|edu|gov|io|info|dev|eu|de|uk|fr|nl|ch|at|jp|local|internal)$|^[\w.+-]+@[\w.-]+$/i;
/** Words that name a page of any type of record. The word before them names the type. */
const RECORD_PAGE = /^(options|settings|details)$/;
/** Types that hold other records, so that their names appear in those records' addresses. */
const CONTAINERS =
  'repo repository project workspace team organization org board space group channel site store user domain'.split(' ');
const ID_KEY = /^(id|pk|uuid|uid|slug)$|[a-z](_id|_?I[dD])$/;
/** Query keys that choose the page in apps with one entry script. Other keys only filter or sort it. */
const ROUTING_KEY =
  /^_?(action|act|do|op|page|p|view|route|r|module|mod|controller|c|a|task|section|tab(_\w+)?|mode|option|screen|post_type)$/i;

/** An entry script serves many pages. Its name is no record's. */
export const SCRIPT = /\.(php|aspx?|jsp|do|cgi)$/i;
/** A value that switches something, as against a name, a token or an address. */
const SWITCH = /^(\d{0,2}|[A-Za-z][a-z_]{0,19}|[A-Z_]{1,20})$/;

/** A key whose value is the record to open. */
const OPENS = /^(edit|show)$/;

export function newRoutes(start: string): Routes {
  // The start address keeps its switches, since without them it may show another page.
  return { start, names: {}, pageKeys: switchesOf(start) };
}

export function isIdentifier(text: string): boolean {
  return (IDENTIFIER.test(text) && !LOCALE.test(text)) || HOST_NAME.test(text);
}

export function isFileName(text: string): boolean {
  return FILE_NAME.test(text) && !HOST_NAME.test(text);
}

export function isRoutingPair(key: string, value: string): boolean {
  return ROUTING_KEY.test(key) && /[a-z]{2}/i.test(value) && !isIdentifier(value);
}

/** Whether a pair in the query of an address chooses its page, by its name or by what the navigation has shown. */
export function choosesPage(routes: Routes, address: string, [key, value]: [string, string]): boolean {
  return isRoutingPair(key, value) || routes.pageKeys.includes(`${routeOf(address)}?${key}`);
}

/**
 * Whether a query pair is a switch that a template must keep. `?preview=1` may be all that keeps an address from
 * sending.
 */
function isSwitch([key, value]: [string, string]): boolean {
  const isKnown = [ID_KEY, PRESENTATION_KEY, FORGERY_TOKEN].some((keys) => keys.test(key));
  return SWITCH.test(value) && !isKnown && !isNarrowingKey(key) && !isQueryKey(key);
}

function switchesOf(address: string): string[] {
  return [...queryOf(address)].filter(isSwitch).map(([key]) => `${routeOf(address)}?${key}`);
}

/** Notes what a scan shows of the app's addresses. */
export function noteScan(
  routes: Routes,
  app: App,
  { namedLinks = [], navigation = [], lists = [], needsQuery }: Partial<Scan>,
): void {
  noteNamedLinks(routes, namedLinks);
  // The switches in the navigation's links to an entry script choose that script's page.
  const keys = navigation.filter((href) => SCRIPT.test(routeOf(href)) || routeOf(href) === '/').flatMap(switchesOf);
  const { start } = routes;
  const needed = needsQuery ? [...queryOf(start).keys()].filter((key) => !FORGERY_TOKEN.test(key)) : [];
  routes.pageKeys = [...new Set([...routes.pageKeys, ...keys, ...needed.map((key) => `${routeOf(start)}?${key}`)])];
  for (const { rows } of lists)
    noteRowLinks(
      routes,
      rows.flatMap(({ url }) => (typeof url === 'string' && isInApp(app, url) ? url : [])),
    );
}

function trimmed(route: string): string {
  return route.replace(/\/$/, '');
}

/** A link whose text is the end of its own address names a record: `<a href="/ada/notes">notes</a>`. */
export function noteNamedLinks(routes: Routes, links: Link[]): void {
  for (const { href, text, hint } of links) {
    const route = trimmed(routeOf(href));
    const noun = wordsOf(hint).find((word) => CONTAINERS.includes(word)) ?? '';
    routes.names[route] ||= noun;
    // A hash with no slash is never a section of the app, so if one such hash is a record's name, all are.
    if (/#[^/!]+$/.test(route)) routes.names[route.replace(/#.*/, '#')] = '';
    if (text.includes('/') && !route.includes('#')) routes.names[route.replace(/\/[^/]*$/, '')] ??= '';
  }
}

/** Where the links of a list's rows differ in one segment, that segment names the row. */
export function noteRowLinks(routes: Routes, hrefs: string[]): void {
  const split = [...new Set(hrefs.map((href) => trimmed(routeOf(href))))].map((route) => route.split('/'));
  const [first] = split;
  if (split.length === 1) noteRowKeys(routes, hrefs);
  if (!first || split.length < 2 || split.some((segments) => segments.length !== first.length)) return;
  const varying = first.flatMap((segment, index) =>
    split.some((segments) => segments[index] !== segment) ? index : [],
  );
  const [index] = varying;
  // A list of an app's sections differs in one segment too, but by plain words.
  const isSlug = (segment = ''): boolean => /[^a-z]/.test(segment) && !SCRIPT.test(segment);
  if (index === undefined || varying.length > 1) return;
  if (!pluralize.isPlural(first[index - 1] || 'x') && !split.every((segments) => isSlug(segments[index]))) return;
  const isTopLevel = index <= 1;
  if (isTopLevel && !split.every((segments) => /\d/.test(segments[index] ?? ''))) return;
  for (const segments of split) routes.names[segments.slice(0, index + 1).join('/')] ??= '';
}

/** Where the rows' links differ in one query key, that key names the row. */
function noteRowKeys(routes: Routes, hrefs: string[]): void {
  const queries = hrefs.map(queryOf);
  const varying = [...(queries[0]?.keys() ?? [])].filter(
    (key) => new Set(queries.map((query) => query.get(key))).size === hrefs.length,
  );
  if (hrefs.length > 1 && varying.length === 1 && !/^(q|query|search)$|(status|state|filter)$/i.test(varying.join()))
    routes.names[`${routeOf(hrefs[0] as string)}?${varying}`] = '';
}

/** The address without what its template leaves out, so that a view is explored as its tools will open it. */
export function plainAddress(routes: Routes, address: string): string {
  const { template, variables } = routeFor(routes, address);
  if (queryOf(address).size === 0) return address;
  return expandUrl(
    new URL(address).origin,
    template,
    Object.fromEntries(variables.map(({ name, value }) => [name, value])),
  );
}

/** An address as a template, with the parts that name data as variables. */
export function routeFor(routes: Routes, address: string): Route {
  const tokens = routeOf(address).split(/(?=[/#])|(?<=[/#])/);
  const start = `${trimmed(routeOf(routes.start))}/`;
  const variables: Variable[] = [];
  const words: string[] = [];
  let [prefix, part, before] = ['', -1, ''];
  const template = tokens.map((token, index) => {
    prefix += token;
    if (/^[/#]$/.test(token)) return token;
    part += 1;
    const value = decodeSegment(token);
    const isLast = tokens.slice(index + 1).every((rest) => rest === '/');
    const isInStart = start.startsWith(`${prefix}/`);
    const isHeld =
      CONTAINERS.includes(pluralize.singular(before)) &&
      pluralize.isPlural(before) &&
      isInStart &&
      !isLast &&
      !actionOf(value);
    const isName =
      Object.hasOwn(routes.names, prefix) ||
      (tokens[index - 1] === '#' && Object.hasOwn(routes.names, prefix.replace(/#.*/, '#'))) ||
      isHeld ||
      (isFileName(value) && part > 0);
    if (!isIdentifier(value) && !isName) {
      words.push(snakeCase(value.replace(/\.\w+$/, '')));
      if (!(before && RECORD_PAGE.test(value))) before = words.at(-1) as string;
      return token.replace(/[{}]/g, encodeURIComponent);
    }
    // The noun from a link's markup is not used for an owner, where it names what is owned, or after a collection's
    // name, which says more.
    const marked =
      (part === 0 && placeDepth(routes) > 1) || (plural(before) === before && before !== '') || isRecordNoun(before)
        ? ''
        : routes.names[prefix];
    const noun = isFileName(value) ? 'file' : marked || (actionOf(before) ? '' : pluralize.singular(before));
    // What the start page lies within is a place. So is a sibling of it, such as another repository.
    const isPlace = isInStart
      ? start !== `${prefix}/` || CONTAINERS.includes(noun)
      : !isIdentifier(value) && words.length === 0 && placeDepth(routes) > part;
    const variable: Variable = { name: '', value, kind: isPlace ? 'place' : 'record', noun, part };
    variables.push(variable);
    before = '';
    return variable;
  });
  const namesPlace = (key: string): boolean => CONTAINERS.includes(key) && queryOf(routes.start).has(key);
  const namesRow = (key: string): boolean =>
    !namesPlace(key) && (Object.hasOwn(routes.names, `${routeOf(address)}?${key}`) || key === openedRecord(address));
  const isOnRecord =
    variables.some(({ kind }) => kind === 'record') ||
    [...queryOf(address).keys()].some((key) => key === 'id' || namesRow(key));
  const pairs = [...queryOf(address)].flatMap(([key, value]): (string | Variable)[][] => {
    const isPage = choosesPage(routes, address, [key, value]);
    if (!namesRow(key) && !namesPlace(key) && (isPage || (isOnRecord && isSwitch([key, value])))) {
      if (isPage && /^[a-z]{2}/.test(value)) words.push(snakeCase(value));
      return [[new URLSearchParams({ [key]: value }).toString()]];
    }
    if (!(namesRow(key) || namesPlace(key) || ID_KEY.test(key)) || !value) return [];
    const isPlace = namesPlace(key) || (/.(_id|Id)$/.test(key) && queryOf(routes.start).get(key) === value);
    // On a collection or its form, an id picks a filter or a preset.
    const last = segmentsOf(address).at(-1) ?? '';
    if (
      !isPlace &&
      key !== 'id' &&
      /^[a-z_-]+$/.test(last) &&
      (pluralize.singular(last) !== last || /^(new|report)$/.test(last))
    )
      return [];
    const variable: Variable = {
      name: OPENS.test(key) ? 'id' : /id$/i.test(key) || !/^\d+$/.test(value) ? snakeCase(key) : '',
      value,
      kind: isPlace ? 'place' : 'record',
      // What one script shows by a name, and not by a number, is a site's page.
      noun:
        nounWords(key.replace(/_?id$/i, '').replaceAll('_', ' ')).join('_') ||
        (isIdentifier(value) || OPENS.test(key) ? '' : 'page'),
      part: key,
    };
    variables.push(variable);
    return [[`${encodeURIComponent(key)}=`, variable]];
  });
  nameVariables(variables);
  const spell = (pieces: (string | Variable)[]): string =>
    pieces.map((piece) => (typeof piece === 'string' ? piece : `{${piece.name}}`)).join('');
  const query = pairs.length > 0 ? `?${pairs.map(spell).join('&')}` : '';
  const path = spell(template).replace(/#!?\/?$/, '');
  const isHashQuery = new URL(address).hash.includes('?');
  return {
    template: isHashQuery ? spell(template) + query : path.replace(/(?=#)|$/, query),
    variables,
    words: words.filter(Boolean),
  };
}

/**
 * The query key that names the record to show or edit: the verb itself, as in `?edit=A7`, or else the one key with a
 * number.
 */
function openedRecord(address: string): string | undefined {
  const pairs = [...queryOf(address)];
  const [verb] = pairs.find(([key, value]) => OPENS.test(key) && !SWITCH.test(value)) ?? [];
  if (verb) return verb;
  const numbered = pairs.filter(([key, value]) => /^\d+$/.test(value) && !isNarrowingKey(key) && !key.startsWith('_'));
  const opens = pairs.some(
    ([key, value]) => isRoutingPair(key, value) && /^(edit|view|show|display|detail)/i.test(value),
  );
  return opens && numbered.length === 1 ? numbered[0]?.[0] : undefined;
}

/** How many segments at the head of the start address are names. */
function placeDepth(routes: Routes): number {
  const segments = trimmed(new URL(routes.start).pathname).split('/');
  const depth = segments.findIndex(
    (_segment, index) => index > 0 && !Object.hasOwn(routes.names, segments.slice(0, index + 1).join('/')),
  );
  return (depth < 0 ? segments.length : depth) - 1;
}

function nameVariables(variables: Variable[]): void {
  const taken = new Set<string>();
  for (const [index, variable] of variables.entries()) {
    const { value, noun, kind, part } = variable;
    const next = variables[index + 1];
    const isLast = index === variables.length - 1;
    let name = variable.name;
    if (!name && isIdentifier(value)) name = isLast && kind === 'record' ? 'id' : `${noun || 'parent'}_id`;
    // Of two names in a row, the first owns the second.
    if (!name && part === 0 && kind === 'place' && (next?.part === 1 || !noun || noun === 'user')) name = 'owner';
    const isNamedByKind = noun === 'file' || CONTAINERS.includes(noun) || (noun !== '' && !isLast);
    variable.name = unusedName(name || (kind === 'place' ? noun || 'project' : isNamedByKind ? noun : 'name'), (each) =>
      taken.has(each),
    );
    taken.add(variable.name);
  }
}

/** The part of an address that names the record on its page. */
export function recordVariable(routes: Routes, address: string): Variable | undefined {
  return routeFor(routes, address).variables.findLast(({ kind }) => kind === 'record');
}

/** The same for all addresses of one view. */
export function viewKey(routes: Routes, address: string): string {
  return trimmed(
    routeFor(routes, address)
      .template.replace(/\{\w+\}/g, '{}')
      .replace(/\/index\.\w+(?=\?|$)/, '/'),
  );
}

/** The key of the record's own page, for that page and for those below it. */
export function recordPageKey(routes: Routes, address: string): string | undefined {
  return recordVariable(routes, address) && viewKey(routes, address).replace(/(?<=\{\})\/[^{]*$/, '');
}

/** Whether a tab has gone elsewhere. An app may clear a hash once it has shown what that names. */
export function hasLeft(from: string, now: string): boolean {
  return !isSameView(from, now) && !(/#[^/!]+$/.test(from) && isSameView(from.replace(/#.*/, ''), now));
}

/** Whether an address is a record's own page. The pages below one, such as its history, are about something else. */
export function showsRecord({ template, variables }: Route): boolean {
  const [path = '', query = ''] = template.split('?');
  const pages = [...new URLSearchParams(query)].filter(([key, value]) => isRoutingPair(key, value));
  const below = [...(path.split('}').slice(1).at(-1)?.split('/') ?? []), ...pages.map(([, value]) => value)];
  return (
    variables.at(-1)?.kind === 'record' &&
    below.every((part) => /^$|^\{|^(edit|change|view|show|display|details?)$|controller$/i.test(part))
  );
}

/** Whether an address is of a page about what one record holds, such as a project's members. */
export function isBelowRecord(route: Route): boolean {
  return route.variables.at(-1)?.kind === 'record' && !showsRecord(route) && wordsBelow(route).length > 0;
}

/** The nouns in the path after its last variable. */
export function wordsBelow({ template }: Route): string[] {
  const [, below = ''] = /\}(\/[^?{}]*)(\?|$)/.exec(template) ?? [];
  return below.split('/').filter((word) => nounWords(word).length > 0 && !actionOf(word));
}
