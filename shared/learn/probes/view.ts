import { frameBehind } from '../../engine/find.ts';
import { actionOf, namesFailure } from '../../language/actions.ts';
import { backgroundOf, ownWrites } from '../../model/changes.ts';
import { hasLeft, noteScan, plainAddress, routeFor, showsRecord, viewKey } from '../../model/routes.ts';
import { isMenu, isOpenRecord } from '../../model/site.ts';
import type { Link, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import scanScript from '../../page/scan/scan.gen.ts';
import { queryOf } from '../../recipe/address.ts';
import { isInApp, originOf } from '../../recipe/app.ts';
import { FIRST_ERROR_STATUS, PATIENCE } from '../../rehearse/patience.ts';
import { revealHidden } from '../../rehearse/reveal.ts';
import { traceOf, traceView } from '../../rehearse/tracing.ts';
import type { Listing } from '../../rehearse/tripwire.ts';
import { assessControl } from '../../risk/control.ts';
import { until } from '../../tab/waiting.ts';
import { reachesServer, type Scan } from '../../trace/trace.ts';
import { EMPTY_FLOW, meet, type Stop, type ViewJob } from '../exploration.ts';
import { planRowLink } from '../plan/links.ts';
import { planPage, rowFlow, withoutFormRows } from '../plan/page.ts';
import { CLOSENESS, isSection, PRIORITY } from '../plan/priorities.ts';
import { planOtherStates } from '../plan/states.ts';
import { evidenceFor, nameLink } from '../plan/vouching.ts';
import { handleOf, isAboutRows, keepTrace, type Probe } from '../probe.ts';

const DASHBOARD = {
  /** A page of records has one more list at most. A start page with more, and sections to go to, is an overview. */
  lists: 3,
  sections: 3,
  /** A list with fewer columns is a set of links, and does not count. */
  columns: 2,
};

/** Opens a view, keeps the trace of that, and queues what it offers. */
export async function exploreView(probe: Probe, { place: planned, isResumed }: ViewJob): Promise<string> {
  const { exploration, rehearser } = probe;
  const { tab, guard, crew } = rehearser;
  const { routes, app, traces } = exploration;
  const plannedKey = viewKey(routes, planned.url);
  const suffix = planned.frames || planned.setup ? ` ${planned.frames?.length} ${Boolean(planned.setup)}` : '';
  if (meet(exploration, `view ${plannedKey}${suffix}${planned.state ?? ''}`) > 0 && !isResumed)
    return 'a view already seen';
  const plainLists = planned.isStart ? await listsWithoutQuery(probe, planned) : undefined;
  await open(probe, planned);
  const status = tab.traffic.documentStatus ?? 0;
  if (!isInApp(app, tab.url) || (status >= FIRST_ERROR_STATUS && planned.weight < 1))
    return `nothing: status ${status} at ${tab.url}`;
  const landedKey = viewKey(routes, tab.url);
  // The start address is kept even if the app adds to it, since what it adds may belong to this tab alone.
  const isRedirected = hasLeft(planned.url, tab.url) && !landedKey.startsWith(plannedKey);
  const isExtended = landedKey !== plannedKey && landedKey.startsWith(plannedKey);
  const isElsewhere = isRedirected || (!planned.isStart && !suffix && !planned.state && isExtended);
  if (isElsewhere && meet(exploration, `view ${landedKey}`) > 0) return 'a view already seen';
  const map = withoutFormRows(planned, await mapOf(probe, planned));
  if (map.isLogin) return 'a login page';
  await crew.account.look(tab);
  if (map.lists.length > 0) crew.longPolls.note(tab.traffic.longPolls);
  const url = isRedirected ? tab.url : planned.url;
  const writes = ownWrites(traceOf(rehearser, 'explored', planned).opened, backgroundOf(traces)).some(reachesServer);
  const isCreator = actionOf(planned.via) === 'create';
  if (writes && isCreator && isRedirected && showsRecord(routeFor(routes, url)))
    return 'nothing: its record exists only in a faked answer';
  // A page that writes when opened loses weight, since a tool that read it would change something. A page for a new
  // record is exempt, since no tool reads it.
  const isCostly = writes && !isCreator && planned.weight < 1 && !planned.record;
  const isDashboard =
    map.lists.filter((each) => !isMenu(exploration, each) && each.list.fields.length >= DASHBOARD.columns).length >=
      DASHBOARD.lists && map.controls.filter((control) => isSection(control, planned)).length >= DASHBOARD.sections;
  const weight = planned.weight * (isCostly ? CLOSENESS.housekeeping : isDashboard ? CLOSENESS.dashboard : 1);
  const place: Stop = { ...planned, url, weight, doubt: undefined };
  const trace = await traceView(
    rehearser,
    'explored',
    place,
    map,
    (link) => evidenceFor(probe, place, link, map) !== undefined,
  );
  const scan = trace.scan as Scan;
  if (plainLists && map.lists[0] && !plainLists.includes(map.lists[0].list.rows)) scan.needsQuery = true;
  noteScan(routes, app, scan);
  meet(exploration, `view ${viewKey(routes, url)}`);
  const menus = map.lists.filter((list) => isMenu(exploration, list));
  place.listing =
    (await noteLists(
      probe,
      place,
      map.lists.filter((list) => !menus.includes(list)),
    )) ?? planned.listing;
  await crew.tripwire.check(guard, place.listing);
  const route = routeFor(routes, url);
  // An app may give a new record its address before it is stored.
  if (showsRecord(route) && !isCreator && !isErrorPage(map, place))
    scan.fields = (await rehearser.page.detailOfPage(place.record ?? '')).fields;
  traces.push(trace);
  const grades = ['semantic', 'structural', 'text'].map((grade) => [
    grade,
    map.controls.filter((control) => control.grade === grade).length,
  ]);
  const { title, regions, obfuscatedClasses } = map;
  exploration.log.views.push({
    url,
    template: route.template,
    title,
    regions,
    controls: Object.fromEntries(grades),
    obfuscatedClasses,
  });
  await planOffers(probe, place, map, menus);
  planOtherStates(exploration, { ...place, doubt: planned.doubt });
  if (traces.length === 1) await rehearser.awaitStarted();
  // What a page writes while nothing touches it is the app's own doing.
  if (rehearser.loaded.writes.push(...rehearser.writes.splice(0)) > trace.opened.filter(({ held }) => held).length)
    keepTrace(probe, place, EMPTY_FLOW);
  return `${map.lists.length} lists, ${map.forms.length} forms, ${map.controls.length} controls`;
}

async function open({ rehearser }: Probe, place: Stop): Promise<void> {
  const { tab, guard, crew } = rehearser;
  const { doubt, listing, record } = place;
  if (!doubt) return rehearser.show(place);
  return crew.tripwire.follow(guard, listing, doubt, async () => {
    await rehearser.show(place);
    // For a section of a single-page app the server sent only its usual shell, so the link cannot have acted.
    const isShell = !record && !tab.traffic.wasRedirected && (await rehearser.page.drawsOwnPages());
    if (isShell) guard.doubts.splice(guard.doubts.indexOf(doubt), 1);
  });
}

/** A record may be called "Payment failed", but a page that says so in other words has broken down. */
function isErrorPage({ heading }: PageMap, { record }: Stop): boolean {
  return namesFailure(heading) && !(record && heading.includes(record));
}

/**
 * The lists that a page shows without its query. Tools leave the person's filters out of an address, but some pages
 * show no list without them.
 */
async function listsWithoutQuery(probe: Probe, place: Stop): Promise<string[] | undefined> {
  const url = plainAddress(probe.exploration.routes, place.url);
  if (place.frames || place.setup || queryOf(url).size === queryOf(place.url).size) return undefined;
  return probe.rehearser
    .show({ url })
    .then(async () => (await mapOf(probe, { ...place, url })).lists.map(({ list }) => list.rows))
    .catch(() => []);
}

async function planOffers(probe: Probe, place: Stop, map: PageMap, menus: ScannedList[]): Promise<void> {
  for (const menu of menus) {
    const links = menu.rows.map((row) => nameLink(String(row.url), String(row[menu.list.key])));
    // Unlike a record's name, an entry of a menu says what it does.
    for (const link of links.filter((each) => assessControl(each, false).risk !== 'dangerous'))
      planRowLink(probe, place, EMPTY_FLOW, link, map, menu);
  }
  // An open record is explored on its own page.
  const opened = map.lists.filter((list) => isOpenRecord(list, map));
  for (const list of opened) {
    const { href, text } = map.namedLinks.find((link) => link.text === list.sample?.key) as Link;
    planRowLink(probe, place, rowFlow(list) ?? EMPTY_FLOW, nameLink(href, text), map, list);
  }
  const passedOver = [...menus, ...opened];
  for (const { list } of map.lists.filter((each) => !passedOver.includes(each)))
    meet(probe.exploration, `list ${list.rows}`);
  await planPage(probe, place, map, passedOver);
  await planFrames(probe, place, map);
}

/** Gives the tripwire the page's lists as they are now, and returns the one to watch. */
async function noteLists(probe: Probe, place: Stop, lists: ScannedList[]): Promise<Listing | undefined> {
  const { rehearser } = probe;
  const { url, frames, setup } = place;
  const listings = setup ? [] : lists.map(({ list }) => ({ url, frames, list }));
  for (const listing of listings) await rehearser.crew.tripwire.note(rehearser, listing);
  // A list on a record's page is side matter.
  return !isAboutRows(probe, place) && place.listing ? undefined : listings[0];
}

async function mapOf({ rehearser }: Probe, { url, record, frames, setup }: Stop): Promise<PageMap> {
  const { tab, loaded, crew } = rehearser;
  for (;;) {
    await revealHidden(rehearser.frame, scanScript);
    const [map, count] = [await rehearser.scan({ record }), await rehearser.page.controlCount()];
    // A page that a server rendered is whole at once. A bare one that fetches is given a while longer.
    const isBare = map.lists.length + map.forms.length === 0 && tab.traffic.fetches > 0 && tab.traffic.hasFetched;
    const drawsMore = async (): Promise<boolean> => (await rehearser.page.controlCount()) > count;
    if (!isBare || !(await until(tab, drawsMore, Math.min(PATIENCE.fetchedDrawing, loaded.tookMs)))) {
      if (!frames && !setup) crew.controlCounts.set(url, count);
      return map;
    }
    await rehearser.awaitReady();
    await rehearser.keep(url);
  }
}

/** An app may live in a large frame of the page. A frame on a record's page holds that record's content, which is not explored. */
async function planFrames({ exploration: { app, jobs }, rehearser }: Probe, place: Stop, map: PageMap): Promise<void> {
  for (const ref of place.record || (place.frames?.length ?? 0) > 1 ? [] : map.frames) {
    const [frame, described] = [await frameBehind(handleOf(rehearser, ref)), await rehearser.page.describe(ref)];
    if (!frame || !described) continue;
    const { origin } = new URL(frame.url);
    if (origin !== 'null' && origin !== originOf(app) && !app.frameOrigins.includes(origin))
      app.frameOrigins.push(origin);
    const frames = [...(place.frames ?? []), described.target];
    jobs.push({ kind: 'view', place: { ...place, frames }, priority: PRIORITY.frame * place.weight, label: 'a frame' });
  }
}
