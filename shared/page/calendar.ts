import { type Day, daysIn, holdsDay, type Month, monthNamed } from '../language/dates.ts';
import { phraseTest } from '../language/words.ts';
import { isNewlyShown } from './choices.ts';
import { ancestorsOf, closest, isEnabled, linesOf, ownTextOf, queryVisible, textHolders } from './dom.ts';
import { announceChange } from './entry.ts';
import { isFieldButton } from './field-buttons.ts';
import { elementOf, refOf } from './registry.ts';
import { valueOfField } from './rows.ts';
import { BUTTONS, nameOf, tooltipOf } from './semantics.ts';

/** An open calendar, with the refs of its controls. */
export interface Calendar extends Month {
  back?: number;
  forward?: number;
  yearBack?: number;
  yearForward?: number;
  confirm?: number;
  /** A cell for each day of the month that shows, or null for a day that cannot be chosen. */
  days: (number | null)[];
}

const SHORTEST_MONTH = 28;
/** How many boxes may lie between the days and the one that also holds their month's name. */
const HEADING_REACH = 5;
const YEAR = /(?<!\d)(19|20|21)\d\d(?!\d)/;

const WAYS = {
  back: { says: phraseTest('prev,previous,back,left,zurück,vorheriger,précédent,anterior,前'), glyph: /^[‹<«←◀]/ },
  forward: { says: phraseTest('next,forward,right,weiter,nächster,suivant,siguiente,次,翌'), glyph: /[›>»→▶]$/ },
};
const namesYear = phraseTest('year,super,double,jahr,année,año,年');
const confirms = phraseTest('ok,apply,done,übernehmen');

/** Whether it is a field that takes no keys. */
export function isReadOnly(ref: number): boolean {
  const field = elementOf(ref);
  return field instanceof HTMLInputElement ? field.readOnly : field !== undefined && isFieldButton(field);
}

/** The one icon beside a field that opens its calendar. */
export function calendarOpener(ref: number): number | undefined {
  const field = elementOf(ref);
  const [icons = []] = (field ? ancestorsOf(field).slice(0, 2) : [])
    .map((box) => queryVisible(box, `a, i, ${BUTTONS}`).filter((icon) => /calendar|datepicker/i.test(icon.outerHTML)))
    .filter(({ length }) => length > 0);
  return icons[0] && icons.every((icon) => icons[0]?.contains(icon)) ? refOf(icons[0]) : undefined;
}

/** The calendar that has opened since `markShown`. Of two months side by side, it gives the first. */
export function openCalendar(): Calendar | undefined {
  const numbers = textHolders(document.documentElement).filter(
    (holder) => /^\s*\d\d?\s*$/.test(ownTextOf(holder)) && isNewlyShown(holder),
  );
  const cells = numbers
    .map((_holder, index) => countFrom(numbers, index))
    .find(({ length }) => length >= SHORTEST_MONTH);
  const [first] = cells ?? [];
  if (!cells || !first) return undefined;
  const boxes = ancestorsOf(first).filter((box) => box.contains(cells.at(-1) as Element) && !box.matches('body, html'));
  for (const [index, box] of boxes.slice(0, HEADING_REACH).entries()) {
    const month = monthIn(box);
    if (!month) continue;
    const holdsControls = (outer: Element): boolean => turnerIn(outer, 'forward', false) !== undefined;
    const frame = boxes.slice(index, index + HEADING_REACH).find(holdsControls) ?? box;
    const confirm = queryVisible(frame.parentElement ?? frame, BUTTONS).find(
      (button) => isNewlyShown(button) && confirms(nameOf(button)),
    );
    return {
      ...month,
      back: turnerIn(frame, 'back', false),
      forward: turnerIn(frame, 'forward', false),
      yearBack: turnerIn(frame, 'back', true),
      yearForward: turnerIn(frame, 'forward', true),
      confirm: confirm && refOf(confirm),
      days: cells.slice(0, daysIn(month)).map((cell) => (isChoosable(cell) ? refOf(cell) : null)),
    };
  }
  return undefined;
}

/** The day cells 1, 2, 3 and so on that begin at `start`. A week's number at the head of a row is skipped. */
function countFrom(numbers: Element[], start: number): Element[] {
  const cells: Element[] = [];
  const isWeek = (holder: Element): boolean =>
    closest(holder, 'th, [role=rowheader], .cw, [class*=week-col], [class*=week-num], [class*=weeknum]') !== undefined;
  for (const holder of numbers.slice(start)) {
    if (cells.length > 0 && isWeek(holder)) continue;
    if (Number(ownTextOf(holder)) !== cells.length + 1 || isWeek(holder)) break;
    cells.push(holder);
  }
  return cells;
}

function isChoosable(cell: Element): boolean {
  return [cell, ...ancestorsOf(cell).slice(0, 2)].every(
    (box) => isEnabled(box) && !/disabled|unselectable/i.test(box.getAttribute('class') ?? ''),
  );
}

function languages(): string[] {
  const declared = /^[a-z]{2,3}/i.exec(document.documentElement.lang)?.[0];
  return [...(declared ? [declared] : []), navigator.language, 'en'];
}

/** The month that a calendar's heading names, as text, in dropdowns or in a number field. */
function monthIn(box: Element): Month | undefined {
  const chosen = queryVisible(box, 'select, input').map((field) =>
    field instanceof HTMLSelectElement ? field.selectedOptions[0]?.label : (field as HTMLInputElement).value,
  );
  // Weekday headers are left out, since one may read as a month: "mar." is Tuesday in French.
  const text = [...chosen, linesOf(box, (inner) => inner.matches('th[scope=col], [role=columnheader]'))].join(' ');
  const [year] = YEAR.exec(text) ?? [];
  const month = monthNamed(text, languages());
  return year && month ? { year: Number(year), month } : undefined;
}

function turnerIn(box: Element, way: keyof typeof WAYS, byYear: boolean): number | undefined {
  const { says, glyph } = WAYS[way];
  const turners = queryVisible(box, `a, th, span, i, [data-action], [class*=prev], [class*=next], ${BUTTONS}`).filter(
    (control) => {
      const [name, markup] = [nameOf(control), `${control.getAttribute('class')} ${control.dataset.action}`];
      const words = `${name} ${tooltipOf(control)} ${markup}`;
      // Days of the months before and after are also marked "prev" and "next", so a name with a digit is no arrow.
      return !/\d/.test(name) && (says(words) || glyph.test(name)) && namesYear(words) === byYear;
    },
  );
  const turner = turners.find((control) => control.matches(`a, ${BUTTONS}`)) ?? turners[0];
  return turner && isEnabled(turner) ? refOf(turner) : undefined;
}

/** Sets the year where the calendar has a dropdown or a field for it, and says whether it has. */
export function setCalendarYear(dayRef: number, shown: number, year: number): boolean {
  const day = elementOf(dayRef);
  const [field] = (day ? ancestorsOf(day) : [])
    .filter((box) => !box.matches('body, html, form'))
    .flatMap((box) => queryVisible(box, 'select, input') as (HTMLSelectElement | HTMLInputElement)[])
    .filter((each) => each.value === String(shown) && isNewlyShown(each));
  if (!field || (field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === `${year}`)))
    return false;
  field.value = String(year);
  announceChange(field);
  return true;
}

/** True when the field shows the day, and otherwise what it shows. */
export function compareDay(ref: number, day: Day): true | string {
  const field = elementOf(ref);
  const value = field ? valueOfField(field) : '';
  return (holdsDay(value, day) && (monthNamed(value, languages()) ?? day.month) === day.month) || value;
}
