import { actionOf, namesAction } from '../language/actions.ts';
import { phraseTest, wordsOf } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { ancestorsOf, isEnabled, isVisible, ownTextOf, queryAll, queryVisible, textOf } from './dom.ts';
import { showsLoading } from './emptiness.ts';
import { roughLabelOf } from './marks.ts';
import { refOf } from './registry.ts';
import { readRow, rowsOf } from './rows.ts';
import { BUTTONS, nameOf, tooltipOf } from './semantics.ts';

const PAGER = `[class*=pagina i]:not([class*=paginated i]), [class*=pager i], [aria-label*=pagina i], [class*=paging i],
  [class~=pages i]:not(body, main), :is(nav, [role=navigation])[aria-label*=page i]`;
const asksForMore = phraseTest(
  'load more,show more,view more,more results,mehr laden,mehr anzeigen,voir plus,charger plus,cargar más,ver más,加载更多,もっと見る',
);

/** The control that shows the rows after these: a next link, the next page's number, or "load more". */
export function findNextPage(list: List): number | undefined {
  const rows = new Set<Element>(rowsOf(list));
  const [first] = rows;
  const seen = new Set<Element>();
  for (const scope of first ? ancestorsOf(first) : []) {
    const further = queryAll(scope, `a[href], ${BUTTONS}`).filter((control) => !seen.has(control));
    for (const control of further) seen.add(control);
    const outside = further.filter((control) => mayTurnPage(control) && isBeside(control, rows));
    const next =
      outside.find(isNext) ??
      nextNumber(further.filter((control) => /^\s*\d+\s*$/.test(control.textContent) && isBeside(control, rows)));
    if (next) return isEnabled(next) && !next.closest('.disabled') ? refOf(next) : undefined;
  }
  return undefined;
}

/** Whether a control turns a list's page, by its words or by the pager around it. */
export function isPagerControl(control: HTMLElement): boolean {
  if (!mayTurnPage(control) && !/^\d+$/.test(textOf(control))) return false;
  const { search = '' } = control as HTMLAnchorElement;
  const isNumbered = /^\d+$/.test(textOf(control)) && new RegExp(`=${textOf(control)}(&|$)`).test(search);
  const hasPeer = [control, control.parentElement].some((each) =>
    [each?.previousElementSibling, each?.nextElementSibling].some((peer) => peer && /^\d+$/.test(textOf(peer))),
  );
  return isNext(control) || control.closest(PAGER) !== null || (isNumbered && hasPeer);
}

/** Spares most of a page's controls the cost of their accessible name. */
function mayTurnPage(control: HTMLElement): boolean {
  if (control.matches('[rel~=next], [aria-labelledby]') || control.closest(PAGER)) return true;
  const label = roughLabelOf(control);
  return label === '' || namesAction(label, 'next') || asksForMore(label);
}

function isNext(control: HTMLElement): boolean {
  if (control.matches('[rel~=next]')) return true;
  if ((control as HTMLButtonElement).type === 'submit' && (control as HTMLButtonElement).form?.method === 'post')
    return false;
  const label = nameOf(control) || tooltipOf(control);
  const words = wordsOf(label);
  // "Next" beside a list may also step a wizard or a calendar, but those name what comes next or say "continue".
  const saysNext =
    namesAction(label, 'next') &&
    actionOf(label) === 'next' &&
    !/^continu/.test(words[0] ?? '') &&
    (words.length === 1 || /page|seite|pagina|\d|older/.test(words.join(' ')));
  return saysNext || asksForMore(label) || (control.closest(PAGER) !== null && /^[›>→]$/.test(label));
}

function isBeside(control: Element, rows: Set<Element>): boolean {
  return isVisible(control) && ![control, ...ancestorsOf(control)].some((box) => rows.has(box));
}

const CURRENT = '[aria-current]:not([aria-current=false]), .active, .current, .selected, [disabled], strong, b';

