import { phraseTest, snakeCase, wordsOf } from '../language/words.ts';
import { textOf } from './dom.ts';
import { HEADINGS } from './semantics.ts';
import { stableClasses, TEST_IDS } from './stable.ts';

/** Class words that describe looks or layout, and so make no name for a field. */
const LAYOUT_WORDS = new Set(
  'item items row col cell flex list group card text content inner outer wrapper wrap container main left right block inline box view link btn button primary secondary small bold muted d sm md lg xl js el mui root typography body1 body2 truncate ellipsis nowrap silenced leading trailing info ui label value span div clearfix'.split(
    ' ',
  ),
);
export const KNOWN_NAMES =
  'title name subject summary description status state author from to sender owner assignee date time modified updated created due price amount total size count quantity email phone tag tags category type priority number index id snippet'.split(
    ' ',
  );
/** Whether a heading or a class says that its value is the name of the record. */
export const namesRecord: (text: string) => boolean = phraseTest(
  'title,name,subject,username,summary,titel,betreff,titre,nom,sujet,título,nombre,asunto,nome,naam,nazwa,название,имя,名称,标题,名前,タイトル',
);
const SHAPES: [name: string, shape: RegExp][] = [
  ['number', /^#\d+$/],
  ['email', /^\S+@\S+$/],
  ['price', /^[$€£¥]\s?[\d.,]+$|^[\d.,]+\s?[$€£¥]$/],
  ['size', /^[\d.,]+\s?([kKMGT]i?)?B$/],
  ['percent', /^[\d.,]+\s?%$/],
  ['date', /^\d{4}-\d\d-\d\d|\bago$/],
];
/** A value may say what it is: "3 open", "Updated today". */
const STATED = /^(?:\d+ (open|closed|comments?|replies|views?|votes?)$|(?:no )?(updated|created|modified|due)\b)/i;
const BADGE = /^(label|badge|chip)$/;
const ICON_WORD = /icon|^(svg|solid|regular|outlined?|filled)$/;

/** What to call a part of a row that has no heading. Empty where nothing tells. */
export function nameFor(holder: Element, row: Element): string {
  if (/time/.test(holder.localName)) return 'date';
  const near = [holder, holder.parentElement, holder.parentElement?.parentElement].filter(
    (node): node is Element => Boolean(node) && node !== row && row.contains(node as Element),
  );
  const marked = near.map((node) => marksOf(node).flatMap(wordsOf));
  const known = marked.map((words) => words.findLast((word) => KNOWN_NAMES.includes(word))).find(Boolean);
  if (known) return known === 'index' ? 'number' : known;
  if (holder.closest(HEADINGS)) return 'title';
  return snakeCase(
    nameByValue(textOf(holder)) ??
      (holder === row ? undefined : tellingWord(holder)) ??
      marked.flat().find((word) => BADGE.test(word)) ??
      iconWord(holder) ??
      '',
  );
}

/** What to call a value by its shape, or by a word in it that says what it is. */
export function nameByValue(text: string): string | undefined {
  const [, counted, dated] = STATED.exec(text) ?? [];
  return SHAPES.find(([, shape]) => shape.test(text))?.[0] ?? counted ?? dated;
}

function marksOf(node: Element): string[] {
  const attributes = ['data-field', 'data-label', 'itemprop', ...TEST_IDS];
  return [...attributes.map((name) => node.getAttribute(name) ?? ''), ...stableClasses(node)];
}

/** The first class that says anything says what an element is. Later ones say how it behaves. */
function tellingWord(node: Element, isNoise: (word: string) => boolean = () => false): string | undefined {
  const tells = (word: string): boolean => word.length > 2 && !LAYOUT_WORDS.has(word) && !isNoise(word);
  return marksOf(node)
    .map((mark) => wordsOf(mark).findLast(tells))
    .find(Boolean);
}

function iconWord(holder: Element): string | undefined {
  const icon = holder.querySelector(':scope > :is(svg, i:empty)');
  return icon ? tellingWord(icon, (word) => ICON_WORD.test(word)) : undefined;
}
