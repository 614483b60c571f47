import { isRecordNoun } from '../requests/addresses.ts';
import { plural } from './nouns.ts';

/** These make their plurals as English does, closely enough. */
const PLURAL_IN_S = new Set(['en', 'es', 'pt', 'fr', 'ca']);
const FORMS = {
  /** A plural ending in most other languages is no longer than this. */
  ending: 3,
  /** A shorter stem is also the start of many unrelated words. */
  stem: 4,
};

export function isFormOf(short: string, long: string): boolean {
  return long.startsWith(short) && long.length - short.length <= FORMS.ending;
}

/** A noun's singular and plural. Outside English they are the forms that the app uses, such as `rezept` and `rezepte`. */
export function formsOf(noun: string, nouns: string[], language: string): { one: string; many: string } {
  // Markup and addresses name records in English, whatever the page's language.
  if (PLURAL_IN_S.has(language) || isRecordNoun(noun.replace(/.*_/, ''))) return { one: noun, many: plural(noun) };
  const sorted = nouns.toSorted((first, second) => first.length - second.length);
  const one = sorted.find((each) => each.length >= FORMS.stem && isFormOf(each, noun)) ?? noun;
  return { one, many: sorted.findLast((each) => isFormOf(one, each)) ?? noun };
}
