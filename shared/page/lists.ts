import { fold, overlap } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { cellsOf, isFiller } from './cells.ts';
import { CODE_EDITORS } from './code-editor.ts';
import { closest, isVisible, queryAll, textOf } from './dom.ts';
import { contextOf } from './fingerprint.ts';
import { inferFields } from './list-fields.ts';
import { kindOf, ROW_MARKUP, scoreOf, shapeOf } from './list-score.ts';
import { keyOf, rowsOf } from './rows.ts';
import { EDITABLE, regionAround } from './semantics.ts';
import { leadingLinesOf } from './split-rows.ts';
import { compoundOf, selectorFor, stableClasses } from './stable.ts';

/** Below this score, repeated siblings are more likely a menu or a layout than records. */
export const RECORD_SCORE = 4.5;

export interface FoundList {
  list: List;
  rows: HTMLElement[];
  /** How much it looks like the page's records rather than its furniture. */
  score: number;
}

const FURNITURE = `nav, footer, #footer, select, svg, pre, thead, tfoot, ${EDITABLE}, ${CODE_EDITORS}, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar], [role=banner], [role=contentinfo], [role=combobox]`;
const FURNITURE_CLASSES =
  '[class*=breadcrumb], [class*=paginat]:not([class*=paginated]), [class*=navbar], [class*=toolbar], [class*=dropdown-menu]';
const NEVER_ROWS =
  'td, th, option, br, hr, script, style, input, label, dt, dd, p, h1, h2, h3, h4, b, i, em, strong, code, fieldset, tbody, ul, ol, table, [role=cell], [role=gridcell]';
const SAMPLE_ROWS = 8;
/** Only the largest groups are scored. A page has more when each of its many rows holds some. */
const MOST_GROUPS = 300;
const MOST_LISTS = 6;

/** Groups of like siblings, the likeliest records first. */
export function findLists(elements: Element[] = queryAll(document, '*')): FoundList[] {
  const parents = new Set(
    elements.filter((element) => element.checkVisibility()).flatMap((element) => element.parentNode ?? []),
  );
  const groups: { rows: HTMLElement[]; score: number }[] = [];
  for (const alike of [...parents].flatMap(groupsIn).sort((first, second) => second.length - first.length)) {
    if (groups.length === MOST_GROUPS) break;
    const rows = isFurniture(alike[0] as Element) ? [] : alike.filter((row) => isVisible(row) && !isFiller(row));
    if (rows.length > 0) groups.push({ rows, score: scoreOf(rows) });
  }
  const inPageOrder = (first: Element[], second: Element[]): number =>
    (first[0] as Element).compareDocumentPosition(second[0] as Element) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
  const ranked = groups
    .filter(({ score }) => score > 0)
    .sort((first, second) => second.score - first.score || inPageOrder(first.rows, second.rows));
  const found: FoundList[] = [];
  for (const { rows, score } of ranked.slice(0, MOST_LISTS * 4)) {
    const isPart = found.some((outer) => isInAny(rows.slice(0, 1), outer.rows) || isInAny(outer.rows, rows));
    const list = isPart || found.length === MOST_LISTS ? undefined : listOf(rows);
    const members = list ? rowsOf(list) : [];
    // Boxes that only share a class, such as a card's head and body, do not each have a name.
    const named = list ? members.slice(0, SAMPLE_ROWS).filter((row) => keyOf(row, list)) : [];
    if (list && named.length > 0.7 * Math.min(SAMPLE_ROWS, members.length)) found.push({ list, rows: members, score });
  }
  return found;
}

function isInAny(inner: Element[], outer: Element[]): boolean {
  const boxes = new Set(outer);
  return inner.some((element) => {
    let box: Element | null = element;
    while (box && !boxes.has(box)) box = box.parentElement;
    return box !== null;
  });
}

/** The list whose row holds this element, for a person who points at one. */
export function listAround(element: Element): FoundList | undefined {
  const holds = (rows: Element[]): boolean => rows.some((row) => row.contains(element));
  const known = findLists().find(({ rows }) => holds(rows));
  if (known) return known;
  const row = closest(element, ROW_MARKUP);
  return row && !isFurniture(row) ? listOfPeers(row) : undefined;
}

/** The list that a known row makes with the like elements beside it. */
export function listOfPeers(row: Element): FoundList | undefined {
  const list = listOf(peersOf(row));
  return list && { list, rows: rowsOf(list), score: 0 };
}

