import { actionOf, namesAction } from '../language/actions.ts';
import { phraseTest, wordsOf } from '../language/words.ts';
import type { List } from '../recipe/target.ts';
import { ancestorsOf, isEnabled, isVisible, ownTextOf, queryAll, queryVisible, textOf } from './dom.ts';
import { roughLabelOf } from './marks.ts';
import { refOf } from './registry.ts';
import { rowsOf } from './rows.ts';
import { BUTTONS, nameOf, tooltipOf } from './semantics.ts';

export const PAGER: string = `[class*=pagina i]:not([class*=paginated i]), [class*=pager i], [aria-label*=pagina i], [class*=paging i],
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

/** A cheap first test, so that most of a page's controls need no accessible name computed. */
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
  return asksForNextRows(label) || (control.closest(PAGER) !== null && /^[›>→]$/.test(label));
}

/** Whether a control's label offers the next page of a list, or more of its rows. */
export function asksForNextRows(label: string): boolean {
  const words = wordsOf(label);
  // "Next" beside a list may also step a wizard or a calendar, but those name what comes next or say "continue".
  const saysNext =
    namesAction(label, 'next') &&
    actionOf(label) === 'next' &&
    !/^continu/.test(words[0] ?? '') &&
    (words.length === 1 || /page|seite|pagina|\d|older/.test(words.join(' ')));
  return saysNext || asksForMore(label);
}

function isBeside(control: Element, rows: Set<Element>): boolean {
  return isVisible(control) && ![control, ...ancestorsOf(control)].some((box) => rows.has(box));
}

/** How a pager marks the present page. */
export const CURRENT = '[aria-current]:not([aria-current=false]), .active, .current, .selected, [disabled], strong, b';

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
  // A number that is bare text is the present page. Where all are links and none leads here, the address has no page in
  // it, and shows the first.
  const bare = /(?:^|\s)(\d+)(?:\s|$)/.exec(ownTextOf(box))?.[1];
  return bare ? Number(bare) : controls.every((control) => control.matches('a[href]:not([href^="#"])')) ? 1 : undefined;
}
