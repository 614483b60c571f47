import pluralize from 'pluralize';
import { type Action, actionOf } from '../../language/actions.ts';
import { phraseTest, wordsOf } from '../../language/words.ts';
import { isRoutingPair } from '../../model/routes.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { queryOf, routeOf, segmentsOf } from '../../recipe/address.ts';
import { wordingOf } from '../../risk/control.ts';
import { isCoreVerb, isVerb, shownState } from '../../risk/words.ts';
import { labelsOf } from '../../trace/trace.ts';
import { type Flow, isPicked, type Stop } from '../exploration.ts';

/** What to try first: what people come to an app to do, then ways to more of it, then the rest. */
export const PRIORITY = {
  start: 130,
  /** Each entry of the main navigation is opened before any is explored further. */
  section: 125,
  create: 92,
  form: 90,
  search: 88,
  record: 86,
  coreAction: 86,
  rowAction: 82,
  edit: 86,
  collection: 80,
  frame: 80,
  link: 64,
  rowGesture: 66,
  filter: 64,
  addToRecord: 58,
  action: 56,
  /** A collection in a submenu of the main navigation, whatever that submenu is called. */
  subsection: 52,
  minorField: 50,
  opener: 44,
  tab: 40,
  unknown: 36,
};

/** How much of a page's weight passes to what is reached from it. */
export const CLOSENESS = {
  own: 0.97,
  within: 0.9,
  beside: 0.85,
  above: 0.82,
  /** The pages below a record's own are still about that record, unless they list what it holds. */
  belowRecord: 0.7,
  elsewhere: 0.68,
  sideList: 0.6,
  /** A dashboard shows a little of everything, and each section shows its own part better. */
  dashboard: 0.45,
  /** A link that is only a number leads to who or what was counted. */
  count: 0.6,
  otherPlace: 0.5,
  housekeeping: 0.45,
  hidden: 0.85,
  perStep: 0.93,
  /** Of many ways to make something on one page, the later ones are mostly variants of the first. */
  variant: 0.88,
  /** A record or a form is nearly as close as the page that leads to it, wherever its address lies. */
  bonus: 0.12,
  /** A control in the app's frame with no known verb is about the app itself. A form there is the same on each page. */
  chrome: 0.8,
  repeatedForm: 0.5,
  /** A second record of a kind shows only the few actions that depend on its state. */
  otherState: 0.9,
  /** A long menu or a tab holds the app's every command, and few of them are about records. */
  appMenu: 0.6,
  /** A page that is further off is not worth a load. */
  least: 0.12,
};

const BY_ACTION: Partial<Record<Action, number>> = {
  create: PRIORITY.create,
  edit: PRIORITY.edit,
  rename: PRIORITY.edit,
  delete: PRIORITY.edit,
  search: PRIORITY.action,
};

export const isHousekeeping: (text: string) => boolean = phraseTest(
  'settings,preferences,prefs,options panel,control panel,configure,configuration,profile,account,password,theme,themes,appearance,customize,customise,language,history,activity,feed,rss,notifications,advanced,system,setup,diagnostics,logs,view log,tools,import,admin,administration,report,reports,statistics,plugins,extensions,einstellungen,paramètres,ajustes,設定,设置',
);
/** All that lies below such a part of an address is housekeeping. `admin` is absent, since whole apps live below it. */
export const holdsSettings: (segment: string) => boolean = phraseTest(
  'settings,preferences,prefs,configuration,config,setup,system',
);
/** Pages about the app, which hold none of the person's records. */
export const isAboutApp: (text: string) => boolean = phraseTest(
  'help,about,docs,documentation,license,licenses,terms,privacy,api,swagger,changelog,release notes,shortcuts,hilfe,impressum,aide,ayuda',
);
export const isMoreMenu: (text: string) => boolean = phraseTest(
  'more,actions,options,menu,kebab,ellipsis,dots,mehr,aktionen,plus,más,その他,更多,더보기',
);
/** Tabs that usually hold the app's records where the first tab does not. */
const showsRecords = phraseTest('recent,all,latest,list,alle,tous,todos');
/** A record's panel or tab in which people write about it. */
const holdsRemarks = phraseTest(
  'comments,notes,replies,discussion,kommentare,notizen,commentaires,comentarios,コメント',
);
/** Choices that sort a record into the person's work, as against its technical settings. */
export const isFiling: (text: string) => boolean = phraseTest(
  'label,labels,tag,tags,status,state,priority,category,categories,assignee,assignees,milestone,project,type,stage',
);

