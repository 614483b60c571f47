import pluralize from 'pluralize';
import { wordsOf } from '../language/words.ts';
import type { Operation } from './operation.ts';
import { viewAt } from './places.ts';
import { routeFor } from './routes.ts';
import type { Site } from './site.ts';

/** The person chose the start page, so a type found on it or one step from it needs no further evidence. */
const NEAR_START = 0.95;
/** A shorter word is the start of too many unrelated words to count as an abbreviation. */
const LEAST_STEM = 4;

/**
 * Whether two kinds of evidence agree on an operation's record type: the app's addresses and traffic, the page's words,
 * and a list of such records. One kind alone often names a part of the layout, or a setting.
 */
export function isAgreed(site: Site, operation: Operation, ofType: Operation[]): boolean {
  const { plan, type, changes, join } = operation;
  const { place } = plan;
  if (place.weight >= NEAR_START || join?.clue) return true;
  const noun = type.split('_').at(-1) as string;
  const isNamedIn = (texts: (string | undefined)[]): boolean =>
    texts.flatMap((text) => wordsOf(text ?? '')).some((word) => isSameNoun(pluralize.singular(word), noun));
  const { heading, title, creators = [], lists: shown = [] } = viewAt(site, place)?.scan ?? {};
  const lists = ofType.filter(({ effect, number }) => effect === 'list' && number === 'many');
  const kinds = [
    isNamedIn([
      routeFor(site.routes, place.url).template.replace(/\{\w+\}/g, ''),
      ...shown.map(({ rows }) => String(rows[0]?.url ?? '')),
      ...changes.flatMap(({ write }) => [write.url, ...write.words]),
    ]),
    // The type is named in English, so a page in another language is taken to agree with it.
    site.language !== 'en' ||
      isNamedIn([
        heading,
        title,
        place.via,
        ...creators,
        ...ofType.filter((each) => each.plan.place.url === place.url).flatMap(wordingsOf),
      ]),
    lists.some((list) => list.plan.place.url === place.url || place.record !== undefined || changes.length > 0),
  ];
  return kinds.filter(Boolean).length > 1;
}

function wordingsOf({ plan }: Operation): (string | undefined)[] {
  return plan.steps.flatMap(({ label, form, field }) => [label, form?.title, field?.placeholder]);
}

/** `repo` is short for `repository`. */
function isSameNoun(word: string, noun: string): boolean {
  return (
    word === noun ||
    (Math.min(word.length, noun.length) >= LEAST_STEM && (word.startsWith(noun) || noun.startsWith(word)))
  );
}
