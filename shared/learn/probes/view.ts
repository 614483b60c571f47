import { frameBehind } from '../../engine/find.ts';
import { actionOf } from '../../language/actions.ts';
import type { Link, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import { segmentsOf } from '../../recipe/address.ts';
import { isInApp, originOf } from '../../recipe/app.ts';
import { classifyRequest } from '../../requests/request-kind.ts';
import { assessControl, wordingOf } from '../../risk/control.ts';
import { meet, type ViewJob } from '../exploration.ts';
import { linkFilters } from '../link-filters.ts';
import { CLUE_WEIGHTS, type Clue, listClues, nounWords, plural } from '../nouns.ts';
import { EMPTY_FLOW, type Flow, type Listing, type Place } from '../observation.ts';
import { planRowLink } from '../plan/links.ts';
import { planPage, rowFlow } from '../plan/page.ts';
import { CLOSENESS } from '../plan/priorities.ts';
import { evidenceFor, nameLink } from '../plan/vouching.ts';
import {
  hasLeft,
  isRoutingPair,
  noteNamedLinks,
  noteNavigation,
  noteRowLinks,
  type Route,
  routeFor,
  type Variable,
  viewKey,
} from '../routes.ts';
import type { Probe } from './probe.ts';

/** Opens a view, notes what it shows, and queues what it offers. */
export async function exploreView(probe: Probe, { place: planned, isResumed }: ViewJob): Promise<string> {
  const { exploration, bench, tripwire } = probe;
  const { routes } = exploration;
  const plannedKey = viewKey(routes, planned.url);
  const suffix = planned.frames || planned.setup ? ` ${planned.frames?.length} ${Boolean(planned.setup)}` : '';
  if (meet(exploration, `view ${plannedKey}${suffix}`) > 0 && !isResumed) return 'a view already seen';
  const open = (): Promise<void> => bench.goTo(planned);
  await (planned.doubt ? tripwire.follow(bench.guard, planned.listing, planned.doubt, open) : open());
  const status = bench.tab.traffic.documentStatus ?? 200;
  if (!isInApp(exploration.app, bench.tab.url) || (status >= 400 && planned.weight < 1))
    return `nothing: status ${status} at ${bench.tab.url}`;
  const landedKey = viewKey(routes, bench.tab.url);
  // The start address is kept even if the app adds to it, since what it adds may belong to this tab alone.
  const isRedirected = hasLeft(planned.url, bench.tab.url) && !landedKey.startsWith(plannedKey);
  if (isRedirected && meet(exploration, `view ${landedKey}`) > 0) return 'a view already seen';
  const map = await mapOf(probe, planned);
  if (map.isLogin) return 'a login page';
  exploration.language ??= map.language;
  noteNamedLinks(routes, map.namedLinks);
  noteNavigation(routes, map.controls);
  for (const { rows } of map.lists)
    noteRowLinks(
      routes,
      rows.flatMap(({ url }) => (typeof url === 'string' && isInApp(exploration.app, url) ? url : [])),
    );
  const url = isRedirected ? bench.tab.url : planned.url;
  meet(exploration, `view ${viewKey(routes, url)}`);
  const menus = map.lists.filter((list) => isMenu(probe, list));
  const listing = (await noteLists(probe, { ...planned, url }, map, menus)) ?? planned.listing;
  await tripwire.check(bench.guard, listing);
  const place: Place = {
    ...planned,
    url,
    listing,
    doubt: undefined,
    // Reading such a page for real would change something.
    weight: planned.weight * (bench.wroteOnLoad && planned.weight < 1 && !planned.record ? CLOSENESS.housekeeping : 1),
    heading: map.heading,
    clues: [...planned.clues, ...pageClues(probe, { ...planned, url }, map)],
  };
  const route = routeFor(routes, url);
  const grades = ['semantic', 'structural', 'text'].map((grade) => [
    grade,
    map.controls.filter((control) => control.grade === grade).length,
  ]);
  exploration.log.views.push({
    url,
    template: route.template,
    title: map.title,
    regions: map.regions,
    controls: Object.fromEntries(grades),
    obfuscatedClasses: map.obfuscatedClasses,
  });

  const isRecord = route.variables.at(-1)?.kind === 'record';
  // The pages below a record, such as its history, are about something else.
  if (isRecord && showsRecord(route)) {
    const { fields } = await bench.page.detailOfPage(place.record ?? '');
    exploration.observations.push({ kind: 'detail', place, flow: EMPTY_FLOW, fields });
  }
  for (const menu of menus) {
    const links = menu.rows.map((row) => nameLink(String(row.url), String(row[menu.list.key])));
    // Unlike a record's name, an entry of a menu says what it does.
    for (const link of links.filter((each) => assessControl(each, false).risk !== 'dangerous'))
      planRowLink(probe, place, EMPTY_FLOW, link, map, menu);
  }
  const opened = map.lists.filter((list) => isOpenRecord(list, map));
  for (const list of opened) {
    const { href, text } = map.namedLinks.find((link) => link.text === list.sample?.key) as Link;
    planRowLink(
      probe,
      place,
      rowFlow(list, listClues(list, place.clues)) ?? EMPTY_FLOW,
      nameLink(href, text),
      map,
      list,
    );
  }
  const passedOver = [...menus, ...opened];
  for (const [index, list] of map.lists
    .filter((each) => !passedOver.includes(each))
    .slice(0, 2)
    .entries())
    observeList(probe, place, EMPTY_FLOW, list, index === 0 && !isRecord);
  if (map.lists.length > 0)
    for (const filter of linkFilters(routes, map, (link) => evidenceFor(probe, place, link, map) !== undefined))
      exploration.observations.push({ kind: 'filter', place, filter });
  await planPage(probe, place, map, passedOver);
  await planFrames(probe, place, map);
  return `${map.lists.length} lists, ${map.forms.length} forms, ${map.controls.length} controls`;
}

/** Gives the tripwire the page's lists as they are now, and returns the one to watch. */
async function noteLists(
  { bench, tripwire }: Probe,
  place: Place,
  map: PageMap,
  menus: ScannedList[],
): Promise<Listing | undefined> {
  const { url, frames, setup, record } = place;
  const listings = map.lists
    .filter((each) => !setup && !menus.includes(each))
    .map(({ list }) => ({ url, frames, list }));
  for (const listing of listings) await tripwire.note(bench, listing);
  // A list on a record's page is side matter.
  return record && place.listing ? undefined : listings[0];
}

function showsRecord({ template }: Route): boolean {
  const [path = '', query = ''] = template.split('?');
  const pages = [...new URLSearchParams(query)].filter(([key, value]) => isRoutingPair(key, value));
  const below = [...(path.split('}').slice(1).at(-1)?.split('/') ?? []), ...pages.map(([, value]) => value)];
  return below.every((part) => /^$|^\{|^(edit|change|view|show|details?)$|controller$/i.test(part));
}

async function mapOf({ bench, exploration }: Probe, { url, record, frames, setup }: Place): Promise<PageMap> {
  await bench.revealHidden();
  let map = await bench.scan({ record });
  // A page that a server rendered is whole at once.
  const isBare = (): boolean =>
    map.lists.length + map.forms.length === 0 && bench.tab.traffic.fetches > 0 && bench.tab.traffic.hasFetched;
  while (isBare() && (await bench.drawsMore())) {
    await bench.revealHidden();
    map = await bench.scan({ record });
  }
  if (!frames && !setup) exploration.controlCounts[url] = await bench.page.controlCount();
  return map;
}

/** A lone row that has a page of its own is a record that happens to be open, and is explored on that page. */
function isOpenRecord({ count, sample, list }: ScannedList, { namedLinks }: PageMap): boolean {
  return (
    count === 1 &&
    !list.fields.some(({ read }) => read === 'href') &&
    namedLinks.some(({ text }) => text === sample?.key)
  );
}

/** Rows that lead to different parts of the app, and say nothing else of their own, are its menu. */
function isMenu({ exploration }: Probe, { list, rows }: ScannedList): boolean {
  const leadsToView = (url: unknown): boolean =>
    typeof url === 'string' &&
    isInApp(exploration.app, url) &&
    classifyRequest({ method: 'GET', url, body: '' }) === 'read' &&
    !routeFor(exploration.routes, url).variables.some(
      ({ kind, value }) => kind === 'record' || !exploration.routes.start.includes(value),
    );
  const details = list.fields.filter(({ name, read }) => name !== list.key && read !== 'href');
  const isBare = details.every(
    ({ name }) => new Set(rows.map((row) => String(row[name]).replace(String(row[list.key]), ''))).size === 1,
  );
  const isMixed = new Set(rows.map(({ url }) => typeof url === 'string' && segmentsOf(url).length)).size > 1;
  return (isBare || isMixed) && rows.every(({ url }) => leadsToView(url));
}

function observeList({ exploration }: Probe, place: Place, flow: Flow, scanned: ScannedList, primary: boolean): void {
  const { list, rows, score } = scanned;
  const variablesOf = (url: unknown): Variable[] =>
    typeof url === 'string' && isInApp(exploration.app, url) ? routeFor(exploration.routes, url).variables : [];
  const { length } = variablesOf(place.url);
  // What a row's link names, beyond what the page's own address does.
  const noun = rows.map(({ url }) => variablesOf(url).slice(length).at(-1)?.noun).find(Boolean);
  exploration.observations.push({
    kind: 'list',
    place,
    flow,
    list,
    rows,
    score,
    primary,
    clues: [...listClues(scanned, primary ? place.clues : []), { text: noun ?? '', weight: CLUE_WEIGHTS.address }],
  });
}

function pageClues({ exploration }: Probe, place: Place, map: PageMap): Clue[] {
  const { words, variables } = routeFor(exploration.routes, place.url);
  const record = variables.findLast(({ kind }) => kind === 'record');
  // An app with one entry script names it for itself.
  const isEntryScript = (word: string): boolean =>
    new URL(exploration.app.url).pathname.endsWith(`/${word}.php`) && place.url.includes('?');
  const own = words
    .slice(exploration.app.basePath.split('/').length - 2)
    .filter((word) => !actionOf(word) && !isEntryScript(word));
  const creators = map.controls.filter(
    (control) => control.shown && !control.inChrome && actionOf(wordingOf(control)) === 'create',
  );
  const last = own.at(-1) ?? '';
  // The folder that an app is served from is often named for the app.
  const mayNameApp = place.url === exploration.app.url && plural(last) !== last;
  const clues: Clue[] = [
    // The word before a record's id says what it is, whichever list led here.
    record?.noun && nounWords(record.noun).length > 0
      ? { text: record.noun, weight: CLUE_WEIGHTS.beforeId }
      : { text: last, weight: CLUE_WEIGHTS.address * (mayNameApp ? 0.4 : 1) },
  ];
  // The heading of a record, or of a place, is its name and not its kind.
  const unlessName = (text: string): string =>
    place.record || variables.some(({ value }) => text.includes(value)) ? '' : text;
  if (place.record && own.length + Number(Boolean(record?.noun)) > 0) return clues;
  return [
    ...clues,
    { text: unlessName(map.heading), weight: CLUE_WEIGHTS.heading },
    { text: unlessName(place.via), weight: CLUE_WEIGHTS.link },
    { text: unlessName(map.title.replace(exploration.app.displayName, '')), weight: CLUE_WEIGHTS.title },
    ...creators.slice(0, 2).map((control) => ({
      text: control.tooltip || control.label,
      weight: CLUE_WEIGHTS.createLabel / creators.length,
    })),
  ];
}

/** An app may live in a large frame of the page. A frame on a record's page holds that record's content, which is not explored. */
async function planFrames({ exploration, bench }: Probe, place: Place, map: PageMap): Promise<void> {
  for (const ref of place.record || (place.frames?.length ?? 0) > 1 ? [] : map.frames) {
    const [frame, described] = [await frameBehind(bench.handleOf(ref)), await bench.page.describe(ref)];
    if (!frame || !described) continue;
    const { origin } = new URL(frame.url);
    const { app } = exploration;
    if (origin !== 'null' && origin !== originOf(app) && !app.frameOrigins.includes(origin))
      app.frameOrigins.push(origin);
    const frames = [...(place.frames ?? []), described.target];
    exploration.jobs.push({ kind: 'view', place: { ...place, frames }, priority: 80 * place.weight, label: 'a frame' });
  }
}
