import { holdsDay, monthNamed, parseDay } from '../language/dates.ts';
import { type DayFormat, formatHinted, formatShown, ISO_FORMAT, readDay, writeDay } from '../language/day-formats.ts';
import { isCode } from '../language/masks.ts';
import {
  type DecimalMark,
  isPlainNumber,
  markIn,
  markOf,
  placesIn,
  readNumber,
  writeNumber,
} from '../language/numbers.ts';
import { closest, linesOf } from './dom.ts';
import { labelOf } from './semantics.ts';

/**
 * A caller gives `12.5` and `2027-03-04`. This file spells such values as a text field wants them, and reads them back.
 */

interface Format {
  mark?: DecimalMark;
  day?: DayFormat;
}

/** Each field's format as first seen. It is kept because typing overwrites the value that showed it. */
const known = new WeakMap<Element, Format>();
const AMOUNT = /[€$£¥₽]\s?\d[\d.,]*[.,]\d\d(?![\d.,])|\d[\d.,]*[.,]\d\d\s?(?:[€$£¥₽]|EUR|USD|CHF|kr|zł)/g;

function languageOf(field: Element): string | undefined {
  try {
    return Intl.getCanonicalLocales(closest(field, '[lang]')?.getAttribute('lang')?.replace('_', '-'))[0];
  } catch {
    return undefined;
  }
}

function formatOf(field: HTMLInputElement): Format {
  const settings = [...field.attributes].flatMap(({ name, value }) => (/format|mask|title/.test(name) ? value : []));
  const hints = [field.placeholder, ...settings, labelOf(field), field.nextElementSibling?.textContent.slice(0, 80)];
  const samples = [field.value, field.placeholder];
  const format = known.get(field) ?? {
    mark: samples.map(markIn).find(Boolean),
    day: formatHinted(hints.join(' | ')) ?? samples.map((text) => formatShown(text, languageOf(field))).find(Boolean),
  };
  known.set(field, format);
  return format;
}

/** A field's decimal mark. Where the field shows none, it is that of the page's amounts, or else of its language. */
function usualMark(field: HTMLInputElement): DecimalMark {
  const own = formatOf(field).mark;
  if (own) return own;
  const marks = new Set((linesOf(document.body).match(AMOUNT) ?? []).flatMap((amount) => markIn(amount) ?? []));
  return (marks.size === 1 && [...marks][0]) || markOf(languageOf(field) ?? 'en');
}

export function takesFormats(field: Element): field is HTMLInputElement {
  return field instanceof HTMLInputElement && /^(text|tel)$/.test(field.type);
}

export function takesNumbers(field: HTMLInputElement): boolean {
  return /numeric|decimal/.test(field.inputMode) || field.role === 'spinbutton' || formatOf(field).mark !== undefined;
}

/** What to type for a value. `isNumeric` says that its parameter is a number. */
export function spelled(field: HTMLInputElement, text: string, isNumeric: boolean): string {
  const [day, format] = [parseDay(text), formatOf(field)];
  if (day) return format.day ? writeDay(day, format.day) : text;
  const isFraction = isPlainNumber(text) && text.includes('.');
  return isFraction && (isNumeric || takesNumbers(field)) ? text.replace('.', usualMark(field)) : text;
}

/** What to type instead, going by what the field has made of the first try. */
export function respelled(field: HTMLInputElement, text: string): string | undefined {
  const [day, format] = [parseDay(text), formatOf(field)];
  if (day) {
    // The digits that a mask has regrouped say nothing of which is the day.
    format.day ??= formatShown(field.value.replace(/\d/g, '1'), languageOf(field));
    return format.day && writeDay(day, format.day);
  }
  const value = numberIn(text);
  if (value === undefined || readNumber(field.value, '.') === undefined) return undefined;
  format.mark =
    markIn(field.value) ?? (field.value.includes('.') ? ',' : field.value.includes(',') ? '.' : format.mark);
  return format.mark && writeNumber(value, format.mark, placesIn(field.value));
}

/** A text with a leading zero, a unit or many groups is a code, which must stay as it is. */
export function numberIn(text: string): number | undefined {
  return isPlainNumber(text) || (/^-?[\d.,]+$/.test(text) && markIn(text) && !isCode(text))
    ? readNumber(text, '.')
    : undefined;
}

/** Whether the field shows the day or the number. Undefined where the text is neither. */
export function showsValue(field: HTMLInputElement, text: string): boolean | undefined {
  const [day, value, shown] = [parseDay(text), numberIn(text), field.value];
  if (day) {
    if (/\p{L}{3}/u.test(shown))
      return holdsDay(shown, day) && monthNamed(shown, [languageOf(field) ?? 'en', 'en']) === day.month;
    const format = formatOf(field).day ?? formatShown(shown, languageOf(field));
    // With no way to tell day from month, the app has laid out what it read as an ISO date.
    if (!format) return holdsDay(shown, day);
    return [format, ISO_FORMAT].some(
      (each) => writeDay(readDay(shown, each) ?? { ...day, day: 0 }, format) === writeDay(day, format),
    );
  }
  if (value === undefined || /\p{L}{4}/u.test(shown)) return undefined;
  // Another letter beside it is a key that someone else has pressed.
  if (/\d\p{L}$/u.test(shown) && shown.startsWith(text)) return false;
  return readNumber(shown, markIn(shown) ?? (/[.,]/.test(shown) ? usualMark(field) : '.')) === value;
}
