import { type Day, parseDay } from './dates.ts';

/** How a field lays out a day, as in `dd.mm.yyyy`: `d`, `m` and `y`, each as often as it has digits. */
export type DayFormat = string;

export const ISO_FORMAT: DayFormat = 'yyyy-mm-dd';

/** The letters for a day and a year in the hints of several languages: TT.MM.JJJJ, jj/mm/aaaa, gg/mm/aaaa, ДД.ММ.ГГГГ. */
const PART = '(?:d{1,2}|tt|jj|gg|дд|m{1,2}|мм|y{4}|yy|y|j{4}|a{4}|å{4}|r{4}|г{4}|aa)';
const HINT = new RegExp(`(?<!\\p{L})%?(${PART})([./-] ?)%?(${PART})\\2%?(${PART})(?!\\p{L})`, 'iu');
const NUMERIC = /^(\d{1,4})([./-] ?)(\d{1,2})\2(\d{1,4})$/;

/** The format that a placeholder, a label or a picker's setting spells out. */
export function formatHinted(hint: string): DayFormat | undefined {
  const [, first = '', gap, second = '', third = ''] = HINT.exec(hint) ?? [];
  const hasDay = [first, second].some((part) => /^(d+|tt)$/i.test(part));
  const parts = [first, second, third].map((part) => {
    if (/^[mм]/i.test(part)) return 'mm';
    if (part.length === 4 || part === 'Y') return 'yyyy';
    return /^(y|aa)/i.test(part) || (hasDay && /^jj$/i.test(part)) ? 'yy' : 'dd';
  });
  return gap && new Set(parts.map(([letter]) => letter)).size === 3 ? parts.join(gap) : undefined;
}

/** The format of a day that a field shows. Where day and month could be either way round, the language must tell. */
export function formatShown(text: string, language?: string): DayFormat | undefined {
  const [, first = '', gap, second = '', third = ''] = NUMERIC.exec(text.trim()) ?? [];
  if (!gap) return undefined;
  if (first.length === 4) return ['yyyy', 'mm', 'dd'].join(gap);
  const year = third.length === 4 ? 'yyyy' : 'yy';
  const [dayFirst, monthFirst] = [['dd', 'mm', year].join(gap), ['mm', 'dd', year].join(gap)];
  const fitting = [dayFirst, monthFirst].filter((format) => readDay(text, format));
  if (fitting.length === 1 && first !== second) return fitting[0];
  if (gap.startsWith('.')) return dayFirst;
  // English is written both ways, so there only a region decides.
  if (!language || /^en$/i.test(language)) return undefined;
  const parts = new Intl.DateTimeFormat(language).formatToParts(0).map(({ type }) => type);
  return parts.indexOf('day') < parts.indexOf('month') ? dayFirst : monthFirst;
}

export function writeDay({ year, month, day }: Day, format: DayFormat): string {
  const values: Record<string, number> = { y: year, m: month, d: day };
  return format.replace(/y+|m+|d+/g, (part) =>
    String(values[part.charAt(0)]).padStart(part.length, '0').slice(-part.length),
  );
}

/** A year of two digits is read as this century's. */
export function readDay(text: string, format: DayFormat): Day | undefined {
  const numbers = /^\D*(\d+)\D+(\d+)\D+(\d+)\D*$/.exec(text)?.slice(1) ?? [];
  const letters: string[] = format.match(/y+|m+|d+/g)?.map((part) => part.charAt(0)) ?? [];
  const [year = '', month = '', day = ''] = ['y', 'm', 'd'].map((letter) => numbers[letters.indexOf(letter)]);
  return parseDay(`${year.length === 2 ? `20${year}` : year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`);
}
