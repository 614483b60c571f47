import pluralize from 'pluralize';
import { actionOf } from '../language/actions.ts';
import { inLatin } from '../language/latin.ts';
import { fold, segmentWords } from '../language/words.ts';

/** A text that may say what kind of record is at hand. */
export interface Clue {
  text: string;
  weight: number;
  /** Markup gives loose words, not a phrase. */
  loose?: boolean;
  /** It is written for people, and so in the page's language. */
  worded?: boolean;
}

/** How far each source of a name is trusted. */
export const CLUE_WEIGHTS = {
  /** Whoever proposes a tool knows what it is for. */
  given: 30,
  /** What the request that makes a record calls it, whatever list its page shows. */
  made: 28,
  /** What the app's own data calls the very records that the page shows or sends. */
  traffic: 14,
  /** The word before an id in an address, as in `/issues/7`. */
  beforeId: 12,
  /** On a page that several kinds share, the query may say which. The list that leads there decides between the two. */
  kindInQuery: 12,
  /** The control's own label, which is written for people. */
  ownLabel: 4,
  /** Addresses outlive redesigns, but may name a section. */
  address: 3,
  /** These stand near the records, and may be about something else. */
  createLabel: 2.5,
  caption: 2,
  heading: 2,
  endpoint: 2,
  link: 1.5,
  /** Class names mostly describe looks, a page's title is mostly the app's, and so is the folder that it is served from. */
  markup: 1.5,
  appFolder: 1.2,
  title: 0.5,
};

export const NOUN = {
  /** Shorter words are articles and abbreviations. */
  pattern: /^[a-z]{3,}$/,
  /** It leaves room in a tool's name for the app and the verb. */
  characters: 30,
  /** Markup's words are listed from the row outwards, and each further one counts this much less. */
  fading: 0.25,
  /** "Purchase order" names a type. More words are a title. */
  words: 2,
};

/** Words that fit any app, or only join others. */
const FILLER = new Set(
  `the this that these your our all for with from and are here now more another other what needs not yet
  select manage manager view show display open list index home main dashboard graph overview app application admin administration api async rest json html php default
  item row result data detail info action change upload welcome untitled logo
  der die das den dem ein eine einen diese dieser dieses les une des los las una gli uma het een`.split(/\s+/),
);
/** In the singular these are filler, since any app has one. In the plural they name an app's records. */
const COLLECTED = /^(lists|dashboards|graphs|applications)$/;
/**
 * Makes a clue of a noun that stands before an id, or names fetched records. There even `dashboard` names a type, so it
 * is put in the plural.
 */
export function asKind(noun: string): string {
  return noun !== 'list' && COLLECTED.test(plural(noun)) ? plural(noun) : noun;
}

/** In class names these describe layout, though on a label they may name a record. */
const LAYOUT = new Set(
  `page site table content container wrapper body group flex grid card panel section inner outer box divided col segment attached
  form field input button btn link icon mui chakra ant dijit mantine root responsive striped hover bordered flush frame scroll widget layout column tree text block stack inline dir listing menu wide twelve`.split(
    /\s+/,
  ),
);

/** The words of a phrase that name a thing, without its verb: `Create a new pull request` gives `pull`, `request`. */
export function nounWords(text: string): string[] {
  const [clause = ''] = text.replace(/^[\s:(,.]+/, '').split(/\s(?:to|for|in|on|with|from|by|and)\s|[:(,.?!]\s*/i);
  const words = segmentWords(clause)
    .map(fold)
    .filter((word) => NOUN.pattern.test(word) && !actionOf(word));
  return [...new Set(words)].filter(
    (word) => !FILLER.has(word) && (COLLECTED.test(word) || !FILLER.has(pluralize.singular(word))),
  );
}

/** An old app's page is named by a few of its noun's consonants, and what it does: `tktview` for "ticket". */
function abbreviates(word: string, full: string): boolean {
  const stem = word.replace(/(view|edit|new|list|show|history)$/, '');
  return (
    /^[^aeiouy]{3,4}$/.test(stem) &&
    /[aeiou]/.test(full) &&
    full
      .replace(/[aeiouy]|c(?=k)/g, '')
      .replace(/(.)\1/g, '$1')
      .startsWith(stem) &&
    !full.startsWith(stem)
  );
}

/** The singular snake_case noun that the clues agree on most. */
export function chooseNoun(clues: Clue[]): string | undefined {
  const phrases = clues.flatMap(({ text, weight, loose }) => {
    const words = nounWords(text);
    if (loose)
      return [...new Set(words.filter((word) => !LAYOUT.has(pluralize.singular(word))))].map((word, place) => ({
        words: [word],
        weight: weight / (1 + place * NOUN.fading),
      }));
    return words.length > 0 && words.length <= NOUN.words ? [{ words, weight }] : [];
  });
  const spelledOut = phrases.flatMap(({ words }) => words.map((word) => pluralize.singular(word)));
  for (const phrase of phrases)
    phrase.words = phrase.words.map((word) => spelledOut.find((full) => abbreviates(word, full)) ?? word);
  const votes = new Map<string, { total: number; best: { words: string[]; weight: number } }>();
  for (const phrase of phrases) {
    const head = pluralize.singular(phrase.words.at(-1) as string);
    const known = votes.get(head);
    votes.set(head, {
      total: (known?.total ?? 0) + phrase.weight,
      best: known && known.best.weight >= phrase.weight ? known.best : phrase,
    });
  }
  const [winner] = [...votes].sort(([, first], [, second]) => second.total - first.total);
  return winner && [...winner[1].best.words.slice(0, -1), winner[0]].join('_').slice(0, NOUN.characters);
}

/** For records that nothing names. */
export const UNNAMED = 'item';

export function nounOf(clues: Clue[]): string {
  return chooseNoun(clues) ?? chooseNoun(clues.map((clue) => ({ ...clue, text: inLatin(clue.text) }))) ?? UNNAMED;
}

export function plural(noun: string): string {
  return noun.replace(/[^_]+$/, (word) => pluralize.plural(word));
}

export function spoken(name: string): string {
  return name.replaceAll('_', ' ');
}

export function withArticle(noun: string): string {
  return `${/^([aeio]|un(?!i[otqv])|up)/.test(noun) ? 'an' : 'a'} ${spoken(noun)}`;
}
