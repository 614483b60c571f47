import pluralize from 'pluralize';
import { actionOf } from '../../language/actions.ts';
import { phraseTest } from '../../language/words.ts';
import { choosesPage, isBelowRecord, plainAddress, type Routes, routeFor, viewKey } from '../../model/routes.ts';
import type { Control, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import { heldRequest } from '../../protocol/held.ts';
import { queryOf, routeOf, segmentsOf } from '../../recipe/address.ts';
import { isInApp } from '../../recipe/app.ts';
import { onlyShows, wordingOf } from '../../risk/control.ts';
import { type Evidence, linkSignature } from '../../risk/evidence.ts';
import type { Flow, Stop } from '../exploration.ts';
import type { Probe } from '../probe.ts';
import { CLOSENESS, holdsSettings, isAboutApp, isHousekeeping, isSection, PRIORITY } from './priorities.ts';
import { evidenceFor, holdLink } from './vouching.ts';

/** A link may show a long name cut short. */
const NAME_CHARACTERS = 40;
const NOT_A_PAGE =
  /\.(pdf|zip|gz|tar|tgz|png|jpe?g|gif|svg|csv|xlsx?|docx?|rss|atom|xml|json|ics|txt|patch|diff|bundle)$|\/(raw|download|export|attachments?)(\/|$)/i;
/** A script built the address from a value that it did not have. */
const BROKEN = /\/(undefined|null|false)\/?$/;
/** An address such as `/add-tag/urgent` acts on the name at its end, and opens no form. */
const VERB_THEN_NAME = /\/(add|set|remove)[-_]\w+\/[^\d/]+$/;
/** Keys of an address that asks for a search, a popup or a language, and so shows no view of its own. */
const NO_VIEW_KEY = /^(q|query|search|lang.*|.*popup.*)$/;

/** Such a link often stores its choice for the person, and leads back to their list. */
const setsPreference = phraseTest(
  'filter,only,hide,sort,per page,list view,grid view,card view,synchronize,synchronise,sync,rebuild,reindex',
);

/** A link that only sorts, pages or filters what shows. */
export function isSameList(routes: Routes, href: string, url: string): boolean {
  return (
    routeOf(href) === routeOf(url) &&
    ![...queryOf(href)].some(
      ([key, value]) =>
        choosesPage(routes, href, [key, value]) ||
        /^id$|(edit|delete|remove|logout)$/i.test(key) ||
        (/id$/i.test(key) && queryOf(url).has(key)),
    )
  );
}

/** A hash link beside a list may only filter it, which a click shows and a fresh load does not. */
export function isRouteSwitch({ href = '', list, inChrome, shown }: Control, place: Stop, map: PageMap): boolean {
  const isSameDocument = href.replace(/#.*/, '') === place.url.replace(/#.*/, '');
  return (
    isSameDocument &&
    // If the page is at a named hash route already, another route is a section of the app and no filter.
    !/#!?\/(?!all$)\w/.test(place.url) &&
    /#!?\/\w*$/.test(href) &&
    list === undefined &&
    !inChrome &&
    shown &&
    map.lists.length > 0 &&
    !map.namedLinks.some((link) => link.href === href)
  );
}

function isRowLink({ row }: Flow, control: Control): boolean {
  return row !== undefined && wordingOf(control).includes(row.key.slice(0, NAME_CHARACTERS));
}

export function planLink(probe: Probe, place: Stop, flow: Flow, control: Control, evidence: Evidence): void {
  const isCount = !isRowLink(flow, control) && /^\d+$/.test(control.label);
  const factor =
    (isCount ? CLOSENESS.count : control.shown ? 1 : CLOSENESS.hidden) *
    (isHousekeeping(control.section ?? '') ? CLOSENESS.housekeeping : 1);
  const isInMenu = place.isStart && (control.standing === 'menu' || control.standing === 'navigation');
  const isSubsection = isInMenu && namesCollection(control.label) && !isHousekeeping(control.label);
  const least = isSection(control, place) ? PRIORITY.section : isSubsection ? PRIORITY.subsection : 0;
  const isHiddenFilter =
    !control.shown && !control.inChrome && !/#!?\/\w/.test(place.url) && /#!?\/\w*$/.test(control.href ?? '');
  // A hidden hash link beside a list with no rows yet is one of that list's filters.
  if (isWorthFollowing(flow, control) && (!isHiddenFilter || isRowLink(flow, control)))
    planView(
      probe,
      place,
      flow,
      { href: control.href as string, label: wordingOf(control), ...evidence },
      factor,
      least,
    );
}

/** Whether a link may lead to a view with records or a form in it. */
export function isWorthFollowing(flow: Flow, control: Control): boolean {
  const href = control.href as string;
  const { pathname } = new URL(href);
  const wording = wordingOf(control);
  if (
    BROKEN.test(pathname) ||
    VERB_THEN_NAME.test(pathname) ||
    [...queryOf(href)].some(([key, value]) => value && NO_VIEW_KEY.test(key))
  )
    return false;
  const isJump = /#[^/!]+$/.test(href) && !/\p{L}/u.test(control.label);
  const isAside =
    isJump ||
    setsPreference(wording) ||
    NOT_A_PAGE.test(pathname) ||
    isAboutApp(wording) ||
    /^(login|next|cancel)$/.test(actionOf(wording) ?? '') ||
    /\bprevious\b/i.test(wording);
  return isRowLink(flow, control) || !isAside;
}

/** Queues the first visit to a view, or raises its priority where this is a better way to it. */
export function planView(
  { exploration }: Probe,
  from: Stop,
  { row: near }: Flow,
  { href, label, doubtful }: { href: string; label: string; doubtful: boolean },
  factor = 1,
  leastPriority = 0,
): void {
  const { routes, jobs } = exploration;
  if (!isInApp(exploration.app, href)) return;
  const url = plainAddress(routes, href);
  const route = routeFor(routes, url);
  const { variables } = route;
  const known = routeFor(routes, from.url).variables;
  const record = variables.findLast(
    (variable) => variable.kind === 'record' && !known.some(({ value }) => value === variable.value),
  );
  // A row also links to other records, such as its author, and those are of another kind.
  const row =
    near &&
    (label.includes(near.key.slice(0, NAME_CHARACTERS)) ||
      /^\W*\d*$/.test(label) ||
      actionOf(label) ||
      onlyShows(label))
      ? near
      : undefined;
  const isNamed = record !== undefined && label.includes(row?.key ?? record.value);
  const action = isNamed || (record && near && !row) ? undefined : actionOf(label);
  const [here, there] = [from.url, url].map((address) => `${routeOf(address).replace(/\/$/, '')}/`) as [string, string];
  const isForm = action === 'create' || action === 'edit';
  const nearness = nearnessOf(here, there);
  const isOtherPlace = variables.some(
    ({ kind, value }) => kind === 'place' && !routeOf(routes.start).includes(encodeURIComponent(value)),
  );
  const tail = segmentsOf(url).slice(-1).join();
  const isInSettings = (address: string): boolean => routeFor(routes, address).words.some(holdsSettings);
  const entersSettings = isInSettings(url) && !isInSettings(from.url);
  const weight =
    from.weight *
    factor *
    (isForm || (record && (row || isNamed)) ? Math.min(CLOSENESS.own, nearness + CLOSENESS.bonus) : nearness) *
    ((!record && isHousekeeping(`${label} ${tail}`)) || entersSettings ? CLOSENESS.housekeeping : 1) *
    (isOtherPlace ? CLOSENESS.otherPlace : 1) *
    (from.record && !record && !isForm && isBelowRecord(route) && !namesCollection(label) ? CLOSENESS.belowRecord : 1);
  // A container's own page lists what it holds.
  const isCollection = nearness === CLOSENESS.above || (/\p{L}/u.test(label) && [tail, label].some(namesCollection));
  const earned =
    weight *
    (action === 'create'
      ? PRIORITY.create
      : action === 'edit' || (record && (row || isNamed))
        ? PRIORITY.record
        : isCollection && !record
          ? PRIORITY.collection
          : PRIORITY.link);
  const priority = Math.max(earned, isOtherPlace ? 0 : leastPriority);
  const name = record
    ? (row?.key ?? (isForm ? record.value : label))
    : variables.some(({ kind }) => kind === 'record')
      ? from.record
      : undefined;
  const place: Stop = {
    url,
    weight,
    via: isNamed || name === label ? '' : label,
    record: name,
    listing: near && !from.setup ? { url: from.url, frames: from.frames, list: near.list } : from.listing,
    doubt: doubtful ? heldRequest(linkSignature(url), from.url, label) : undefined,
  };
  const key = viewKey(routes, url);
  const queued = jobs.find((job) => job.kind === 'view' && viewKey(routes, job.place.url) === key);
  if (queued && queued.priority < priority) Object.assign(queued, { place, priority, label });
  if (!queued && !exploration.seen[`view ${key}`] && weight >= CLOSENESS.least)
    jobs.push({ kind: 'view', place, priority, label });
}

function namesCollection(name: string): boolean {
  return !name.includes(' ') && pluralize.singular(name) !== name;
}

/** Both are routes that end in a slash. */
function nearnessOf(here: string, there: string): number {
  if (there.startsWith(here)) return CLOSENESS.within;
  if (here.startsWith(there) && there !== '/') return CLOSENESS.above;
  return there.startsWith(here.replace(/[^/]+\/$/, '')) ? CLOSENESS.beside : CLOSENESS.elsewhere;
}

/** Queues the page that a row's name links to. */
export function planRowLink(
  probe: Probe,
  place: Stop,
  flow: Flow,
  link: Control,
  map: PageMap,
  list: ScannedList,
): void {
  const { href = '', label } = link;
  const evidence = evidenceFor(probe, place, link, map, list);
  if (evidence) planView(probe, place, flow, { href, label, ...evidence });
  else if (isInApp(probe.exploration.app, href)) holdLink(probe, place, href, label);
}
