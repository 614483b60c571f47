import { actionOf } from '../language/actions.ts';
import { hasWord, wordsOf } from '../language/words.ts';
import type { Control, ScannedList } from '../page/scan/page-map.ts';
import { queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import { addressShows, isRecordNoun, namesRecord } from '../requests/addresses.ts';
import type { RequestRules } from '../requests/gate.ts';
import { ID, isIdKey } from '../requests/keys.ts';
import { requestSignature } from '../requests/signature.ts';
import { assessControl, withoutRowName, wordingOf } from './control.ts';
import { saysSearch } from './search.ts';
import { isVerb, isViewWord, namesNew, namesReplying, namesViewing, shownState } from './words.ts';

/** A shorter word begins too many others to be taken for one in the page's address. */
const LEAST_STEM = 4;

/** Why a control is believed to only show something. */
export interface Evidence {
  ground: string;
  /** Controls that act have looked like this too, so the tripwire checks on it. */
  doubtful: boolean;
}

export type ControlFacts = Pick<Control, 'label' | 'tooltip' | 'hint' | 'href' | 'standing' | 'kind' | 'submits'>;

export interface Surroundings {
  /** The address of the page that shows the control. */
  page: string;
  /** The page is one record's, though its address may not show it. */
  onRecord?: boolean;
  /** The list in whose row it sits. The one that the page is for `leads`. */
  list?: Pick<ScannedList, 'list' | 'rows'> & { leads: boolean };
  rules: RequestRules;
}

/** A control's facts, as the rules below ask about them. */
interface Case extends ControlFacts, Surroundings {
  wording: string;
  inRow: boolean;
  /** It concerns one record: its row's, its address's or its page's. */
  isAboutRecord: boolean;
}

interface Rule {
  doubtful: boolean;
  holds(each: Case): boolean;
}

/** Icons that no app uses for a change. An eye is not among them, since it also hides and watches. */
const LOOKING_ICON = /\b(pencil|edit|search|magnif\w+|chevron|caret|info)\b/;

/** The evidence that a control only shows something, strongest first. With none, its GET is not sent. */
const RULES: Record<string, Rule> = {
  'the person has marked it as a read': {
    doubtful: true,
    holds: ({ href, rules }) => href !== undefined && rules.reads.includes(linkSignature(href)),
  },
  'it is a tab': { doubtful: false, holds: ({ kind, href }) => kind === 'tab' && !href },
  'it is a pager or a sort header': {
    doubtful: false,
    holds: ({ standing, href, page }) => /^(pager|sorter)$/.test(standing ?? '') && (!href || staysOnList(href, page)),
  },
  'it is in the navigation': {
    doubtful: false,
    holds: (each) => each.standing === 'navigation' && each.href !== undefined && !each.isAboutRecord,
  },
  'it leads to a part of this page': {
    doubtful: false,
    holds: ({ href, page }) => href !== undefined && /#[^/!]+$/.test(href) && href.split('#')[0] === page.split('#')[0],
  },
  "it is a row's own name": { doubtful: true, holds: isOwnName },
  'its address names a view': {
    doubtful: true,
    holds: ({ href, page, inRow }) =>
      href !== undefined && addressShows(href, [page], isViewWord) && !(inRow && narrows(href, page)),
  },
  'it stands among links to views': {
    doubtful: true,
    holds: ({ standing, href, page, isAboutRecord, wording }) =>
      href
        ? standing === 'tabs' ||
          (standing === 'menu' && !isAboutRecord) ||
          (standing === 'navigation' && isHere(href, page))
        : standing === 'navigation' && !isAboutRecord && namesNoAct(wording),
  },
  'it opens a menu or a panel': {
    doubtful: true,
    holds: ({ kind, wording }) => kind === 'opener' && !isVerb(wording) && actionOf(wording) !== 'delete',
  },
  'its words say that it shows something': { doubtful: true, holds: saysItShows },
  'its words say that it opens a form': { doubtful: true, holds: saysItOpensForm },
};

function viewEvidence(control: ControlFacts, surroundings: Surroundings): Evidence | undefined {
  const { href, standing } = control;
  const { page, onRecord = namesRecord(page), list } = surroundings;
  const inRow = /^(row|name|state)$/.test(standing ?? '') || list !== undefined;
  const isBelowPage = href === undefined || routeOf(href).startsWith(`${routeOf(page).replace(/\/$/, '')}/`);
  const isAboutRecord =
    inRow || (href !== undefined && (namesRecord(href) || sharesId(href, page))) || (onRecord && isBelowPage);
  const each = { ...control, ...surroundings, onRecord, wording: wordingOf(control), inRow, isAboutRecord };
  const [ground, rule] = Object.entries(RULES).find(([, { holds }]) => holds(each)) ?? [];
  return ground && rule ? { ground, doubtful: rule.doubtful } : undefined;
}

/**
 * The evidence that a control only shows something, or none if it has signs of acting. The words of a row's name are no
 * such sign.
 */
export function vouchFor(control: Control, surroundings: Surroundings): Evidence | undefined {
  const { href, warnings } = control;
  const evidence = viewEvidence(control, surroundings);
  const signature = href === undefined ? '' : linkSignature(href);
  if (surroundings.rules.barred.includes(signature)) return undefined;
  if (surroundings.rules.reads.includes(signature)) return evidence;
  const acts =
    assessControl(withoutRowName(control), true).risk === 'dangerous' ||
    warnings.includes('asks') ||
    control.kind === 'toggle';
  return acts ? undefined : evidence;
}

export function linkSignature(href: string): string {
  const { hash } = new URL(href);
  // A router may send the request for a route in the hash, so that route is what is judged.
  const route = /^#!?\//.test(hash) ? hash.replace(/\/\d+(?=[/?]|$)/g, '/*') : '';
  return requestSignature({ method: 'GET', url: href, body: '' }) + route;
}

function namesNoAct(wording: string): boolean {
  return /\p{L}/u.test(wording) && !isVerb(wording) && !/^(delete|save|clear|close)$/.test(actionOf(wording) ?? '');
}

function isHere(href: string, page: string): boolean {
  return href.replace(/\/$/, '') === page.replace(/\/$/, '');
}

/** Whether a link's query holds the page's own id, under any key. It is then about the page's record. */
function sharesId(href: string, page: string): boolean {
  const ownParts = [...segmentsOf(page), ...[...queryOf(page)].flatMap(([key, value]) => (isIdKey(key) ? value : []))];
  return [...queryOf(href)].some(
    ([key, value]) => ID.test(value) && ownParts.includes(value) && !queryOf(page).has(key),
  );
}

function narrows(href: string, page: string): boolean {
  return routeOf(href) === routeOf(page) && queryOf(href).size > 0 && ![...queryOf(href).keys()].some(isIdKey);
}

/** The same list, at most with its page's number in the path. */
function staysOnList(href: string, page: string): boolean {
  const bare = (address: string): string => routeOf(address).replace(/(\/(page|seite|p)\/?\d+)?\/?$/, '');
  return bare(href) === bare(page);
}

/** Rows that are only links may be a menu of actions, unless they are what the page is for, or differ by an id. */
function isOwnName({ standing, href, list: scanned, onRecord, page }: Case): boolean {
  if (standing !== 'name' || !scanned || isCommandWithName(scanned) || isTally(scanned)) return false;
  const { list, rows, leads } = scanned;
  if (!href) return rows.length > 1 || leads;
  const addresses = rows.flatMap(({ url }) => (typeof url === 'string' ? url : []));
  const signatures = new Set(addresses.map(linkSignature));
  if (new Set(addresses).size > 1 && signatures.size === 1) return true;
  const hasId = segmentsOf(href).some((segment) => ID.test(segment)) || queryOf(href).size > 1;
  const isBare = rows.every((row) => Object.keys(row).every((name) => name === list.key || name === 'url'));
  const isOwnAction = onRecord === true && routeOf(href).startsWith(routeOf(page));
  const endsInId = ID.test(segmentsOf(href).at(-1) ?? '') && queryOf(href).size === 0;
  if (rows.length === 1) return !isBare && (endsInId || !hasId) && !isOwnAction;
  return isBare ? leads && !onRecord && !hasId : !isOwnAction;
}

/** "Approve Jansen" beside "Jansen": in every row, the same words stand around what another field says. */
function isCommandWithName({ list, rows }: Pick<ScannedList, 'list' | 'rows'>): boolean {
  return list.fields.some(({ name }) => {
    const rests = rows.map((row) => {
      const [whole, part] = [String(row[list.key]), String(row[name] ?? '')];
      return /\p{L}/u.test(part) && whole.includes(part) ? whole.replace(part, '') : '';
    });
    return rows.length > 1 && new Set(rests).size === 1 && hasWord(rests[0] ?? '');
  });
}

/** "7 votes", "12 votes": what differs from row to row is only a count, which a click may raise. */
function isTally({ list, rows }: Pick<ScannedList, 'list' | 'rows'>): boolean {
  const units = new Set(rows.map((row) => /^\P{L}*\d\s+(\p{L}{3})\p{L}*$/u.exec(String(row[list.key]))?.[1]));
  return rows.length > 1 && units.size === 1 && !units.has(undefined);
}

function saysItShows({ wording, label, hint, page, submits, standing, list, isAboutRecord }: Case): boolean {
  const ownWords = segmentsOf(page).flatMap(wordsOf);
  const keyWords = list?.rows.flatMap((row) => wordsOf(String(row[list.list.key]))) ?? [];
  const isNoun = (word: string): boolean =>
    isRecordNoun(word) ||
    keyWords.includes(word) ||
    (word.length >= LEAST_STEM && ownWords.some((own) => own.startsWith(word)));
  if (submits) return !isAboutRecord && saysSearch(wording);
  // A column of "Open" and "Closed" shows a state, which a click may well change.
  if (standing === 'state') return false;
  if (!hasWord(label) && wording === hint) return LOOKING_ICON.test(hint);
  return (
    [wording, label].some((text) => namesViewing(text, isNoun)) ||
    (!isAboutRecord && (saysSearch(wording) || shownState(wording) !== undefined))
  );
}

function saysItOpensForm({ wording, href, submits, inRow, isAboutRecord }: Case): boolean {
  const action = actionOf(wording);
  // There is no reply to send until one has been typed.
  if (!submits && namesReplying(wording)) return true;
  if (submits || (action !== 'create' && action !== 'edit' && !namesNew(wording))) return false;
  if (!isAboutRecord && (namesNew(wording) || (!href && addsRecord(wording)))) return true;
  // The label and the end of the address agree.
  const [before = '', last = ''] = href && queryOf(href).size === 0 ? segmentsOf(href).slice(-2) : [];
  if (action === 'edit') return actionOf(last) === 'edit' && wordsOf(last).length === 1;
  return (last === '+' || (actionOf(last) === 'create' && wordsOf(last).length === 1)) && !inRow && !ID.test(before);
}

/** Away from any record, "Add folder" has nothing to add until its form is filled in. */
function addsRecord(wording: string): boolean {
  const [verb = '', ...rest] = wordsOf(wording);
  return actionOf(verb) === 'create' && isRecordNoun(rest.at(-1) ?? '') && !rest.includes('to');
}
