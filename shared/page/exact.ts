import { linesOf, queryAll } from './dom.ts';

const TOOLTIPS = ['title', 'data-tooltip', 'data-tooltip-content', 'data-bs-original-title'];
/** "1.2k" and "3 MB", as against "1,234". */
const ROUNDED = /^[~≈<>]?\D{0,3}\d[\d.,]*\s?(\+|[kmbgt]i?b?)$/i;
const WHOLE_NUMBER = /^\D{0,3}\d[\d.,'\s]*\D{0,12}$/;
const HAS_YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;
/** A longer text is a sentence, which its tooltip explains and does not spell out. */
const LONGEST_SHOWN = 30;

/** What an element's markup gives in full, where it shows a date or a number only roughly. */
function exactOf(element: Element): string | undefined {
  const declared =
    element.getAttribute('datetime') ?? (element.localName === 'data' ? element.getAttribute('value') : '');
  const tooltip = TOOLTIPS.map((name) => element.getAttribute(name)?.trim()).find(Boolean);
  const shown = element.textContent.trim();
  if (declared || !tooltip) return declared || undefined;
  return spellsOut(tooltip, shown, element.matches('a[href], button')) ? tooltip : undefined;
}

/** Whether a tooltip is the full date or number for which a text stands. A control's tooltip is never taken as its date. */
export function spellsOut(tooltip: string, shown: string, isControl: boolean): boolean {
  if (!shown || shown.length > LONGEST_SHOWN) return false;
  const isDate =
    HAS_YEAR.test(tooltip) && !Number.isNaN(Date.parse(tooltip)) && /^\d|^\p{L}{3,9}[.,]? \w/u.test(tooltip);
  const isRoughDate = /\d|ago|today|yesterday|tomorrow|now|last|day$/i.test(shown) && !isControl;
  return (isDate && isRoughDate) || (ROUNDED.test(shown) && WHOLE_NUMBER.test(tooltip));
}

export function hasExactValue(holder: Element): boolean {
  return [holder, ...queryAll(holder, '*')].some((each) => exactOf(each) !== undefined);
}

export function exactTextOf(holder: Element): string {
  return exactOf(holder) ?? linesOf(holder, undefined, exactOf);
}
