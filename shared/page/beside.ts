import { wordsOf } from '../language/words.ts';
import type { Fingerprint } from '../recipe/target.ts';
import { ancestorsOf, contains, textOf } from './dom.ts';
import { stableClasses } from './stable.ts';

const MOST_WORDS = 8;
const MOST_PEERS = 50;
const RECORD_CHARACTERS = 1500;
/** The share of its words that a record must still show. Its text changes a little with time, as its date does. */
const WORDS_KEPT = 0.75;

/** The largest part of the page that holds the element and none of the others. */
function branchOf(element: Element, others: Element[]): Element {
  const isOwn = (box: Element): boolean =>
    box !== document.body && !others.some((other) => other !== element && contains(box, other));
  const chain = [element, ...ancestorsOf(element)];
  return chain[chain.findIndex((box) => !isOwn(box)) - 1] ?? element;
}

/**
 * The texts of an element and of its ancestors up to its branch, innermost first. A wrapper with the same text adds
 * none.
 */
function textsAround(element: Element, branch: Element): string[] {
  const boxes = [element, ...ancestorsOf(element)].filter((box) => contains(branch, box));
  return [...new Set(boxes.map(textOf))];
}

/** Where equal controls sit in repeated blocks, the words that only this one's block has. */
export function wordsBeside(element: Element, twins: Element[]): Pick<Fingerprint, 'beside' | 'besideDepth'> {
  const branch = branchOf(element, twins);
  const peers = twins
    .slice(0, MOST_PEERS)
    .map((twin) => branchOf(twin, [element]))
    .filter((peer) => peer.parentNode === branch.parentNode && isAlike(peer, branch));
  if (peers.length === 0 || branch === element) return {};
  const theirs = peers.map((peer) => new Set(wordsOf(textOf(peer))));
  const own = [...new Set(wordsOf(textOf(branch).slice(0, RECORD_CHARACTERS)))].filter(
    (word) => !theirs.every((words) => words.has(word)),
  );
  const worded = own.filter((word) => /\p{L}/u.test(word));
  const beside = (worded.length > 0 ? worded : own).slice(0, MOST_WORDS);
  return beside.length > 0 ? { beside, besideDepth: textsAround(element, branch).length } : {};
}

/** Whether two boxes are repeats of one block. */
function isAlike(first: Element, second: Element): boolean {
  const isRow = first.matches('tr, li, article');
  return first.localName === second.localName && (isRow || `${stableClasses(first)}` === `${stableClasses(second)}`);
}

/**
 * The share of the words that stand in the element's own block, or 0 where it is too small to be the same record.
 * `depth` keeps the block from growing over the record of a control that is gone.
 */
export function besideLikeness(words: string[], element: Element, twins: Element[], depth?: number): number {
  const texts = textsAround(element, branchOf(element, twins)).slice(0, depth);
  const shown = new Set(wordsOf(texts.findLast(({ length }) => length <= RECORD_CHARACTERS * 2) ?? ''));
  const share = words.filter((word) => shown.has(word)).length / words.length;
  return share >= WORDS_KEPT ? share : 0;
}
