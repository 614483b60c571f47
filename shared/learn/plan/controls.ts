import { actionOf, namesMany } from '../../language/actions.ts';
import { phraseTest } from '../../language/words.ts';
import { recordPageKey, viewKey } from '../../model/routes.ts';
import type { Control, PageMap } from '../../page/scan/page-map.ts';
import { queryOf, segmentsOf } from '../../recipe/address.ts';
import { isInApp } from '../../recipe/app.ts';
import type { Target } from '../../recipe/target.ts';
import { namesRecord } from '../../requests/addresses.ts';
import { FORGERY_TOKEN, ID } from '../../requests/keys.ts';
import { assessControl, leadsToNew, onlyShows, withoutRowName, wordingOf } from '../../risk/control.ts';
import { isVerb } from '../../risk/words.ts';
import { labelsOf } from '../../trace/trace.ts';
import { type ControlJob, type Flow, meet, type Stop } from '../exploration.ts';
import { controlId, isOnRecord, type Probe, targetOf } from '../probe.ts';
import { isRouteSwitch, isSameList, isWorthFollowing, planLink } from './links.ts';
import {
  CLOSENESS,
  isAboutApp,
  isHousekeeping,
  isMoreMenu,
  isSection,
  opensSections,
  PRIORITY,
  priorityOf,
  promiseOf,
} from './priorities.ts';
import { traceUntried } from './untried.ts';
import { evidenceFor, holdLink, skip } from './vouching.ts';

/** The most clicks from a page to a control. What lies deeper is no everyday task. */
const MOST_DEPTH = 3;
const UNVOUCHED = 'it is a link, and nothing shows that it only opens a page';

const leadsNowhere = phraseTest(
  'copy,cut,paste,print,download,export,fullscreen,full screen,zoom,theme,dark mode,light mode,language,refresh,reload,previous,sort,bold,italic,undo,redo,skip to,preview,hide,sidebar,navigation,new window,new tab,browser tab,permalink,link,columns,per page,density,selection,deselect,unselect',
);

