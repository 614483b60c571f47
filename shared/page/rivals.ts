import { actionOf } from '../language/actions.ts';
import type { Fingerprint } from '../recipe/target.ts';
import { contains, queryAll, type Scope, surfaceOf } from './dom.ts';
import { featuresOf, leadsSomewhere, type Mask, neighboursOf } from './fingerprint.ts';
import { marksOf, roughLabelOf } from './marks.ts';
import { labelWords } from './rewording.ts';
import { CONTROLS } from './semantics.ts';
import { similarity } from './similarity.ts';

const MOST_RIVALS = 12;
/** A control that fits worse than this would never be taken for the learned one. */
const CLOSE_RIVAL = 0.45;

/** The same link twice, or one form's button above and below it. */
export function isInterchangeable(first: Element, second: Element): boolean {
  if (first === second) return true;
  if (first instanceof HTMLAnchorElement && second instanceof HTMLAnchorElement) {
    return first.href === second.href && leadsSomewhere(first);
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

function isSameMake(first: Element, second: Element): boolean {
  const make = (each: Element): string => `${each.localName} ${each.className || each.parentElement?.className}`;
  return make(first) === make(second);
}

/**
 * How well the most alike of the other controls fits this one's fingerprint. If the element is ever removed, that
 * control is the one left to be mistaken for it, so a repair must do better, or bear a mark that none of them had.
 */
export function describeRivalry(
  element: Element,
  own: Fingerprint,
  scope: Scope,
  mask: Mask,
  twins: Element[],
): Pick<Fingerprint, 'rival' | 'marks'> {
  const words = labelWords(own.name ?? '').filter((word) => word.length > 1);
  const action = actionOf(own.name ?? '');
  const [form, name] = [element.parentElement?.parentElement, element.getAttribute('name')];
  const resembles = (other: Element): boolean => {
    if (isSameMake(other, element)) return true;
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
  const rivals = [...twins.filter(isOther), ...alike];
  const scores = [...new Set([...twins.filter(isOther).slice(0, MOST_RIVALS), ...alike.slice(0, MOST_RIVALS)])]
    .map((other) => ({ other, features: featuresOf(other, mask) }))
    .sort((first, second) => similarity(own, second.features) - similarity(own, first.features))
    .slice(0, 3)
    .map(({ other, features }) => similarity(own, { ...features, neighbours: neighboursOf(other, mask, limit) }));
  if (scores.length === 0) return {};
  const rival = Math.ceil(Math.max(...scores) * 100) / 100;
  return { rival, marks: rival < CLOSE_RIVAL ? undefined : marksOf(element, rivals) };
}
