import { queryOf } from '../recipe/address.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { isFormOf } from './inflection.ts';
import { CLUE_WEIGHTS, type Clue, chooseNoun, nounWords } from './nouns.ts';
import { kindsIn, type Listed, type Site } from './site.ts';

/** A list whose heading is in another language, and whose traffic or address is in English, translates that heading. */
export function translatorFor({ language, lists }: Site): (noun: string) => string {
  const all = language === 'en' ? [] : lists.filter(({ primary }) => primary).flatMap(entriesOf);
  // Lists of different things may share their markup.
  const entries = all.filter(([own, english]) => all.every((other) => other[1] !== english || areAlike(other[0], own)));
  return (noun) => entries.find(([own]) => areAlike(own, noun))?.[1] ?? noun;
}

function areAlike(first: string, second: string): boolean {
  return isFormOf(first, second) || isFormOf(second, first);
}

function entriesOf({ clues, trace }: Listed): [own: string, english: string][] {
  const english = chooseNoun([...clues, ...kindsIn(queryOf(trace.place.url))].flatMap(inEnglish));
  const own = chooseNoun(clues.filter(({ worded }) => worded));
  return english && own && !isRecordNoun(own.replace(/.*_/, '')) ? [[own, english]] : [];
}

/** An address may be in the page's language too, so there only a noun that Rote knows counts. */
function inEnglish(clue: Clue): Clue[] {
  if (clue.worded) return [];
  if (clue.weight >= CLUE_WEIGHTS.traffic) return [clue];
  const words = nounWords(clue.text);
  if (clue.loose) return [{ ...clue, text: words.filter(isRecordNoun).join(' ') }];
  return isRecordNoun(words.at(-1) ?? '') ? [clue] : [];
}
