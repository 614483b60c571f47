import type { Backend } from './backend.ts';
import type { Dice } from './dice.ts';
import type { Label, Language, Meaning } from './labels.ts';

/** What the parts of one generated app share. */
export interface Setting {
  dice: Dice;
  language: Language;
  backend: Backend;
}

/** Draws one part of a page. It is given the record's id in a row and on a record's page. */
export type Markup = (id?: number) => string;

export function labelFor({ dice, language }: Pick<Setting, 'dice' | 'language'>, meaning: Meaning): Label {
  return dice.pick(language.labels[meaning]);
}

export function slugOf(text: string): string {
  return (
    text
      .replace(/&\w+;/g, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu) ?? []
  ).join('-');
}

/** What the app's addresses call the thing that has this label. */
export function nameFor({ backend }: Setting, { text, english }: Label): string {
  return slugOf(backend.style === 'own words' ? text : english);
}

export function quoted(text: string): string {
  return `"${text.replaceAll('"', '&quot;')}"`;
}
