import { fold } from './words.ts';

export interface Month {
  year: number;
  /** From 1. */
  month: number;
}

export interface Day extends Month {
  day: number;
}

/** A day that exists, written as YYYY-MM-DD. */
export function parseDay(text: string): Day | undefined {
  const [, year = 0, month = 0, day = 0] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text.trim())?.map(Number) ?? [];
  return year > 0 && month >= 1 && month <= 12 && day >= 1 && day <= daysIn({ year, month })
    ? { year, month, day }
    : undefined;
}

export function daysIn({ year, month }: Month): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

export function monthsBetween(from: Month, to: Month): number {
  return (to.year - from.year) * 12 + to.month - from.month;
}

/** The month, from 1, whose name comes first in a text. `languages` are tags such as `de-AT`. */
export function monthNamed(text: string, languages: string[]): number | undefined {
  const folded = fold(text);
  const found = languages
    .flatMap(monthNames)
    .map(({ name, month }) => ({ month, length: name.length, at: placeOf(name, folded) }))
    .filter(({ at }) => at >= 0);
  return found.sort((first, second) => first.at - second.at || second.length - first.length)[0]?.month;
}

/** Some languages inflect a month's name beside a day, so both forms are taken. */
function monthNames(language: string): { name: string; month: number }[] {
  const formats = (['long', 'short'] as const).flatMap((month) =>
    [undefined, 'numeric' as const].map(
      (day) => new Intl.DateTimeFormat(language, { month, day, calendar: 'gregory', timeZone: 'UTC' }),
    ),
  );
  return Array.from({ length: 12 }, (_, index) => index).flatMap((index) =>
    formats.flatMap((format) => {
      const date = Date.UTC(2001, index, 1);
      const name = format.resolvedOptions().day
        ? format.formatToParts(date).find(({ type }) => type === 'month')?.value
        : format.format(date);
      return name && /\p{L}/u.test(name) ? { name: fold(name).replace(/\.$/, ''), month: index + 1 } : [];
    }),
  );
}

/** "Mar" is not in "Marker", nor "1月" in "11月". */
function placeOf(name: string, text: string): number {
  const joins = /^\d/.test(name) ? /\d/ : /\p{L}/u;
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!joins.test(text[at - 1] ?? '') && !/\p{Ll}/u.test(text[at + name.length] ?? '')) return at;
  return -1;
}

/**
 * Whether a text holds this day: as three numbers in any order, or as its day and year with only words between. A
 * month's name is not checked.
 */
export function holdsDay(text: string, { year, month, day }: Day): boolean {
  const sought = [year, month, day].sort().join();
  const numeric = [...text.matchAll(/(?<!\d)(?=(\d{1,4})\D{1,3}(\d\d?)\D{1,3}(\d{1,4})(?!\d))/g)].some((parts) =>
    [1, 3].some((place) => {
      const numbers = parts.slice(1).map(Number);
      const spelled = Number(parts[place]) === year % 100 ? numbers.with(place - 1, year) : numbers;
      return spelled.sort().join() === sought;
    }),
  );
  return numeric || new RegExp(`(?<![\\d./-])0?${day}(?![./-]\\d)\\D{1,20}${year}(?!\\d)`).test(text);
}