/** Among controls that show only a number, that of the page after the present one. */
function nextNumber(controls: HTMLElement[]): HTMLElement | undefined {
  const boxOf = (control: Element): Element | undefined =>
    control.parentElement?.closest(PAGER) ?? (control.closest('li') ?? control).parentElement ?? undefined;
  for (const box of new Set(controls.flatMap((control) => boxOf(control) ?? []))) {
    const own = controls.filter((control) => box.contains(control) && isPageNumber(control, box));
    const current = own.length > 0 ? currentNumber(box, own) : undefined;
    const next = current === undefined ? undefined : own.find((control) => Number(textOf(control)) === current + 1);
    if (next) return next;
  }
  return undefined;
}

/** Outside a box that calls itself a pager, numbers may be a calendar's days or a page's sizes. */
function isPageNumber(control: HTMLElement, box: Element): boolean {
  if (box.matches(PAGER)) return true;
  const { href = '' } = control as HTMLAnchorElement;
  if (new RegExp(`([?&](\\w*page\\w*|p|pg|seite)=|/(page|p|seite)[/-]?)${textOf(control)}\\b`, 'i').test(href))
    return true;
  const numbers = (textOf(box).match(/\d+/g) ?? []).map(Number);
  return !box.closest('table, [role=grid]') && numbers.length < 15 && /[?&](offset|start|skip)=/.test(href);
}

function currentNumber(box: Element, controls: HTMLElement[]): number | undefined {
  const numbers = queryVisible(box, '*').filter((element) => /^\d+$/.test(textOf(element)));
  const marked =
    numbers.find((element) => element.matches(CURRENT)) ??
    numbers.find((element) => !element.closest('a[href], button') && !element.querySelector('a[href], button')) ??
    controls.find((control) => (control as HTMLAnchorElement).href === location.href);
  if (marked) return Number(textOf(marked));
  // Where all are links alike, an address with no page in it shows the first. Bare text stands for the present page.
  const bare = /(?:^|\s)(\d+)(?:\s|$)/.exec(ownTextOf(box))?.[1];
  return bare ? Number(bare) : controls.every((control) => control.matches('a[href]:not([href^="#"])')) ? 1 : undefined;
}

/** A list whose last row ends this far above the bottom of its box has drawn or asked for all that it will. */
const SPARE_PIXELS = 60;
/** An off-screen cross-site frame gets no animation frames. */
const FRAMES_MS = 1000;

function scrollerOf(row: Element): Element {
  const scrolls = (box: Element): boolean =>
    box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY);
  return ancestorsOf(row).find(scrolls) ?? document.scrollingElement ?? document.documentElement;
}

/** How far the last row's end is below the part of its box that shows. */
function overhangOf(last: Element, box: Element): number {
  const bottom = box === document.scrollingElement ? innerHeight : box.getBoundingClientRect().bottom;
  return last.getBoundingClientRect().bottom - bottom;
}

/** The rows from top to bottom. A virtual list reuses its elements in any order. */
export function shownRows(list: List): HTMLElement[] {
  const rows = rowsOf(list);
  if (!rows[0] || getComputedStyle(rows[0]).position !== 'absolute') return rows;
  return rows.sort((first, second) => first.getBoundingClientRect().top - second.getBoundingClientRect().top);
}

/** Scrolls so that a virtual or endless list draws further rows. False when it is at its end. */
export async function scrollRows(list: List, toStart = false): Promise<boolean> {
  const last = shownRows(list).at(-1);
  if (!last) return false;
  const box = scrollerOf(last);
  const before = box.scrollTop;
  if (toStart) box.scrollTo({ top: 0, behavior: 'instant' });
  else if (overhangOf(last, box) > -SPARE_PIXELS) last.scrollIntoView({ block: 'start', behavior: 'instant' });
  if (Math.abs(box.scrollTop - before) < 1) return false;
  await afterScroll();
  return true;
}

/** The page hears of a scroll with its next frame, and its observers in the one after. */
export function afterScroll(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, FRAMES_MS);
  });
}

/** Whether a pager or scrolling may bring more rows. */
export function mayHaveMoreRows(list: List): boolean {
  const last = shownRows(list).at(-1);
  if (!last) return false;
  const box = scrollerOf(last);
  const scrolls = overhangOf(last, box) > -SPARE_PIXELS;
  return scrolls || findNextPage(list) !== undefined;
}

