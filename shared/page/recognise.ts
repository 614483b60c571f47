import { fold } from '../language/words.ts';
import { rankOf } from '../recipe/rank.ts';
import type { Fingerprint, Locator } from '../recipe/target.ts';
import { contains, queryAll, type Scope, surfaceOf } from './dom.ts';
import { featuresOf, type Mask, maskFor, neighboursOf } from './fingerprint.ts';
import type { Search } from './locate.ts';
import type { Stakes } from './rewording.ts';
import { besideLikeness, isInterchangeable } from './rivals.ts';
import { CONTROLS } from './semantics.ts';
import { identityOf, isAnotherControl, isElsewhere, similarity } from './similarity.ts';

/** The least similarity, and the least lead over the runner-up. */
const BARS = {
  exact: { score: 0.5, lead: 0.06 },
  read: { score: 0.5, lead: 0.1 },
  write: { score: 0.6, lead: 0.12 },
};
/** A control that keeps its id, field name or link is believed on less. */
const IDENTITY_CREDIT = 0.1;
/** How much better than the learned runner-up a candidate must fit. That one fits a little differently after a redesign. */
const RIVAL_MARGIN = 0.04;
/** No record of the runner-up is needed to believe an element that has not changed at all. */
const UNCHANGED = 0.995;
const SHORTLIST = 6;

interface Candidate {
  element: HTMLElement;
  features: Fingerprint;
  score: number;
}

/** The one element that is the learned one, several that cannot be told apart, or none. */
export function recognise(
  search: Search,
  learned: Fingerprint,
  scope: Scope,
  mask: Mask,
  matches: (locator: Locator) => HTMLElement[],
): HTMLElement[] {
  const { mode, target } = search;
  const stakes: Stakes = search.commits ? 'commit' : search.writes || mode === 'write' ? 'write' : 'read';
  const pool =
    mode === 'exact'
      ? firstMatches(target.locators, matches)
      : queryAll(scope, `${CONTROLS}, ${CSS.escape(learned.tag)}`).filter(
          (element) => search.hidden || surfaceOf(element),
        );
  const neighbours = (element: Element): string[] =>
    neighboursOf(element, mask, scope instanceof Element ? scope : undefined);
  const all = pool.map((element): Candidate => {
    const plain = featuresOf(element, maskFor());
    const features = plain.name === learned.name || scope === document ? plain : featuresOf(element, mask);
    return { element, features, score: similarity(learned, features) };
  });
  const isNamesake = ({ features }: Candidate): boolean => fold(features.name ?? '') === fold(learned.name ?? '');
  const shortlist = withinRecord(
    learned,
    all.filter(({ features }) => !isAnotherControl(learned, features, stakes)).sort(byScore),
    stakes,
  )
    .slice(0, SHORTLIST)
    .filter(({ element, features }) => !isElsewhere(learned, features, () => neighbours(element)));
  const [first] = shortlist;
  if (
    mode === 'exact' &&
    first &&
    pool.length === 1 &&
    !learned.twins &&
    (isNamesake(first) || hasOwnId(learned, first))
  ) {
    return first.score >= BARS.exact.score - IDENTITY_CREDIT ? [first.element] : [];
  }
  const ranked = shortlist
    .map((each) => ({
      ...each,
      score: similarity(learned, { ...each.features, neighbours: neighbours(each.element) }),
    }))
    .sort(byScore);
  const [best] = ranked;
  const credit = best && identityOf(learned, best.features) === 'same' ? IDENTITY_CREDIT : 0;
  if (!best || best.score + credit < BARS[mode].score) return [];
  // While every namesake is still there, none can be standing in for a removed one.
  const namesakes = all.filter(isNamesake).length;
  const isAllThere = isNamesake(best) && namesakes > (learned.twins ?? 0);
  const isVouchedFor = isAllThere || (learned.beside !== undefined && isNamesake(best)) || hasOwnId(learned, best);
  if (!isVouchedFor && best.score < Math.min(UNCHANGED, (learned.rival ?? 0) + RIVAL_MARGIN)) return [];
  const close = ranked
    .filter(
      ({ element, score }) =>
        best.score - score < BARS[mode].lead && (element === best.element || !isNested(element, best.element)),
    )
    .map(({ element }) => element);
  if (close.every((element) => isInterchangeable(element, best.element))) return [best.element];
  // Among equals only the place tells, which proves nothing for a write.
  const last = target.locators.at(-1);
  const mayGoByPlace =
    last && isAllThere && namesakes === (learned.twins ?? 0) + 1 && (stakes !== 'commit' || last.by !== 'position');
  const placed = mayGoByPlace ? matches(last).filter((element) => close.includes(element)) : [];
  return placed.length === 1 && placed[0] === best.element
    ? placed
    : placed.length === 1 && stakes === 'read'
      ? placed
      : close;
}

function byScore(first: Candidate, second: Candidate): number {
  return second.score - first.score;
}

function hasOwnId({ attributes }: Fingerprint, { features }: Candidate): boolean {
  return attributes?.id !== undefined && attributes.id === features.attributes?.id;
}

/** A wrapper of the same tag shows the same text. */
function isNested(first: Element, second: Element): boolean {
  return contains(first, second) || contains(second, first);
}

/** Of equal controls in repeated blocks, only those in the learned block. A read may go on without it. */
function withinRecord({ beside }: Fingerprint, candidates: Candidate[], stakes: Stakes): Candidate[] {
  if (!beside) return candidates;
  const alike = candidates.filter(({ score }) => score >= BARS.exact.score - IDENTITY_CREDIT).slice(0, 200);
  const twinsOf = ({ features }: Candidate): Element[] =>
    alike.filter((other) => other.features.name === features.name).map(({ element }) => element);
  const shares = alike.map((each) => besideLikeness(beside, each.element, twinsOf(each)));
  const most = Math.max(0, ...shares);
  if (most === 0) return stakes === 'read' ? candidates : [];
  return alike.filter((_each, index) => shares[index] === most);
}

function firstMatches(locators: Locator[], matches: (locator: Locator) => HTMLElement[]): HTMLElement[] {
  for (const locator of locators) {
    const found = rankOf(locator) > 0 || locators.length === 1 ? matches(locator) : [];
    if (found.length > 0) return found;
  }
  return [];
}
