/** One space between words, with no invisible characters or icon-font glyphs. */
export function tidy(text: string): string {
  return text
    .replace(/[\u200b\ufeff\u00ad\ue000-\uf8ff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Lower case without accents, for comparing what people type with what pages show. */
export function fold(text: string): string {
  return tidy(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase()
    .replaceAll('ß', 'ss');
}

/** The words of a label or an identifier: `dueDate`, `due_date` and `Due date:` all give `due`, `date`. */
export function wordsOf(text: string): string[] {
  return fold(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

/** Tells words from a glyph such as "x". In a script without case one letter may be a word, or bear its vowel as a mark. */
export function hasWord(text: string): boolean {
  return /\p{L}{2}|\p{Lo}/u.test(text);
}

let segmenter: Intl.Segmenter | undefined;

/** The words of a text as they are written, also in a script that puts no space between them. */
export function segmentWords(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const spaced = text.replace(/[^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return [...segmenter.segment(spaced)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

const NAME_CHARACTERS = 40;

/** A snake_case name of at most `count` whole words. It is empty where the text has no Latin letters. */
export function snakeCase(text: string, count = 4): string {
  const words = wordsOf(text).filter((word) => /^[a-z][a-z\d]*$/.test(word));
  const name = words.slice(0, count).join('_');
  return name.length > NAME_CHARACTERS ? name.slice(0, NAME_CHARACTERS + 1).replace(/_[^_]*$|.$/, '') : name;
}

/** `name`, or `name_2` and so on where it is taken. */
export function unusedName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count += 1) candidate = `${name}_${count}`;
  return candidate;
}

/** A text as a regular expression that matches only itself. */
export function escapePattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** The share of items that two collections have in common, from 0 to 1. */
export function overlap(first: Iterable<string>, second: Iterable<string>): number {
  const [left, right] = [new Set(first), new Set(second)];
  const shared = [...left].filter((item) => right.has(item)).length;
  return shared === 0 ? 0 : shared / (left.size + right.size - shared);
}

/** Scripts that put no space between words, so a phrase is sought anywhere in the text. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}]/u;

function patternOf(phrases: string): RegExp {
  const patterns = phrases.split(',').map((phrase) => wordsOf(phrase).join(' '));
  return new RegExp(patterns.map((words) => (UNSPACED.test(words) ? words : ` ${words} `)).join('|'));
}

let lastSpaced = { text: '', words: '  ' };

/** One label is usually put to many finders in a row. */
function spaced(text: string): string {
  if (text !== lastSpaced.text) lastSpaced = { text, words: ` ${wordsOf(text).join(' ')} ` };
  return lastSpaced.words;
}

/** Finds any of the comma-separated phrases in a text, as whole words. It gives the first one's place, or -1. */
export function phraseFinder(phrases: string): (text: string) => number {
  // Built on first use, since every document that a tool loads would otherwise pay for all of them.
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= patternOf(phrases);
    return spaced(text).search(pattern);
  };
}

export function phraseTest(phrases: string): (text: string) => boolean {
  const find = phraseFinder(phrases);
  return (text) => find(text) >= 0;
}
