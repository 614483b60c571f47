import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import type { Fingerprint } from '../recipe/target.ts';
import { ancestorsOf, contains, queryAll, type Scope, surfaceOf, textOf } from './dom.ts';
import { featuresOf, type Mask, neighboursOf } from './fingerprint.ts';
import { labelWords } from './rewording.ts';
import { CONTROLS } from './semantics.ts';
import { similarity } from './similarity.ts';
import { stableClasses } from './stable.ts';

const MOST_RIVALS = 12;
const MOST_WORDS = 8;
const RECORD_CHARACTERS = 1500;
/** A record's own text changes a little with time, as its date does. */
const WORDS_KEPT = 0.75;

/** The same link twice, or one form's button above and below it. */
export function isInterchangeable(first: Element, second: Element): boolean {
  if (first === second) return true;
  if (first instanceof HTMLAnchorElement && second instanceof HTMLAnchorElement) {
    return first.href === second.href && !/^(#!?|javascript:.*|)$/.test(first.getAttribute('href') ?? '');
  }
  const [one, other] = [first, second] as [HTMLButtonElement, HTMLButtonElement];
  return (
    one.type === 'submit' &&
    Boolean(one.form) &&
    one.form === other.form &&
    one.outerHTML === other.outerHTML &&
    !one.closest('tr, li')
  );
}

function roughLabelOf(element: Element): string {
  const { labels, value, type } = element as HTMLInputElement;
  const worded = ['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name));
  const text = (labels?.[0] ?? element).textContent?.trim().slice(0, 120);
  return [text, ...worded, type === 'submit' && value].filter(Boolean).join(' ');
}

/**
 * How well the most alike of the other controls fits this one's fingerprint. If the element is ever removed, that
 * control is the one left to be mistaken for it, so a repair must do better.
 */
export function rivalScore(
  element: Element,
  own: Fingerprint,
  scope: Scope,
  mask: Mask,
  twins: Element[],
): number | undefined {
  const words = labelWords(own.name ?? '').filter((word) => word.length > 1);
  const action = actionOf(own.name ?? '');
  const [form, name] = [element.parentElement?.parentElement, element.getAttribute('name')];
  const resembles = (other: Element): boolean => {
    const label = roughLabelOf(other);
    if (words.length === 0) return label === '' || form?.contains(other) === true;
    const lower = label.toLowerCase();
    return (
      words.some((word) => lower.includes(word)) ||
      (name !== null && other.getAttribute('name') === name) ||
      (action !== undefined && actionOf(label) === action)
    );
  };
  const near = (other: Element): number => Math.abs(roughLabelOf(other).length - roughLabelOf(element).length);
  const isOther = (other: Element): boolean =>
    !contains(other, element) &&
    !contains(element, other) &&
    !isInterchangeable(other, element) &&
    surfaceOf(other) !== undefined;
  const alike = queryAll(scope, CONTROLS)
    .filter(resembles)
    .slice(0, 200)
    .filter(isOther)
    .sort((first, second) => near(first) - near(second));
  const limit = scope instanceof Element ? scope : undefined;
  const scores = [...new Set([...twins.filter(isOther).slice(0, MOST_RIVALS), ...alike.slice(0, MOST_RIVALS)])]
    .map((other) => ({ other, features: featuresOf(other, mask) }))
    .sort((first, second) => similarity(own, second.features) - similarity(own, first.features))
    .slice(0, 3)
    .map(({ other, features }) => similarity(own, { ...features, neighbours: neighboursOf(other, mask, limit) }));
  return scores.length > 0 ? Math.ceil(Math.max(...scores) * 100) / 100 : undefined;
}

/** The largest part of the page that holds the element and none of the others. */
function branchOf(element: Element, others: Element[]): Element {
  const isOwn = (box: Element): boolean =>
    box !== document.body && !others.some((other) => other !== element && contains(box, other));
  const chain = [element, ...ancestorsOf(element)];
  return chain[chain.findIndex((box) => !isOwn(box)) - 1] ?? element;
}

/** Where equal controls sit in repeated blocks, the words that only this one's block has. */
export function wordsBeside(element: Element, twins: Element[]): string[] | undefined {
  const branch = branchOf(element, twins);
  const kind = (box: Element): string => `${box.localName} ${stableClasses(box)}`;
  const peers = twins
    .slice(0, 50)
    .map((twin) => branchOf(twin, [element]))
    .filter((peer) => peer.parentNode === branch.parentNode && kind(peer) === kind(branch));
  if (peers.length === 0 || branch === element) return undefined;
  const theirs = peers.map((peer) => new Set(wordsOf(textOf(peer))));
  const own = [...new Set(wordsOf(textOf(branch).slice(0, RECORD_CHARACTERS)))].filter(
    (word) => !theirs.every((words) => words.has(word)),
  );
  const worded = own.filter((word) => /\p{L}/u.test(word));
  const words = (worded.length > 0 ? worded : own).slice(0, MOST_WORDS);
  return words.length > 0 ? words : undefined;
}

/** The share of the words that stand in the element's own block, or 0 where it is too small to be the same record. */
export function besideLikeness(words: string[], element: Element, twins: Element[]): number {
  const branch = branchOf(element, twins);
  const block = [element, ...ancestorsOf(element)].findLast(
    (box) => contains(branch, box) && textOf(box).length <= RECORD_CHARACTERS * 2,
  );
  const shown = new Set(wordsOf(textOf(block ?? element)));
  const share = words.filter((word) => shown.has(word)).length / words.length;
  return share >= WORDS_KEPT ? share : 0;
}
