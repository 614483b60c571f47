import { type Action, actionOf } from '../language/actions.ts';
import { phraseTest } from '../language/words.ts';
import type { Control, Form, InputField, PageMap, ScannedList } from '../page/scan/page-map.ts';
import { queryOf, routeOf } from '../recipe/address.ts';
import { isInApp } from '../recipe/app.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { controlId, meet } from './exploration.ts';
import { CLUE_WEIGHTS, type Clue } from './nouns.ts';
import { EMPTY_FLOW, type Flow, type Place, type RowContext } from './observation.ts';
import type { Probe } from './probes/probe.ts';
import { draftUnproven } from './probes/unproven.ts';
import { assessControl, wordingOf } from './risk.ts';
import { isRoutingPair, routeFor, viewKey } from './routes.ts';

/** What to try first: what people come to an app to do, then ways to more of it, then the rest. */
export const PRIORITY = {
  create: 92,
  form: 90,
  search: 88,
  record: 86,
  rowAction: 82,
  edit: 80,
  action: 68,
  rowGesture: 66,
  filter: 62,
  link: 60,
  opener: 52,
  unknown: 42,
  tab: 40,
};
const BY_ACTION: Partial<Record<Action, number>> = {
  create: PRIORITY.create,
  edit: PRIORITY.edit,
  rename: PRIORITY.edit,
  delete: PRIORITY.edit,
  search: PRIORITY.action,
  close: PRIORITY.action,
};
/** How much of a page's weight passes to the page that a link leads to. */
const CLOSENESS = {
  own: 0.97,
  within: 0.88,
  beside: 0.8,
  elsewhere: 0.66,
  housekeeping: 0.55,
  hidden: 0.85,
  otherPlace: 0.5,
};
const MOST_DEPTH = 3;
const LEAST_WEIGHT = 0.12;

const isHousekeeping = phraseTest(
  'settings,preferences,profile,account,password,help,about,docs,documentation,license,licenses,terms,privacy,api,swagger,theme,language,history,activity,feed,rss,einstellungen,hilfe,paramètres,aide,ajustes,ayuda',
);
const leadsNowhere = phraseTest(
  'copy,print,download,export,fullscreen,full screen,zoom,theme,dark mode,light mode,language,help,refresh,reload,previous,sort,bold,italic,undo,redo,skip to,preview',
);
const isVerb = phraseTest(
  'mark,star,unstar,archive,complete,assign,approve,reject,pin,follow,watch,like,favorite,favourite,flag,move,duplicate,reopen,resolve,restore,enable,disable,comment,reply,upload,subscribe,lock,tag,label,book,reserve,vote',
);
const isMoreMenu = phraseTest('more,actions,options,menu,kebab,ellipsis,dots,mehr,aktionen,plus,más');
const NOT_A_PAGE =
  /\.(pdf|zip|gz|tar|tgz|png|jpe?g|gif|svg|csv|xlsx?|docx?|rss|atom|xml|json|ics|txt|patch|diff|bundle)$|\/(raw|download|export|archive|attachments?)(\/|$)/i;

export function isSearchField({
  type,
  label,
  placeholder,
  name,
  hint,
  multiline,
  kind,
  typeable,
}: InputField): boolean {
  if (multiline || (kind !== 'text' && !typeable)) return false;
  const says = (text: string): boolean => /^(search|filter)$/.test(actionOf(text) ?? '');
  return (
    type === 'search' ||
    /^(q|s|query|keywords?|term)$/.test(name) ||
    [label, placeholder, name].some(says) ||
    (!label && says(hint))
  );
}

export function isOnRecord({ exploration }: Probe, place: Place, flow: Flow): boolean {
  return (
    flow.row !== undefined || routeFor(exploration.routes, place.url).variables.some(({ kind }) => kind === 'record')
  );
}

export function listClues(list: ScannedList, pageClues: Clue[]): Clue[] {
  return [
    ...pageClues,
    { text: list.title, weight: CLUE_WEIGHTS.caption },
    { text: list.hint, weight: CLUE_WEIGHTS.markup, loose: true },
  ];
}

function rowFlow(scanned: ScannedList, clues: Clue[]): Flow | undefined {
  const { list, sample, rows } = scanned;
  if (!sample) return undefined;
  const keys = rows.map((row) => String(row[list.key]));
  const other = keys.find(
    (key) => key !== sample.key && keys.indexOf(key) === keys.lastIndexOf(key) && key.length < 200,
  );
  const row: RowContext = { list, key: sample.key, other, clues };
  return {
    ...EMPTY_FLOW,
    row,
    args: { [list.key]: sample.key },
    parameters: { [list.key]: { type: 'string' } },
    required: [list.key],
  };
}

