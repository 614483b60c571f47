import { actionOf } from '../language/actions.ts';
import { overlap } from '../language/words.ts';
import { headersOf, isLayoutRow } from './cells.ts';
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
import { ASIDE, BUTTONS, FIELDS, isTextEntry, labelOf, MAIN } from './semantics.ts';
import { stableClasses } from './stable.ts';

/** Scores how much a group of like siblings looks like records, and not like a menu, a form or a layout. */

export const ROW_MARKUP = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';

/** What marks a group of siblings as records. */
const WEIGHTS = { perDoubling: 0.8, markup: 1.5, parts: 2, width: 3, main: 1, aside: -1.5, alike: 2, named: 3 };

const leadingClasses = new Map<string | null, string>();

/** An element's tag and first stable class. A large page has few distinct class lists, so each is judged once. */
export function kindOf(element: Element): string {
  const classes = element.getAttribute('class');
  if (!leadingClasses.has(classes)) leadingClasses.set(classes, stableClasses(element)[0] ?? '');
  return `${element.localName}.${leadingClasses.get(classes)}`;
}

export function shapeOf(row: Element): string[] {
  return queryAll(row, '*').slice(0, 60).map(kindOf);
}

export function scoreOf(rows: HTMLElement[]): number {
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

/** Whether these are tiles side by side, each with a caption and a number. Those sum up records, and are none. */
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

/**
 * Whether no other row has this field. That marks a table that lays out a form, since a list's rows repeat their fields
 * under a heading.
 */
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

/**
 * Whether the row is a part of a form with labelled fields of its own, and so of that form's one record. A form around
 * a list has a search box at most.
 */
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
