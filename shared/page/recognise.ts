import { fold, overlap } from '../language/words.ts';
import { rankOf } from '../recipe/rank.ts';
import type { Fingerprint, Locator } from '../recipe/target.ts';
import { besideLikeness } from './beside.ts';
import { contains, queryAll, type Scope, surfaceOf } from './dom.ts';
import { featuresOf, type Mask, maskFor, neighboursOf } from './fingerprint.ts';
import type { Search } from './locate.ts';
import { countMarks } from './marks.ts';
import type { Stakes } from './rewording.ts';
import { isInterchangeable } from './rivals.ts';
import { CONTROLS } from './semantics.ts';
import { contextParts, identityOf, isAnotherControl, isElsewhere, similarity } from './similarity.ts';

/** The least similarity, and the least lead over the runner-up. */
const BARS = {
  exact: { score: 0.5, lead: 0.06 },
  read: { score: 0.5, lead: 0.1 },
  write: { score: 0.6, lead: 0.12 },
};
/** Added to the score of a control that keeps its id, field name or link. */
const IDENTITY_CREDIT = 0.1;
/** How much better than the learned runner-up a candidate must fit. That one fits a little differently after a redesign. */
const RIVAL_MARGIN = 0.08;
/** What a look-alike's score gains when it takes over the learned one's name or place. */
const STAND_IN_GAIN = 0.2;
/** From this score on, an element has not changed at all, and needs no margin over the learned runner-up. */
const UNCHANGED = 0.995;
/** The least score at which a candidate could still be believed. */
const PLAUSIBLE = BARS.exact.score - IDENTITY_CREDIT;
const SHORTLIST = 6;

interface Candidate {
  element: HTMLElement;
  features: Fingerprint;
  score: number;
  /** How many of the learned marks it bears. */
  marks: number;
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
  const byLabel = target.locators.some(({ by }) => by === 'label');
  const all = pool.map((element): Candidate => {
    const plain = featuresOf(element, maskFor(), byLabel);
    const features = plain.name === learned.name || scope === document ? plain : featuresOf(element, mask, byLabel);
    return { element, features, score: similarity(learned, features), marks: countMarks(element, learned.marks) };
  });
  const isNamesake = ({ features }: Candidate): boolean => fold(features.name ?? '') === fold(learned.name ?? '');
  const namesakes = all.filter((each) => isNamesake(each) && each.features.role === learned.role).length;
  // Extra controls of the learned name are allowed. Extra nameless ones are not, since lacking a name says too little.
  const spare = namesakes - (learned.twins ?? 0) - 1;
  const hasAllTwins = spare === 0 || (spare > 0 && learned.name !== undefined);
  const possible = all.filter(({ features }) => !isAnotherControl(learned, features, stakes)).sort(byScore);
  const shortlist = bestMarked(withinRecord(learned, possible, stakes, hasAllTwins))
    .slice(0, SHORTLIST)
    .filter((each) => stakes === 'read' || !isRenamedRival(learned, each))
    .filter(({ element, features }) => !isElsewhere(learned, features, () => neighbours(element)));
  const [first] = shortlist;
  // A nameless control has many twins, but a selector of stable parts was its alone.
  const wasUnique = !learned.twins || (!learned.name && target.locators[0]?.by === 'css');
  if (mode === 'exact' && first && pool.length === 1 && wasUnique && (isNamesake(first) || hasOwnId(learned, first))) {
    return first.score >= PLAUSIBLE ? [first.element] : [];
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
  const isAllThere = isNamesake(best) && hasAllTwins;
  const isVouchedFor =
    isAllThere || best.marks > 0 || (learned.beside !== undefined && isNamesake(best)) || hasOwnId(learned, best);
  if (!isVouchedFor && !beatsRival(best.score, learned)) return [];
  const close = ranked
    .filter(
      ({ element, score }) =>
        best.score - score < BARS[mode].lead && (element === best.element || !isNested(element, best.element)),
    )
    .map(({ element }) => element);
  if (close.every((element) => isInterchangeable(element, best.element))) return [best.element];
  // Among equals only the place tells, which proves nothing for a write.
  const last = target.locators.at(-1);
  const mayGoByPlace = last && isAllThere && spare === 0 && (stakes !== 'commit' || last.by !== 'position');
  const placed = mayGoByPlace ? matches(last).filter((element) => close.includes(element)) : [];
  return placed.length === 1 && (placed[0] === best.element || stakes === 'read') ? placed : close;
}

function byScore(first: Candidate, second: Candidate): number {
  return second.score - first.score;
}

/**
 * Whether a score is far enough above the learned runner-up's. A twin needs more: one that moves into a removed
 * control's place gains its neighbours, and differs only by lacking its marks.
 */
export function beatsRival(score: number, { rival = 0, twins, marks }: Fingerprint): boolean {
  const margin = twins && marks ? STAND_IN_GAIN : RIVAL_MARGIN;
  return score >= rival + margin || (score >= UNCHANGED && rival < UNCHANGED);
}

/** A look-alike elsewhere on the page may have been given the very name, but none of the marks. */
function isRenamedRival(learned: Fingerprint, candidate: Candidate): boolean {
  const { marks, rival = 0, context } = learned;
  if (!marks || candidate.marks > 0 || hasOwnId(learned, candidate)) return false;
  const isInPlace = overlap(contextParts(context), contextParts(candidate.features.context)) === 1 || !context?.length;
  return !learned.twins && !isInPlace && candidate.score < rival + STAND_IN_GAIN;
}

/** Among candidates that fit at all, those with most of the marks. */
function bestMarked(candidates: Candidate[]): Candidate[] {
  const most = Math.max(0, ...candidates.filter(({ score }) => score >= PLAUSIBLE).map(({ marks }) => marks));
  return most > 0 ? candidates.filter(({ marks }) => marks === most) : candidates;
}

function hasOwnId({ attributes }: Fingerprint, { features }: Candidate): boolean {
  return attributes?.id !== undefined && attributes.id === features.attributes?.id;
}

/** A wrapper of the same tag shows the same text. */
function isNested(first: Element, second: Element): boolean {
  return contains(first, second) || contains(second, first);
}

/** Of equal controls in repeated blocks, only those in the learned block. A read may go on without it. */
function withinRecord(
  { beside, besideDepth }: Fingerprint,
  candidates: Candidate[],
  stakes: Stakes,
  hasAllTwins: boolean,
): Candidate[] {
  if (!beside) return candidates;
  const alike = candidates.filter(({ score }) => score >= PLAUSIBLE).slice(0, 200);
  const twinsOf = ({ features }: Candidate): Element[] =>
    alike.filter((other) => other.features.name === features.name).map(({ element }) => element);
  const shares = alike.map((each) =>
    besideLikeness(beside, each.element, twinsOf(each), hasAllTwins ? undefined : besideDepth),
  );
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