/** Queues what a freshly opened page offers. */
export async function planPage(probe: Probe, place: Place, map: PageMap, menus: ScannedList[]): Promise<void> {
  const rowFlows = map.lists.map((list, index) =>
    menus.includes(list) ? undefined : rowFlow(list, listClues(list, index === 0 ? place.clues : [])),
  );
  // Lists after the first are side matter, and so is any list on a record's own page.
  const placeFor = (list?: number): Place =>
    list === undefined || (list === 0 && !place.record) ? place : { ...place, weight: place.weight * 0.6 };
  for (const form of map.forms) {
    const flow = form.list === undefined ? EMPTY_FLOW : rowFlows[form.list];
    if (flow) await planForm(probe, placeFor(form.list), flow, form, map);
  }
  const inForms = new Set(
    map.forms
      .filter(isEntryForm)
      .flatMap(({ buttons }) =>
        buttons
          .filter((button) => !(isOnRecord(probe, place, EMPTY_FLOW) && standsAlone(button)))
          .map(({ ref }) => ref),
      ),
  );
  for (const control of map.controls.filter(({ ref }) => !inForms.has(ref))) {
    const flow = control.list === undefined ? EMPTY_FLOW : rowFlows[control.list];
    if (flow) await planControl(probe, placeFor(control.list), flow, control, map);
  }
  for (const [index, flow] of rowFlows.slice(0, 2).entries())
    if (flow) planRowGestures(probe, placeFor(index), flow, map.lists[index] as ScannedList);
}

function isEntryForm({ fields }: Form): boolean {
  return fields.some((field) => field.kind !== 'toggle');
}

/** A form's Delete or Close does its work whatever the fields hold. */
function standsAlone(button: Control): boolean {
  const action = actionOf(wordingOf(button));
  return (
    (action === 'delete' && (button.submits || !/^remove/i.test(button.label))) ||
    (action === 'close' && button.label.includes(' ')) ||
    (!action && button.submits && isVerb(button.label) && !/comment|reply/i.test(button.label))
  );
}

async function planForm(probe: Probe, place: Place, flow: Flow, form: Form, map: PageMap): Promise<void> {
  const { exploration } = probe;
  const [only, ...rest] = form.fields;
  // A dropdown of numbers beside a list sets its page size.
  if (!only || (rest.length === 0 && !form.list && only.options?.every(({ text }) => /^\d/.test(text)))) return;
  if (
    form.fields.every(({ kind }) => kind === 'toggle') &&
    !form.buttons.some((button) => actionOf(wordingOf(button)) === 'save')
  ) {
    for (const field of form.fields) await planControl(probe, place, flow, asControl(field, form), map);
    return;
  }
  const isSearch =
    form.fields.some(isSearchField) &&
    form.native?.method !== 'POST' &&
    form.fields.filter(({ kind }) => kind === 'text').length <= 2;
  const scope = form.inChrome && !isSearch ? '' : viewKey(exploration.routes, place.url);
  if (
    meet(exploration, `form ${scope} ${form.signature} ${Boolean(place.setup)}`) > 0 ||
    form.fields.some(({ type }) => type === 'password')
  )
    return;
  const isRepeated = meet(exploration, `form ${form.signature}`) > 1 && form.inChrome;
  const isMinor = rest.length === 0 && only.kind !== 'text';
  const base = isSearch
    ? map.lists.length > 0 || place.weight === 1
      ? PRIORITY.search
      : PRIORITY.tab
    : isMinor
      ? PRIORITY.action
      : PRIORITY.form;
  const label = form.title || only.label || only.placeholder || only.name;
  exploration.jobs.push({
    kind: isSearch ? 'search' : 'form',
    place,
    flow,
    signature: form.signature,
    label,
    priority: base * place.weight * (isRepeated ? 0.5 : 1),
  });
}

function asControl({ ref, label, hint, checked }: InputField, { inChrome, inDangerZone, signature }: Form): Control {
  const warnings: Control['warnings'] = inDangerZone ? ['zone'] : [];
  return {
    ref,
    kind: 'toggle',
    grade: 'semantic',
    label,
    tooltip: '',
    hint,
    signature: `${signature} ${hint}`,
    shown: true,
    checked,
    inChrome,
    inDialog: false,
    warnings,
    submits: false,
  };
}

