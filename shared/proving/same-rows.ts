import { isHolder, isSame, keysOf, valueAt } from '../direct/data.ts';
import { holdsDay, parseDay } from '../language/dates.ts';
import { readNumber } from '../language/numbers.ts';
import { escapePattern } from '../language/words.ts';

/** Whether a route's result is the page's. It may give a date or a number exactly, where the page lays it out. */

export const EXACT_DATE: RegExp = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[+-]\d\d:?\d\d))?)?/;

/** A number, and the short unit before or after it. */
export const AMOUNT: RegExp = /^([^\d-]{0,4})(-?\d(?:[\d.,'\s]*\d)?)(\D{0,4})$/;

/** A date that a page gives by how long ago it is, by its hour, or by its month's name. */
export const TELLS_TIME: RegExp =
  /\b(now|ago|in an?|(yester|to|sun|mon|tues|wednes|thurs|fri|satur)day|tomorrow|(last|this|next) \w+|vor|hace|il y a)\b|前$|\d:\d\d|^\d+ ?[smhdwy]$|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.? \d/iu;
const DAY_MS = 86_400_000;

/** The page shows the day where the person is. */
export function showsDayOf(text: string, exact: string): boolean {
  const time = Date.parse(exact);
  const days = Number.isNaN(time)
    ? []
    : [0, -DAY_MS, DAY_MS].map((shift) => parseDay(new Date(time + shift).toISOString().slice(0, 10)));
  return days.some((day) => day && holdsDay(text, day));
}

function isSameAmount(shown: string, direct: string): boolean {
  const [[, before, digits = '', after] = [], [, ownBefore, exact, ownAfter] = []] = [shown, direct].map(
    (text) => AMOUNT.exec(text) ?? undefined,
  );
  const isSameUnit = before === ownBefore && after === ownAfter;
  return isSameUnit && [readNumber(digits, '.'), readNumber(digits, ',')].includes(Number(exact));
}

export function isAsShown(shown: unknown, direct: unknown): boolean {
  if (isHolder(shown) && isHolder(direct))
    return (
      keysOf(shown).length === keysOf(direct).length &&
      keysOf(shown).every((key) => isAsShown(valueAt(shown, [key]), valueAt(direct, [key])))
    );
  if (typeof shown !== 'string' || typeof direct !== 'string') return isSame(shown, direct);
  return shown === direct || isSameAmount(shown, direct) || isSameButForDates(shown, direct);
}

function isSameButForDates(shown: string, direct: string): boolean {
  const around = direct.split(EXACT_DATE);
  const laidOut = new RegExp(`^${around.map(escapePattern).join('(.{1,40})')}$`).exec(shown)?.slice(1) ?? [];
  const dates = direct.match(new RegExp(EXACT_DATE, 'g')) ?? [];
  return (
    laidOut.length > 0 && laidOut.every((text, index) => TELLS_TIME.test(text) || showsDayOf(text, dates[index] ?? ''))
  );
}
