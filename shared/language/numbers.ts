export type DecimalMark = '.' | ',';

/** As a caller gives a number: with a point, no groups and no leading zero, which would make it a code. */
export function isPlainNumber(text: string): boolean {
  return /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(text);
}

/** A number with, at most, a currency or a unit beside it. */
const WRITTEN = /^([^\d.,]{0,5}?)(\d[\d.,'’\s]*?)\s?([^\d.,]{0,6})$/u;

function digitsIn(text: string): { digits: string; isNegative: boolean } | undefined {
  const [, before = '', digits, after = ''] = WRITTEN.exec(text.trim()) ?? [];
  const isNegative = /[-−]/.test(before) || /^[-−]$/.test(after) || (before.includes('(') && after.includes(')'));
  return digits ? { digits, isNegative } : undefined;
}

/** The decimal mark that a written number shows. `1.250` and `12` show none. */
export function markIn(text: string): DecimalMark | undefined {
  const digits = digitsIn(text)?.digits ?? '';
  const marks = (digits.match(/[.,]/g) ?? []) as DecimalMark[];
  const last = marks.at(-1);
  if (!last || /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return undefined;
  const mark = marks.filter((each) => each === last).length === 1 ? last : last === '.' ? ',' : '.';
  return amountOf(digits, mark) === undefined ? undefined : mark;
}

function amountOf(digits: string, mark: DecimalMark): number | undefined {
  const [whole = '', fraction = '0', ...more] = digits.split(mark);
  // Some countries group the higher places in twos.
  const isGrouped = /^\d+$|^\d{1,3}(\D\d{2,3})*\D\d{3}$/.test(whole);
  return isGrouped && more.length === 0 && /^\d+$/.test(fraction)
    ? Number(`${whole.replace(/\D/g, '')}.${fraction}`)
    : undefined;
}

/** The value of a written number. `usual` decides where the text itself does not. */
export function readNumber(text: string, usual: DecimalMark): number | undefined {
  const written = digitsIn(text);
  const value = written && amountOf(written.digits, markIn(text) ?? usual);
  return value && written?.isNegative ? -value : value;
}

/** Without groups, which every field takes. A field that pushes digits in from the right needs all its `places`. */
export function writeNumber(value: number, mark: DecimalMark, places: number = 0): string {
  const options = { useGrouping: false, minimumFractionDigits: Math.min(places, 12), maximumFractionDigits: 12 };
  return value.toLocaleString('en-US', options).replace('.', mark);
}

export function placesIn(text: string): number {
  const mark = markIn(text);
  return (mark && digitsIn(text)?.digits.split(mark)[1]?.length) || 0;
}

export function markOf(language: string): DecimalMark {
  return (1.5).toLocaleString(language).includes(',') ? ',' : '.';
}

/** Whether a request holds the number: in either notation, or in hundredths as money is often sent. */
export function holdsNumber(payload: string, value: number): boolean {
  const sought = Math.abs(value);
  const runs = payload.match(/\d+(?:[.,'’\u00a0\u202f]\d+)*/g) ?? [];
  const isSought = (run: string): boolean =>
    run === String(Math.round(sought * 100)) || amountOf(run, '.') === sought || amountOf(run, ',') === sought;
  // A comma also parts the members of a list.
  return runs.some((run) => isSought(run) || (readNumber(run, '.') === undefined && run.split(',').some(isSought)));
}