function planRowGestures({ exploration }: Probe, place: Place, flow: Flow, scanned: ScannedList): void {
  const { list } = scanned;
  if (meet(exploration, `rows ${list.rows} ${list.fields.map(({ name }) => name)}`) > 0) return;
  const target: Target = {
    description: 'the name',
    locators: [],
    row: { list, key: { param: list.key } },
    ...(place.frames && { frames: place.frames }),
  };
  // A row that is a link is followed as one, and a click on it would open one more record.
  const gestures = list.fields.some(({ read }) => read === 'href')
    ? (['hover'] as const)
    : (['hover', 'double_click', 'right_click', 'click'] as const);
  for (const gesture of gestures) {
    const priority =
      (gesture === 'hover' || gesture === 'right_click' ? PRIORITY.rowAction : PRIORITY.rowGesture) * place.weight;
    exploration.jobs.push({
      kind: 'control',
      place,
      flow,
      step: { do: gesture, target },
      label: `${gesture} on a row`,
      priority,
      watched: list,
    });
  }
}

/** Queues a control, or notes why it is left alone. */
export async function planControl(
  probe: Probe,
  place: Place,
  flow: Flow,
  control: Control,
  map: PageMap,
): Promise<void> {
  const { exploration, bench, allowed } = probe;
  const { routes, app } = exploration;
  const wording = wordingOf(control);
  const action = actionOf(wording);
  if (control.href && !isInApp(app, control.href)) return;
  if (control.href && !flow.row && isSameList(control.href, place.url)) return;
  // A link that a script handles, or that switches a hash route, is tried as a button.
  const isFollowed =
    control.href !== undefined && !control.warnings.includes('acts') && !isRouteSwitch(control, place, map);
  const onRecord = isOnRecord(probe, place, flow);
  const named = flow.row ? control.signature.replace(flow.row.key.replace(/\d+/g, ''), '') : control.signature;
  const address =
    control.href ??
    (control.endpoint && URL.canParse(control.endpoint, place.url)
      ? new URL(control.endpoint, place.url).href
      : undefined);
  const scope = address ? viewKey(routes, address) : control.inChrome ? '' : viewKey(routes, place.url);
  const key = `${isFollowed ? '' : named} ${scope} ${flow.row && !isFollowed ? flow.row.list.rows : ''}`;
  const isRecordLink =
    flow.row !== undefined && control.href !== undefined && wording.includes(flow.row.key.slice(0, 40));
  const { risk, reason } = assessControl(
    isRecordLink ? { ...control, label: '', tooltip: '', hint: '' } : control,
    onRecord,
  );
  const id = controlId(key);
  if (risk === 'dangerous' && !allowed.includes(id)) {
    if (meet(exploration, `skipped ${key}`) > 0 || (!control.shown && !control.href)) return;
    exploration.log.skipped.push({ id, label: control.label || wording, url: place.url, reason, dangerous: true });
    if (!control.href && action !== 'logout') await draftUnproven(probe, place, flow, control, reason);
    return;
  }
  if (isFollowed) return planLink(probe, place, flow, control);
  const isIdle =
    action === 'cancel' ||
    action === 'next' ||
    action === 'login' ||
    (action === 'close' && !control.label.includes(' ')) ||
    leadsNowhere(control.label || wording);
  if (!control.shown || isIdle || flow.labels.length >= MOST_DEPTH || meet(exploration, `control ${key}`) > 0) return;
  const isTelling = (action && action in BY_ACTION) || isVerb(wording);
  // What shows on page after page belongs to the app's frame, and has been tried.
  if (meet(exploration, `control ${named}`) > 1 && !isTelling) return;
  const target = await bench.describe(control.ref, place, flow);
  // One of many like controls belongs to a record that the learner cannot name.
  if (!target || (!target.row && (target.fingerprint?.twins ?? 0) > 1)) return;
  const watched = flow.row?.list ?? map.lists[0]?.list;
  const group =
    watched && !flow.row && flow.steps.length === 0 && !isTelling
      ? await bench.page.controlGroup(control.ref)
      : undefined;
  const step: Step = { do: 'click', target };
  const priority =
    priorityOf(control, flow, group !== undefined && (control.kind === 'tab' || control.href !== undefined)) *
    place.weight;
  exploration.jobs.push({
    kind: 'control',
    place,
    flow,
    step,
    control,
    watched,
    group,
    label: wording,
    priority,
    danger: risk === 'dangerous' ? reason : undefined,
  });
}

