import { isRecordNoun } from '../../requests/addresses.ts';
import { plural, spoken } from '../nouns.ts';
import type { Candidate } from './candidate.ts';

/** These make their plurals as English does, closely enough. */
const PLURAL_IN_S = new Set(['', 'en', 'es', 'pt', 'fr', 'ca']);
/** A plural ending in most other languages is no longer than this. */
const LONGEST_ENDING = 3;

/** Gives the forms of one noun, such as `rezept` and `rezepte`, the places of English singular and plural. */
export function inflectAsTheApp(candidates: Candidate[], language = ''): Candidate[] {
  if (PLURAL_IN_S.has(language)) return candidates;
  const nouns = candidates.map(({ entity }) => entity).sort((first, second) => first.length - second.length);
  const isFormOf = (short: string, long: string): boolean =>
    long.startsWith(short) && long.length - short.length <= LONGEST_ENDING;
  return candidates.map((candidate) => {
    const { entity, name, description } = candidate;
    // Markup and addresses name records in English, whatever the page's language.
    if (isRecordNoun(entity.replace(/.*_/, ''))) return candidate;
    const one = nouns.find((noun) => noun.length > 3 && isFormOf(noun, entity)) ?? entity;
    const many = nouns.findLast((noun) => isFormOf(one, noun)) ?? entity;
    const inflect = (text: string, spell: (noun: string) => string): string =>
      text.replaceAll(new RegExp(`(?<![a-z])(${spell(plural(entity))}|${spell(entity)})(?![a-z])`, 'g'), (found) =>
        spell(found === spell(entity) ? one : many),
      );
    return { ...candidate, entity: one, name: inflect(name, String), description: inflect(description, spoken) };
  });
}