/** Queues a control, or notes why it is left alone. */
export async function planControl(
  probe: Probe,
  place: Stop,
  flow: Flow,
  control: Control,
  map: PageMap,
): Promise<void> {
  const { exploration, allowed } = probe;
  const { routes, app } = exploration;
  const { href, endpoint } = control;
  if (href && (!isInApp(app, href) || (!flow.row && isSameList(routes, href, place.url)))) return;
  const wording = wordingOf(control);
  const isNamed = map.namedLinks.some((link) => link.href === href);
  // A fragment that is neither a route nor a record's name leads to no other view.
  if (href && /#[^/!]+$/.test(href) && !isNamed && (!control.shown || /^skip\b/i.test(wording))) return;
  // A link that a script handles is tried as a button. Only a click shows whether a router handles one for a new record.
  const isFollowed =
    href !== undefined &&
    !control.warnings.includes('acts') &&
    !isRouteSwitch(control, place, map) &&
    !(map.isRouted && control.standing !== 'name' && leadsToNew(href, wording));
  const named = flow.row ? control.signature.replace(flow.row.key.replace(/\d+/g, ''), '') : control.signature;
  const address =
    href ?? (endpoint && URL.canParse(endpoint, place.url) ? new URL(endpoint, place.url).href : undefined);
  const onRecord = isOnRecord(probe, place, flow);
  const scope = address ? viewKey(routes, address) : isOfApp(control, onRecord) ? '' : viewKey(routes, place.url);
  const key = `${isFollowed ? '' : named} ${scope} ${flow.row && !isFollowed ? flow.row.list.rows : ''}`;
  // Each page below a record's own shows that record's buttons again.
  const above = !flow.row && !address && recordPageKey(routes, place.url);
  if (above && above !== scope && exploration.seen[`shown ${named} ${above}`]) return;
  if (above === scope) meet(exploration, `shown ${named} ${above}`);
  const id = controlId(key);
  const evidence = isFollowed ? evidenceFor(probe, place, control, map) : undefined;
  if (evidence) return planLink(probe, place, flow, control, evidence);
  // Another link to the same address has evidence that it only shows, and is followed instead.
  if (isFollowed && map.controls.some((other) => other.href === href && evidenceFor(probe, place, other, map))) return;
  const assessed = assessControl(withoutRowName(control), onRecord);
  const danger = assessed.risk === 'dangerous' ? assessed.reason : undefined;
  const skipped = { id, label: control.label || wording, url: place.url };
  if (isFollowed && !danger && !isWorthFollowing(flow, control)) return;
  if (onRecord && actsAtOnce(control)) {
    if (control.shown && meet(exploration, `control ${key} ${wording}`) === 0)
      await planPress(probe, place, flow, control, map, { id, isHeld: true });
  } else if (danger && !allowed.includes(id)) {
    if (control.shown || href !== undefined) skip(probe, { ...skipped, reason: danger, dangerous: true });
    if (actionOf(wording) !== 'logout') await traceUntried(probe, place, flow, control, { id, danger });
  } else if (href && isFollowed && !allowed.includes(id)) {
    holdLink(probe, place, href, wording);
    skip(probe, { ...skipped, reason: UNVOUCHED, dangerous: onRecord || namesRecord(href) });
  } else if (
    control.shown &&
    !isIdle(control) &&
    labelsOf(flow).length < MOST_DEPTH &&
    meet(exploration, `control ${key}`) === 0
  ) {
    await planPress(probe, place, flow, control, map, { id, danger });
  }
}

/**
 * Whether a control belongs to the app's frame, and so is the same on every page. A record's page may put its own
 * actions there.
 */
function isOfApp(control: Control, onRecord: boolean): boolean {
  const wording = wordingOf(control);
  const isFrame = control.inChrome || control.standing === 'menu';
  return isFrame && !(onRecord && (isVerb(wording) || actionOf(wording) === 'delete'));
}

/** A link with a forgery token is its app's way to change a record in one click. Where its verb is harmless, it is rehearsed. */
function actsAtOnce(control: Control): boolean {
  const wording = wordingOf(control);
  return (
    control.href !== undefined &&
    [...queryOf(control.href).keys()].some((key) => FORGERY_TOKEN.test(key)) &&
    (isVerb(wording) || actionOf(wording) === 'delete') &&
    assessControl({ ...control, href: undefined }, true).risk !== 'dangerous'
  );
}

function isIdle(control: Control): boolean {
  const wording = wordingOf(control);
  const action = actionOf(wording);
  return (
    /^(cancel|next|login)$/.test(action ?? '') ||
    // A bare "Clear" empties a field or takes a chip out of one.
    (action === 'clear' && !wording.includes(' ')) ||
    (action === 'close' && !/^\S+ (?!all\b|this\b|tab|other|menu|panel|dialog|window)/i.test(control.label)) ||
    leadsNowhere(control.label || wording) ||
    // A control in a table's header sorts or lays out a column, or ticks every row.
    control.standing === 'sorter' ||
    // With nothing typed, a bare "Save" has nothing to save.
    /^(save|submit|apply|ok)$/i.test(wording) ||
    // Whatever "Select all" and its like reveal acts on every row.
    (onlyShows(wording) && namesMany(wording) && !/^(show|view|see)\b/i.test(wording)) ||
    isAboutApp(control.label)
  );
}

/** One record of a list is enough to learn on, and opening the others may mark them read. */
function isOfAnotherRecord({ standing, href }: Control, { fingerprint }: Target, flow: Flow): boolean {
  return (
    (fingerprint?.twins ?? 0) > 1 ||
    (flow.row !== undefined && flow.steps.length === 0) ||
    (standing === 'name' &&
      href !== undefined &&
      [...segmentsOf(href), ...queryOf(href).values()].some((part) => ID.test(part)))
  );
}

async function planPress(
  probe: Probe,
  place: Stop,
  flow: Flow,
  control: Control,
  map: PageMap,
  verdict: Pick<ControlJob, 'id' | 'danger' | 'isHeld'>,
): Promise<void> {
  const { exploration, rehearser } = probe;
  const wording = wordingOf(control);
  const onRecord = isOnRecord(probe, place, flow);
  const isTelling = promiseOf(wording, onRecord) !== undefined;
  // What shows on page after page belongs to the app's frame, and has been tried. "Edit" on another kind of record has not.
  const dependsOnPage =
    flow.row !== undefined ||
    (onRecord && !control.inChrome && isMoreMenu(wording)) ||
    (isTelling &&
      !isOfApp(control, onRecord) &&
      actionOf(wording) !== 'search' &&
      (onRecord ? actionOf(wording) !== 'create' : !wording.includes(' ')));
  // A link to a new record is told by its address from others that look the same.
  const opensNew = control.href !== undefined && leadsToNew(control.href, wording);
  const isAllowed = probe.allowed.includes(verdict.id ?? '');
  if (meet(exploration, `control ${control.signature}`) > 0 && !dependsOnPage && !opensNew && !isAllowed) return;
  const isCreator = actionOf(wording) === 'create';
  if (isCreator && meet(exploration, `creator ${place.url} ${wording}`) > 0) return;
  const target = await targetOf(probe, control.ref, place, flow);
  if (!target || (!target.row && !opensNew && isOfAnotherRecord(control, target, flow))) return;
  const watched = flow.row?.list ?? map.lists[0]?.list;
  const mayFilter = watched && !onRecord && flow.steps.length === 0 && !isTelling;
  const group = mayFilter ? await rehearser.page.controlGroup(control.ref) : undefined;
  const weight = place.weight * (isHousekeeping(wording) ? CLOSENESS.housekeeping : 1);
  const novelty = isCreator ? CLOSENESS.variant ** meet(exploration, `creators ${place.url}`) : 1;
  const looksLikeFilter =
    group !== undefined &&
    (control.href !== undefined ||
      group.labels.some((label) => namesMany(label) || /^(open|active|unread)\b/i.test(label)));
  const worth = priorityOf(control, place, flow, onRecord, looksLikeFilter) * weight * novelty;
  const isMainMenu = place.isStart && flow.steps.length === 0 && opensSections(control);
  const least = isSection(control, place) ? PRIORITY.section : isMainMenu ? PRIORITY.collection : 0;
  exploration.jobs.push({
    kind: 'control',
    place: { ...place, weight },
    flow,
    step: { do: 'click', target },
    control,
    watched,
    group,
    label: wording,
    priority: isAllowed ? PRIORITY.create : Math.max(least, worth),
    ...verdict,
  });
}
