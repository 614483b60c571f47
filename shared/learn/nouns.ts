import pluralize from 'pluralize';
import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import type { ScannedList } from '../page/scan/page-map.ts';

/** A text that may say what kind of record is at hand. */
export interface Clue {
  text: string;
  weight: number;
  /** Markup gives loose words, not a phrase. */
  loose?: boolean;
}

/** How far each source of a name is trusted. Visible labels are written for people; addresses outlive redesigns. */
export const CLUE_WEIGHTS = {
  beforeId: 12,
  ownLabel: 4,
  address: 3,
  createLabel: 2.5,
  caption: 2,
  heading: 2,
  endpoint: 2,
  markup: 1.5,
  link: 1.5,
  title: 0.5,
};

/** Words that fit any app, or only join others. */
const FILLER = new Set(
  `the this that these your our all for with from and are here now another other what needs not yet
  select manage view show open list index home main dashboard overview app application admin administration api rest json html php default
  item row result data detail info action welcome untitled
  der die das den dem ein eine einen diese dieser dieses les une des los las una gli uma het een`.split(/\s+/),
);
/** In class names these describe layout, though on a label they may name a record. */
const LAYOUT = new Set(
  `page site table content container wrapper body group flex grid card panel section inner outer box divided col segment attached
  form field input button btn link icon mui root responsive striped hover bordered flush frame scroll widget layout column tree text block inline dir listing menu wide twelve`.split(
    /\s+/,
  ),
);

/** The words of a phrase that name a thing, without its verb: `Create a new pull request` gives `pull`, `request`. */
export function nounWords(text: string): string[] {
  const [clause = ''] = text.split(/\s(?:to|for|in|on|with|from|by|and)\s|[:(,.?!]\s*/i);
  const words = wordsOf(clause).filter((word) => /^[a-z]{3,}$/.test(word) && !actionOf(word));
  return [...new Set(words)].filter((word) => !FILLER.has(word) && !FILLER.has(pluralize.singular(word)));
}

/** The singular snake_case noun that the clues agree on most. */
export function chooseNoun(clues: Clue[]): string | undefined {
  const phrases = clues.flatMap(({ text, weight, loose }) => {
    const words = nounWords(text);
    if (loose)
      return [...new Set(words.filter((word) => !LAYOUT.has(pluralize.singular(word))))].map((word, place) => ({
        words: [word],
        weight: weight / (1 + place / 4),
      }));
    return words.length > 0 && words.length <= 2 ? [{ words, weight }] : [];
  });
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
  return winner && [...winner[1].best.words.slice(0, -1), winner[0]].join('_').slice(0, 30);
}

export function plural(noun: string): string {
  return noun.replace(/[^_]+$/, (word) => pluralize.plural(word));
}

export function spoken(name: string): string {
  return name.replaceAll('_', ' ');
}

export function withArticle(noun: string): string {
  return `${/^([aeio]|un|up)/.test(noun) ? 'an' : 'a'} ${spoken(noun)}`;
}

export function listClues({ title, hint, rows, list }: ScannedList, pageClues: Clue[]): Clue[] {
  const fileNames = rows.filter((row) => /^[^\s@]+\.(?!com$|org$|net$|io$)[a-z]\w{0,5}$/.test(String(row[list.key])));
  return [
    { text: fileNames.length > rows.length / 2 ? 'file' : '', weight: CLUE_WEIGHTS.ownLabel },
    ...pageClues,
    { text: title, weight: CLUE_WEIGHTS.caption },
    { text: hint, weight: CLUE_WEIGHTS.markup, loose: true },
  ];
}
