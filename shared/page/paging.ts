import { actionOf, namesAction } from '../language/actions.ts';
import { phraseTest, wordsOf } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { ancestorsOf, isEnabled, isVisible, queryAll, queryVisible, textOf } from './dom.ts';
import { roughLabelOf } from './marks.ts';
import { refOf } from './registry.ts';
import { rowsOf } from './rows.ts';
import { BUTTONS, nameOf, tooltipOf } from './semantics.ts';

const PAGER =
  '[class*=pagina i]:not([class*=paginated i]), [class*=pager i], [aria-label*=pagina i], [class*=paging i]';
const asksForMore = phraseTest(
  'load more,show more,view more,more results,mehr laden,mehr anzeigen,voir plus,charger plus,cargar más,ver más,加载更多,もっと見る',
);

/** The control that shows the rows after these: a next link, the next page's number, or "load more". */
export function findNextPage(list: List): number | undefined {
  const rows = new Set<Element>(rowsOf(list));
  const [first] = rows;
  const seen = new Set<Element>();
  const controls: HTMLElement[] = [];
  for (const scope of first ? ancestorsOf(first) : []) {
    const further = queryAll(scope, `a[href], ${BUTTONS}`).filter((control) => !seen.has(control));
    for (const control of further) seen.add(control);
    const outside = further.filter(
      (control) =>
        mayTurnPage(control) && isVisible(control) && ![control, ...ancestorsOf(control)].some((box) => rows.has(box)),
    );
    controls.push(...outside);
    const next = outside.find(isNext) ?? nextNumber(scope, controls);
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

function nextNumber(scope: Element, controls: HTMLElement[]): HTMLElement | undefined {
  if (!controls.some((control) => control.closest(PAGER))) return undefined;
  const numbers = queryVisible(scope, `:is(${PAGER}) *`).filter((element) => /^\d+$/.test(textOf(element)));
  const current =
    numbers.find((element) => element.matches('[aria-current], .active, .current, .selected')) ??
    numbers.find((element) => !element.closest('a, button') && !element.querySelector('a, button'));
  return (
    current &&
    controls.find((control) => control.closest(PAGER) && textOf(control) === String(Number(textOf(current)) + 1))
  );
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
  // The page hears of the scroll with its next frame, and its observers in the one after.
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, FRAMES_MS);
  });
  return true;
}

/** Whether a pager or scrolling may bring more rows. */
export function mayHaveMoreRows(list: List): boolean {
  const last = shownRows(list).at(-1);
  if (!last) return false;
  const box = scrollerOf(last);
  const scrolls = overhangOf(last, box) > -SPARE_PIXELS;
  return scrolls || findNextPage(list) !== undefined;
}
