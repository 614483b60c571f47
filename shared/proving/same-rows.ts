import { isHolder, isSame, keysOf, valueAt } from '../direct/data.ts';
import { readNumber } from '../language/numbers.ts';
import { escapePattern } from '../language/words.ts';

/** Whether a route's result is the page's. It may give a date or a number exactly, where the page lays it out. */

export const EXACT_DATE: RegExp = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z|[+-]\d\d:?\d\d))?)?/;

/** A number, and the short unit before or after it. */
export const AMOUNT: RegExp = /^([^\d-]{0,4})(-?\d(?:[\d.,'\s]*\d)?)(\D{0,4})$/;

/** However a page lays a date out, it has a number or one of these words. */
const TELLS_TIME =
  /\d|\b(now|ago|in an?|(yester|to|sun|mon|tues|wednes|thurs|fri|satur)day|tomorrow|(last|this|next) \w+)\b/i;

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
  return laidOut.length > 0 && laidOut.every((text) => TELLS_TIME.test(text));
}
