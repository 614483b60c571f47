import { actionOf } from '../language/actions.ts';
import { fold, overlap } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { CODE_EDITORS } from './code-editor.ts';
import {
  closest,
  isAnchorJump,
  isVisible,
  linkAt,
  ownTextOf,
  queryAll,
  queryVisible,
  textHolders,
  textOf,
} from './dom.ts';
import { fieldsIn } from './field-buttons.ts';
import { contextOf } from './fingerprint.ts';
import { inferFields } from './list-fields.ts';
import { cellsOf, headersOf, isFiller, isLayoutRow, keyOf, rowsOf } from './rows.ts';
import { ASIDE, BUTTONS, EDITABLE, FIELDS, isTextEntry, labelOf, MAIN, regionAround } from './semantics.ts';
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

const ROW_MARKUP = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
const FURNITURE = `nav, footer, #footer, select, svg, pre, thead, tfoot, ${EDITABLE}, ${CODE_EDITORS}, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar], [role=banner], [role=contentinfo], [role=combobox]`;
const FURNITURE_CLASSES =
  '[class*=breadcrumb], [class*=paginat]:not([class*=paginated]), [class*=navbar], [class*=toolbar], [class*=dropdown-menu]';
const NEVER_ROWS =
  'td, th, option, br, hr, script, style, input, label, dt, dd, p, h1, h2, h3, h4, b, i, em, strong, code, fieldset, tbody, ul, ol, table, [role=cell], [role=gridcell]';
const SAMPLE_ROWS = 8;
/** Only the largest groups are scored. A page has more when each of its many rows holds some. */
const MOST_GROUPS = 300;
const MOST_LISTS = 6;

/** What marks a group of siblings as records. */
const WEIGHTS = { perDoubling: 0.8, markup: 1.5, parts: 2, width: 3, main: 1, aside: -1.5, alike: 2, named: 3 };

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

const leadingClasses = new Map<string | null, string>();