/** How far down the content of its box each row is. */
export function placesOf(rows: Element[]): number[] {
  const box = rows[0] && scrollerOf(rows[0]);
  const top = box && box !== document.scrollingElement ? box.getBoundingClientRect().top : 0;
  return rows.map((row) => Math.round(row.getBoundingClientRect().top - top + (box?.scrollTop ?? 0)));
}

/** What changes when a list moves on, even to rows that read the same. */
export interface Position {
  count: number;
  /** The first row's values, and the last one's. */
  first: string;
  last: string;
  lastPlace: number;
  rowHeight: number;
  /** The address, and what the pager says of the present page. */
  page: string;
}

export function positionOf(list: List): Position {
  const rows = shownRows(list);
  const ends = [rows[0], rows.at(-1)].flatMap((row) => row ?? []);
  const [first = '', last = ''] = ends.map((row) => JSON.stringify(readRow(row, list.fields)));
  const marks = queryVisible(document, `:is(${PAGER}) :is(${CURRENT})`).map(textOf);
  return {
    count: rows.length,
    first,
    last,
    lastPlace: placesOf(ends).at(-1) ?? 0,
    rowHeight: ends.at(-1)?.getBoundingClientRect().height ?? 0,
    page: JSON.stringify([location.href, marks, tallyOf(rows)?.shown]),
  };
}

const OF = '(?:of|von|de|sur|di|van|av|z|из|/)';
const COUNT = String.raw`(\d{1,3}(?:[,.\u00a0\u202f]\d{3})+|\d+)`;
const TALLY = new RegExp(
  String.raw`(?:\d\s*(?:[-–—]|to|bis|à)\s*|(?:page|seite|página|pagina|showing)\s+)${COUNT}\s+(?:\p{L}+\s+)?${OF}\s+${COUNT}(?![\d/])`,
  'iu',
);
/** A list's count stands within this many boxes of its rows. */
const TALLY_DEPTH = 5;

/** What the page says beside the rows, as in "21–40 of 100" or "Page 2 of 5". */
function tallyOf(rows: Element[]): { shown: number; all: number } | undefined {
  const [first] = rows;
  const boxes = first
    ? [first.parentElement ?? first, ...ancestorsOf(first.parentElement ?? first)].slice(0, TALLY_DEPTH)
    : [];
  for (const box of boxes) {
    const beside = [box.previousElementSibling, box.nextElementSibling, box.nextElementSibling?.nextElementSibling];
    const texts = beside.flatMap((each) => (each && each.textContent.length < 1000 ? textOf(each) : []));
    const [, shown, all] = texts.map((text) => TALLY.exec(text)).find(Boolean) ?? [];
    if (shown && all) return { shown: Number(shown.replace(/\D/g, '')), all: Number(all.replace(/\D/g, '')) };
  }
  return undefined;
}

/** How many rows or pages the page says that the list has. */
export function statedTotal(list: List): number | undefined {
  return tallyOf(shownRows(list))?.all;
}

/** Whether the page itself counts more rows than were read, or more pages than were turned. */
export function saysThereIsMore(list: List, read: number): boolean {
  const rows = shownRows(list);
  const tally = tallyOf(rows);
  const last = rows.at(-1);
  const [place, size] = last?.ariaRowIndex
    ? [last.ariaRowIndex, last.closest('[aria-rowcount]')?.ariaRowCount]
    : [last?.ariaPosInSet, last?.ariaSetSize];
  return (
    (tally !== undefined && tally.shown < tally.all && read !== tally.all) ||
    (read + 2 < Number(size) && Number(place) < Number(size))
  );
}

/** Whether something just under the last row says that more are coming. */
export function isLoadingBelow(list: List): boolean {
  const last = shownRows(list).at(-1);
  const below = last ? [last, ...ancestorsOf(last).slice(0, 3)].flatMap((box) => box.nextElementSibling ?? []) : [];
  return below.some((box) => isVisible(box) && showsLoading(box));
}