function peersOf(row: Element): HTMLElement[] {
  return [...(row.parentNode?.children ?? [])].filter(
    (peer): peer is HTMLElement => peer.localName === row.localName && isVisible(peer) && !isFiller(peer),
  );
}

function groupsIn(parent: ParentNode): HTMLElement[][] {
  const leading = leadingLinesOf(parent.parentNode);
  if (leading) return leading[0]?.parentNode === parent ? [leading] : [];
  const groups = new Map<string, HTMLElement[]>();
  // The browser counts the children anew each time it is asked.
  const isAlone = parent.childElementCount === 1;
  for (const child of parent.children as Iterable<HTMLElement>) {
    const isRow = child.matches(ROW_MARKUP);
    if (!isRow && (isAlone ? !looksLikeOnlyRow(child) : child.matches(NEVER_ROWS))) continue;
    const kind = isRow ? child.localName : kindOf(child);
    const group = groups.get(kind) ?? [];
    groups.set(kind, group);
    group.push(child);
  }
  return [...groups.values()].filter(
    (rows) => rows.length > 1 || rows[0]?.matches(ROW_MARKUP) || looksLikeOnlyRow(rows[0] as Element),
  );
}

/**
 * Whether an element is in a menu, a toolbar or the like. A tab's panel is not, though some apps put it inside the tab
 * list.
 */
function isFurniture(element: Element): boolean {
  const box = regionAround(element, `${FURNITURE}, [role=tabpanel]`, FURNITURE_CLASSES);
  return box !== undefined && !box.matches('[role=tabpanel]');
}

function looksLikeOnlyRow(element: Element): boolean {
  const isHolder = /list|items|cards|results|feed/i.test(
    `${element.parentElement?.getAttribute('class')} ${element.parentElement?.id}`,
  );
  return isHolder && /(item|row|card|entry)( |$)/i.test(element.getAttribute('class') ?? '');
}

function listOf(rows: HTMLElement[]): List | undefined {
  const [first] = rows;
  const inferred = inferFields(rows.slice(0, SAMPLE_ROWS));
  if (!first || !inferred) return undefined;
  // A row's id belongs to that record alone, and its classes past the first often spell its present state.
  const states = statesOf(rows);
  const [leading] = stableClasses(first).filter(
    (name) => rows.every((row) => row.classList.contains(name)) && !states.includes(name),
  );
  const shared = rows.length > 1 ? compoundOf(first, rows, states) : '';
  const kind = shared.includes('[') ? shared : CSS.escape(first.localName) + (leading ? `.${CSS.escape(leading)}` : '');
  const own = leadingLinesOf(first.closest('table'))?.includes(first) ? 'tr:first-child' : kind;
  const members = new Set(rows);
  const fits = (selector: string): boolean => {
    const isAnchored = (selector !== own && selector !== shared) || !first.parentElement;
    return (
      isAnchored &&
      selector !== `${first.parentElement?.localName} > ${first.localName}` &&
      rowsOf({ rows: selector }).every((row) => members.has(row) || isCousin(row, first, own))
    );
  };
  const fingerprint = { tag: first.localName, classes: stableClasses(first), context: contextOf(first) };
  const plain = selectorFor(first, own, fits);
  return {
    rows: shared && (plain.includes(':nth-') || !fits(plain)) ? selectorFor(first, shared, fits) : plain,
    ...inferred,
    fingerprint,
  };
}

/**
 * The first row's classes that may name its state, which all rows may share by chance: a participle, the text of one of
 * its cells, or any class of a table's only row.
 */
export function statesOf([row, other]: Element[]): string[] {
  if (!row) return [];
  const isState = (name: string): boolean =>
    /^[a-z]{3,}[^e]ed$/.test(name) || cellsOf(row).some((cell) => fold(textOf(cell)) === fold(name));
  return stableClasses(row).filter(
    (name) => (!other && row.parentElement?.childElementCount === 1 && row.matches('tr')) || isState(name),
  );
}

/** Whether a row under another parent is of the same list, which may be split over columns or groups. */
function isCousin(row: Element, first: Element, own: string): boolean {
  return (
    own !== first.localName &&
    !first.contains(row) &&
    row.parentElement?.className === first.parentElement?.className &&
    overlap(shapeOf(row), shapeOf(first)) > 0.6
  );
}