/** An element's tag and first stable class. A large page has few distinct class lists, so each is judged once. */
function kindOf(element: Element): string {
  const classes = element.getAttribute('class');
  if (!leadingClasses.has(classes)) leadingClasses.set(classes, stableClasses(element)[0] ?? '');
  return `${element.localName}.${leadingClasses.get(classes)}`;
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

/** Some apps wrap a tab list around its panels too. */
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

function shapeOf(row: Element): string[] {
  return queryAll(row, '*').slice(0, 60).map(kindOf);
}

function scoreOf(rows: HTMLElement[]): number {
  const sample = rows.slice(0, 4);
  const [first] = sample as [HTMLElement];
  const share = (test: (row: HTMLElement) => boolean): number => sample.filter(test).length / sample.length;
  const isMarkup = first.matches(ROW_MARKUP);
  const box = first.getBoundingClientRect();
  // Words in a line, and sections of the page, repeat too.
  if (
    !isMarkup &&
    (box.width < 120 || box.height > innerHeight * 0.9 || queryVisible(first, 'table, main, h1, nav').length > 0)
  )
    return 0;
  if (
    share((row) => textOf(row) !== '') < 0.7 ||
    share(isFormRow) > 0.3 ||
    share(isOnlyControls) > 0.5 ||
    share(isPair) === 1
  )
    return 0;
  if (share(isSignpost) > 0.5 || areFigures(rows)) return 0;
  const shapes = sample.map(shapeOf);
  const alike =
    shapes
      .slice(1)
      .reduce(
        (sum, shape) => sum + (shape.length === 0 && shapes[0]?.length === 0 ? 1 : overlap(shape, shapes[0] ?? [])),
        0,
      ) / (shapes.length - 1 || 1);
  if (rows.length > 1 && alike < (isMarkup ? 0.2 : 0.5)) return 0;
  const parts = Math.min(1, (textHolders(first).length + queryAll(first, 'input, button').length - 1) / 2);
  const width = Math.min(1, (first.parentElement ?? first).getBoundingClientRect().width / innerWidth / 0.6);
  const isInline =
    rows.length > 1 && box.width < 160 && Math.abs(box.top - (rows[1] as Element).getBoundingClientRect().top) < 4;
  if (isInline && parts < 1) return 0;
  const region = closest(first, `${MAIN}, ${ASIDE}, header`);
  return (
    WEIGHTS.perDoubling * Math.min(4, Math.log2(rows.length)) +
    WEIGHTS.markup * Number(isMarkup) +
    WEIGHTS.parts * parts +
    WEIGHTS.named * Number(rows.length > 1 && share(isNamedLink) === 1) +
    WEIGHTS.width * width +
    WEIGHTS.alike * (rows.length > 1 ? alike : 0.5) +
    (region ? WEIGHTS[region.matches(MAIN) ? 'main' : 'aside'] : 0)
  );
}

/** A bare link to another site, to a part of this page or to this page filtered, which is no record. */
function isSignpost(row: Element): boolean {
  const link = linkAt(row);
  const holders = textHolders(row).filter((holder) => /[\p{L}\p{N}]/u.test(ownTextOf(holder)));
  if (!link?.href.startsWith('http') || holders.length > 2 || !holders.every((holder) => link.contains(holder)))
    return false;
  const isFilter =
    link.pathname === location.pathname && link.getAttribute('href')?.includes('?') && !/[?&]\w*id=/i.test(link.search);
  return link.origin !== location.origin || isFilter === true || (link.hash !== '' && isAnchorJump(link));
}

/** Tiles side by side, each with a caption and a number, sum up the records. */
function areFigures(tiles: Element[]): boolean {
  const isFigure = (tile: Element): boolean => {
    const texts = textHolders(tile).map(ownTextOf);
    return (
      texts.length > 1 && texts.filter((text) => /\p{L}{3}/u.test(text)).length === 1 && !tile.querySelector('img')
    );
  };
  const tops = new Set([tiles[0], tiles.at(-1)].map((tile) => tile?.getBoundingClientRect().top));
  return tiles.length > 1 && tops.size === 1 && tiles.every(isFigure) && !/[$€£¥]/.test(tiles.map(textOf).join());
}

/** A labelled field in a form's layout. */
function isFormRow(row: Element): boolean {
  const field = fieldsIn(row).find(
    (each) => isVisible(each) && !each.matches('[type=checkbox], [role=checkbox], [role=switch]'),
  );
  const form = row.parentElement?.closest('form');
  if (isLayoutRow(row)) return true;
  if (row.matches(ROW_MARKUP))
    return (
      field !== undefined &&
      (row.querySelector('label') !== null || isOwnField(field, row) || isInLongerForm(row, form))
    );
  return (
    field !== undefined || (form?.method === 'post' && form.querySelectorAll('textarea, input[required]').length > 0)
  );
}

/** A list's rows repeat their fields, under a heading. In a table that only lays out a form, each row has its own. */
function isOwnField(field: Element, row: Element): boolean {
  const stemOf = (each: Element): string => each.getAttribute('name')?.replace(/\d+|\[.*/g, '') ?? '';
  const stems = queryAll(row.parentElement ?? row, FIELDS).map(stemOf);
  return (
    row.matches('form tr') &&
    headersOf(row).length === 0 &&
    new Set(stems).size > 1 &&
    stems.filter((stem) => stem === stemOf(field)).length === 1
  );
}

/** A table of fields below a form's own holds the rest of that one record. A list's form has a search box at most. */
function isInLongerForm(row: Element, form: Element | null | undefined): boolean {
  const texts = form ? queryVisible(form, FIELDS).filter(isTextEntry) : [];
  return (
    texts.some((each) => row.contains(each)) &&
    texts.filter((each) => !each.closest('table, [type=search]') && labelOf(each)).length > 1
  );
}

/** A button, or a few, with no text of a record beside them. */
function isOnlyControls(row: Element): boolean {
  if (row.matches(BUTTONS)) return row.childElementCount < 2;
  const words = textHolders(row).filter((holder) => /\p{L}/u.test(textOf(holder)));
  const [first] = words;
  if (!first || row.matches(ROW_MARKUP) || isFolded(row)) return false;
  const startsWithVerb = actionOf(textOf(first)) !== undefined && textOf(first).split(' ').length <= 2;
  return words.every((holder) =>
    holder.closest(startsWithVerb ? 'a, button, summary, [class*=icon]' : 'button, summary'),
  );
}

/** A record whose heading is the button that unfolds it. Unlike a menu's button, that says more than a name. */
function isFolded(row: Element): boolean {
  const heading = row.querySelector(':scope > :is(summary, [aria-expanded]:not([aria-haspopup]))');
  return heading !== null && textHolders(heading).length > 1;
}

/** One property of a record, as a heading cell and its value. */
function isPair(row: Element): boolean {
  return row.matches('tr:has(> th:first-child + td:last-child)') && !row.closest('table')?.tHead;
}

/** A link whose address ends in its own text names a record. */
function isNamedLink(row: Element): boolean {
  const link = linkAt(row);
  return link?.href.endsWith(encodeURIComponent(textOf(row))) === true;
}

function listOf(rows: HTMLElement[]): List | undefined {
  const [first] = rows;
  const inferred = inferFields(rows.slice(0, SAMPLE_ROWS));
  if (!first || !inferred) return undefined;
  // A row's id belongs to that record alone, and its classes past the first often spell its present state.
  const [leading] = stableClasses(first).filter(
    (name) => rows.every((row) => row.classList.contains(name)) && !isStateOf(first, name),
  );
  const shared = rows.length > 1 ? compoundOf(first, rows) : '';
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

/** All rows may happen to be in one state. Its class is a participle, or what one of the row's own columns says. */
function isStateOf(row: Element, className: string): boolean {
  return /^[a-z]{3,}[^e]ed$/.test(className) || cellsOf(row).some((cell) => fold(textOf(cell)) === fold(className));
}

/** Rows of one kind may be split over columns or groups. */
function isCousin(row: Element, first: Element, own: string): boolean {
  return (
    own !== first.localName &&
    !first.contains(row) &&
    row.parentElement?.className === first.parentElement?.className &&
    overlap(shapeOf(row), shapeOf(first)) > 0.6
  );
}