/** A longer label only mentions a status or a folder, and is not the field for it. */
const MOST_FILING_WORDS = 2;

export function namesFiling(label: string): boolean {
  return isFiling(label) && label.split(' ').length <= MOST_FILING_WORDS;
}

/** Links that differ in no more than this are the folders or filters of one list. */
function pageOf(address: string): string {
  return `${routeOf(address)} ${[...queryOf(address)].filter(([key, value]) => isRoutingPair(key, value))}`;
}

/** An entry of the start page's main navigation that may hold the person's records. */
export function isSection(control: Control, { isStart, url }: Stop): boolean {
  const { standing, shown, section, href, label } = control;
  return (
    isStart === true &&
    standing === 'navigation' &&
    shown &&
    href !== undefined &&
    section === undefined &&
    pageOf(href) !== pageOf(url) &&
    !isHousekeeping(`${label} ${segmentsOf(href).at(-1)}`) &&
    !actionOf(label)
  );
}

/** An entry of the navigation that leads to no page, and shows further entries. */
export function opensSections({ kind, standing, href }: Control): boolean {
  return kind === 'opener' && href === undefined && (standing === 'navigation' || standing === 'menu');
}

/** What a control's own words promise, where they promise anything. */
export function promiseOf(wording: string, onRecord: boolean): number | undefined {
  const action = actionOf(wording);
  if (action === 'close') return onRecord ? PRIORITY.coreAction : undefined;
  if (action === 'create' && onRecord) return isCoreVerb(wording) ? PRIORITY.coreAction : PRIORITY.addToRecord;
  const [verb = ''] = wording.split(' ');
  if (isCoreVerb(verb)) return PRIORITY.coreAction;
  return (action && BY_ACTION[action]) ?? (isVerb(wording) ? PRIORITY.action : undefined);
}

/** "Fulfill order" on an order's page is one of its changes of state, though Rote does not know the verb. */
export function actsOnOwnRecord(control: Control, { url, record }: Stop): boolean {
  const [, noun, ...rest] = wordsOf(control.label);
  const isOwn = (word: string): boolean => pluralize.singular(word) === noun;
  return (
    record !== undefined &&
    control.kind === 'button' &&
    rest.length === 0 &&
    segmentsOf(url).flatMap(wordsOf).some(isOwn)
  );
}

export function priorityOf(control: Control, place: Stop, flow: Flow, onRecord: boolean, mayFilter: boolean): number {
  // A button that the first record of its kind lacked is a change of state.
  const isOfState = place.state !== undefined && control.kind === 'button' && flow.steps.length === 0 && !flow.row;
  if (isOfState || actsOnOwnRecord(control, place)) return PRIORITY.coreAction;
  const wording = wordingOf(control);
  // In a menu bar, "Edit" is the name of a menu.
  const isMenuName = control.kind === 'opener' && control.inChrome && actionOf(wording) !== 'create';
  const promised = isMenuName ? undefined : promiseOf(wording, onRecord);
  const picksRow = control.kind === 'toggle' && /select|check\//i.test(`${wording} ${control.hint}`);
  const isRowControl =
    flow.row !== undefined && (flow.steps.length === 0 || (isPicked(flow) && labelsOf(flow).length === 0));
  const own = isRowControl
    ? Math.max(promised ?? 0, picksRow ? PRIORITY.rowGesture : PRIORITY.rowAction)
    : (promised ?? plainPriority(control, onRecord, mayFilter));
  return own * CLOSENESS.perStep ** labelsOf(flow).length * (control.inChrome && !promised ? CLOSENESS.chrome : 1);
}

function plainPriority(control: Control, onRecord: boolean, mayFilter: boolean): number {
  const wording = wordingOf(control);
  if (onRecord && holdsRemarks(wording)) return PRIORITY.edit;
  if (control.kind === 'tab' && showsRecords(wording) && !onRecord) return PRIORITY.collection;
  if (mayFilter || shownState(wording)) return PRIORITY.filter;
  if (control.kind === 'tab') return PRIORITY.tab;
  if (isMoreMenu(`${wording} ${control.hint}`)) return onRecord ? PRIORITY.edit : PRIORITY.action;
  return control.kind === 'opener' ? PRIORITY.opener : PRIORITY.unknown;
}
