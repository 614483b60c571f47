import pluralize from 'pluralize';
import { queryOf } from '../recipe/address.ts';
import { isRecordNoun } from '../requests/addresses.ts';
import { inputOf } from '../trace/trace.ts';
import { kindsIn } from './clues.ts';
import { isFormOf } from './inflection.ts';
import { CLUE_WEIGHTS, type Clue, chooseNoun, nounWords } from './nouns.ts';
import type { Operation } from './operation.ts';
import type { Listed, Site } from './site.ts';

type Entry = [own: string, english: string];

/** Translates a type's noun into the English one that the app's traffic or addresses use for the same records. */
export function translatorFor({ language, lists }: Site, operations: Operation[]): (noun: string) => string {
  if (language === 'en') return (noun) => noun;
  const all = lists.filter(({ primary }) => primary).flatMap(entriesOf);
  // Lists of different types may share their markup, so an English noun that fits two unlike nouns is dropped.
  const entries = all.filter(([own, english]) => all.every((other) => other[1] !== english || areAlike(other[0], own)));
  // One request may serve several types, so a write's noun is not used if another type has that name already.
  const written = operations
    .flatMap(entriesOfWrite)
    .filter(([, english]) => !operations.some(({ type }) => type === english));
  return (noun) => [...entries, ...written].find(([own]) => areAlike(own, noun))?.[1] ?? noun;
}

function entriesOfWrite({ type, plan, changes }: Operation): Entry[] {
  const [first] = plan.steps.filter(inputOf);
  const named = nounWords(changes.at(-1)?.write.words.join(' ') ?? '').at(-1) ?? '';
  const noun = first?.step.do === 'upload' ? 'file' : pluralize.singular(named);
  return isRecordNoun(noun) && !type.split('_').some(isRecordNoun) ? [[type, noun]] : [];
}

function areAlike(first: string, second: string): boolean {
  return isFormOf(first, second) || isFormOf(second, first);
}

function entriesOf({ clues, trace }: Listed): Entry[] {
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