function priorityOf(control: Control, flow: Flow, mayFilter: boolean): number {
  const wording = wordingOf(control);
  const action = actionOf(wording);
  const known = (action && BY_ACTION[action]) ?? (isVerb(wording) ? PRIORITY.action : undefined);
  const isMenu = isMoreMenu(`${wording} ${control.hint}`);
  const plain = mayFilter
    ? PRIORITY.filter
    : isMenu
      ? PRIORITY.action
      : control.kind === 'opener'
        ? PRIORITY.opener
        : control.kind === 'tab'
          ? PRIORITY.tab
          : PRIORITY.unknown;
  const picksRow = control.kind === 'toggle' && /select/i.test(`${wording} ${control.hint}`);
  const own =
    flow.row && flow.steps.length === 0 && !picksRow ? Math.max(known ?? 0, PRIORITY.rowAction) : (known ?? plain);
  return (
    own *
    0.93 ** flow.labels.length *
    (control.inChrome && !known ? 0.8 : 1) *
    (isHousekeeping(wording) ? CLOSENESS.housekeeping : 1)
  );
}

/** A link that only sorts, pages or filters what shows. */
function isSameList(href: string, url: string): boolean {
  const pairs = [...queryOf(href)];
  return (
    routeOf(href) === routeOf(url) &&
    !pairs.some(([key, value]) => isRoutingPair(key, value) || /(id|edit|delete|remove|logout)$/i.test(key))
  );
}

/** A hash link beside a list may only filter it, which a click shows and a fresh load does not. */
function isRouteSwitch({ href = '', list, inChrome, shown }: Control, place: Place, map: PageMap): boolean {
  const isSameDocument = href.replace(/#.*/, '') === place.url.replace(/#.*/, '');
  return (
    isSameDocument &&
    /#!?\/\w*$/.test(href) &&
    list === undefined &&
    !inChrome &&
    shown &&
    map.lists.length > 0 &&
    !map.namedLinks.some((link) => link.href === href)
  );
}

function planLink(probe: Probe, place: Place, flow: Flow, control: Control): void {
  const href = control.href as string;
  if (NOT_A_PAGE.test(new URL(href).pathname) && !flow.row) return;
  if (actionOf(control.label) === 'login' || [...queryOf(href).keys()].some((key) => /popup|^lang/.test(key))) return;
  planView(probe, place, flow, href, wordingOf(control), control.shown ? 1 : CLOSENESS.hidden);
}

/** Queues the first visit to a view, or raises its priority where this is a better way to it. */
export function planView(
  { exploration }: Probe,
  from: Place,
  flow: Flow,
  url: string,
  label: string,
  factor = 1,
): void {
  const { routes, jobs } = exploration;
  if (!isInApp(exploration.app, url)) return;
  const { variables } = routeFor(routes, url);
  const known = routeFor(routes, from.url).variables;
  const record = variables.findLast(
    (variable) => variable.kind === 'record' && !known.some(({ value }) => value === variable.value),
  );
  const action = record && label.includes(flow.row?.key ?? record.value) ? undefined : actionOf(label);
  const [here, there] = [from.url, url].map((address) => `${routeOf(address).replace(/\/$/, '')}/`) as [string, string];
  const parent = here.replace(/[^/]+\/$/, '');
  const isOwn = (record && flow.row) || action === 'create' || action === 'edit';
  const nearness = there.startsWith(here)
    ? CLOSENESS.within
    : there.startsWith(parent)
      ? CLOSENESS.beside
      : CLOSENESS.elsewhere;
  const isOtherPlace = variables.some(
    ({ kind, value }) => kind === 'place' && !routeOf(routes.start).includes(encodeURIComponent(value)),
  );
  const weight =
    from.weight *
    factor *
    (isOwn ? Math.min(CLOSENESS.own, nearness + 0.12) : nearness) *
    (isHousekeeping(`${label} ${there.slice(parent.length)}`) && !record ? CLOSENESS.housekeeping : 1) *
    (isOtherPlace ? CLOSENESS.otherPlace : 1);
  const priority =
    weight *
    (action === 'create' ? PRIORITY.create : record || action === 'edit' ? PRIORITY.record : PRIORITY.link + 15);
  const key = viewKey(routes, url);
  const inherited =
    record && flow.row
      ? flow.row.clues
      : (action === 'create' || action === 'edit') && there.startsWith(here)
        ? (flow.row?.clues ?? from.clues).map((clue) => ({ ...clue, weight: clue.weight / 2 }))
        : [];
  const name = record
    ? (flow.row?.key ?? label)
    : variables.some(({ kind }) => kind === 'record')
      ? from.record
      : undefined;
  const place: Place = { url, weight, via: label, record: name, clues: inherited, heading: '' };
  const queued = jobs.find((job) => job.kind === 'view' && viewKey(routes, job.place.url) === key);
  if (queued && queued.priority < priority) Object.assign(queued, { place, priority, label });
  if (!queued && !exploration.seen[`view ${key}`] && weight >= LEAST_WEIGHT)
    jobs.push({ kind: 'view', place, priority, label });
}
