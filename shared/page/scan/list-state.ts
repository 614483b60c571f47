import type { List } from '../../recipe/target.ts';
import { LIMITS } from '../../result/limits.ts';
import { queryAll, textHolders, textOf, whileUnchanged } from '../dom.ts';
import { keyOf, rowsOf } from '../rows.ts';
import { checkedState } from '../semantics.ts';
import { recordLists } from './scan.ts';

/** What a list's rows say, by which a change to their records shows. */
export type ListState = { key: string; text: string }[];

export interface Viewport {
  width: number;
  height: number;
}

const MOST_ROWS = 200;
/** A longer text is no timestamp. */
const LONGEST_AGE = 60;

export function listState(list: List): ListState {
  const ageWords = wordsForAge(document.documentElement.lang);
  const isAge = (holder: Element, text: string): boolean =>
    holder.closest('time, [datetime]') !== null || tellsAge(text, ageWords);
  return rowsOf(list)
    .slice(0, MOST_ROWS)
    .map((row) => {
      const texts = textHolders(row).flatMap((holder) => (isAge(holder, textOf(holder)) ? [] : textOf(holder)));
      const ticks = queryAll(row, '[type=checkbox], [aria-checked], [aria-pressed]').map(checkedState);
      return { key: keyOf(row, list), text: [...texts, ...ticks].join(' ') };
    });
}

/** By whole words, or "Admin" would be minutes. A script with no letter case may have no spaces either. */
export function tellsAge(text: string, ageWords: string[]): boolean {
  const words: string[] = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const holds = (word: string): boolean =>
    /\p{Lo}/u.test(word) ? text.includes(word) : words.includes(word) || words.includes(`${word}s`);
  return text.length < LONGEST_AGE && ageWords.some(holds);
}

export function viewport(): Viewport {
  return { width: innerWidth, height: innerHeight };
}

export function leadingList(): List | undefined {
  const isTooLarge = document.getElementsByTagName('*').length > LIMITS.scannedElements;
  const [found] = isTooLarge ? [] : whileUnchanged(() => recordLists());
  return found?.list;
}

/** The words of "2 minutes ago", which changes by itself, in the page's language and in English. */
export function wordsForAge(pageLanguage: string): string[] {
  const languages = ['en', ...(/^[a-z]{2}\b/i.exec(pageLanguage) ?? [])];
  const phrases = languages.flatMap((language) =>
    (['long', 'short'] as const).flatMap((style) => {
      const format = new Intl.RelativeTimeFormat(language, { style, numeric: 'auto' });
      return (['second', 'minute', 'hour'] as const).flatMap((unit) =>
        [unit === 'second' ? 0 : -1, -2, -5].map((count) => format.format(count, unit)),
      );
    }),
  );
  return [
    ...new Set(
      phrases
        .join(' ')
        .toLowerCase()
        .match(/\p{Lo}{2,}|\p{L}{3,}/gu),
    ),
  ];
}
