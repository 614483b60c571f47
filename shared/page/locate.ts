import { overlap, tidy } from '../language/words.ts';
import { clip } from '../protocol/limits.ts';
import { rankOf } from '../recipe/rank.ts';
import type { Fingerprint, List, Locator, Target } from '../recipe/target.ts';
import { describeElement, type RowScope } from './describe.ts';
import { queryAll, queryVisible, type Scope, surfaceOf } from './dom.ts';
import { featuresOf, type Mask, maskFor, neighboursOf } from './fingerprint.ts';
import { findListAgain, hasNamedRows } from './lists.ts';
import { matchLocator } from './matching.ts';
import { elementOf, expectOf, refOf } from './registry.ts';
import { keyElementOf, keyOf, rowsNamed, rowsOf } from './rows.ts';
import { CONTROLS, nameOf } from './semantics.ts';
import { isAnotherControl, similarity } from './similarity.ts';

export interface Search {
  target: Omit<Target, 'row' | 'frames'>;
  /** With `exactCase`, a row in another letter case is not taken: the exact one is elsewhere in the list. */
  row?: { list: List; key: string; exactCase?: boolean };
  /** `exact` trusts the locators alone. The others also score by fingerprint, `write` more strictly. */
  mode: 'exact' | 'read' | 'write';
  commits?: boolean;
  /** For file inputs, which are usually hidden. */
  hidden?: boolean;
}

export type Located =
  | { status: 'found'; ref: number; repaired?: { target: Target; list?: List } }
  | { status: 'missing' | 'ambiguous'; rowRef?: number; count: number; seen: string[] }
  | { status: 'row_missing' | 'row_ambiguous'; count: number; seen: string[] };

/** The least similarity, and the least lead over the runner-up. */
const BARS = {
  exact: { score: 0.5, lead: 0.08 },
  read: { score: 0.5, lead: 0.1 },
  write: { score: 0.6, lead: 0.15 },
};
/** Where other controls bore the same name, only the surroundings tell which one is left. */
const TWIN_SCORE = 0.85;
const SEEN = 12;

export function locate(search: Search): Located {
  if (!search.row) return locateIn(document, search);
  const { key } = search.row;
  const moved = search.mode !== 'exact' && !hasNamedRows(search.row.list) ? findListAgain(search.row.list) : undefined;
  const list = moved ?? search.row.list;
  const rows = rowsNamed(list, key).filter((row) => !search.row?.exactCase || keyOf(row, list) === tidy(key));
  const [element] = rows;
  if (!element || rows.length > 1) {
    const seen = rowsOf(list)
      .slice(0, SEEN)
      .map((row) => clip(keyOf(row, list), 60));
    return { status: element ? 'row_ambiguous' : 'row_missing', count: rows.length, seen };
  }
  const located: Located =
    search.target.locators.length === 0
      ? { status: 'found', ref: refOf(keyElementOf(element, list)) }
      : locateIn(element, search, { element, key: keyOf(element, list) });
  if (located.status !== 'found') return { ...located, rowRef: refOf(element) } as Located;
  const name = keyOf(element, list);
  // A row that is being edited shows no name.
  expectOf(elementOf(located.ref) as Element, () => [name, ''].includes(keyOf(element, list)));
  return moved ? { ...located, repaired: { target: located.repaired?.target ?? search.target, list } } : located;
}

function locateIn(scope: Scope, search: Search, row?: RowScope): Located {
  const { target, mode } = search;
  const mask = maskFor(row?.key);
  const isShown = (element: Element): boolean => search.hidden === true || surfaceOf(element) !== undefined;
  const matches = (locator: Locator): HTMLElement[] => matchLocator(locator, scope, mask).filter(isShown);
  const found = target.fingerprint
    ? byFingerprint(search, target.fingerprint, scope, mask, matches)
    : byLocators(target.locators, matches);
  const [element] = found;
  if (element && found.length === 1) {
    expectOf(element, undefined);
    return {
      status: 'found',
      ref: refOf(element),
      repaired: mode === 'exact' ? undefined : { target: describeElement(element, row) },
    };
  }
  const seen = mode === 'exact' ? [] : queryVisible(scope, CONTROLS).slice(0, 200).map(nameOf).filter(Boolean);
  return {
    status: element ? 'ambiguous' : 'missing',
    count: found.length,
    seen: [...new Set(seen)].slice(-SEEN).map((name) => clip(name, 40)),
  };
}

/** A written-out target has no fingerprint: each locator narrows what the one before it matched. */
function byLocators(locators: Locator[], matches: (locator: Locator) => HTMLElement[]): HTMLElement[] {
  let found: HTMLElement[] = [];
  for (const locator of locators) {
    // A position alone cannot tell an element from the neighbour that took its place.
    if (locator.by === 'position' && locators.length > 1 && found.length === 0) break;
    const next = matches(locator).filter((element) => found.length === 0 || found.includes(element));
    if (next.length > 0) found = next;
    if (found.length === 1) break;
  }
  return found;
}

function byFingerprint(
  search: Search,
  learned: Fingerprint,
  scope: Scope,
  mask: Mask,
  matches: (locator: Locator) => HTMLElement[],
): HTMLElement[] {
  const { mode, target, commits = false } = search;
  const describe = (element: Element): Fingerprint => {
    const plain = featuresOf(element, maskFor());
    return plain.name === learned.name ? plain : featuresOf(element, mask);
  };
  const pool =
    mode === 'exact'
      ? firstMatches(target.locators, matches)
      : queryAll(scope, `${CONTROLS}, ${CSS.escape(learned.tag)}`).filter(
          (element) => search.hidden || surfaceOf(element),
        );
  const scored = pool
    .map((element) => ({ element, features: describe(element) }))
    .filter(({ features }) => !isAnotherControl(learned, features, commits) && !leftItsDialog(learned, features))
    .map((each) => ({ ...each, score: similarity(learned, each.features) }))
    .sort((first, second) => second.score - first.score)
    .slice(0, 6);
  if (mode === 'exact' && pool.length === 1 && !learned.twins)
    return scored.filter(({ score }) => score >= BARS.exact.score).map(({ element }) => element);
  const limit = scope instanceof Element ? scope : undefined;
  const ranked = scored
    .map((each) => ({
      ...each,
      score: similarity(learned, { ...each.features, neighbours: neighboursOf(each.element, mask, limit) }),
    }))
    .sort((first, second) => second.score - first.score);
  const [best] = ranked;
  const lostTwin =
    learned.twins !== undefined &&
    scored.filter(({ features }) => features.name === learned.name).length <= learned.twins;
  if (!best || best.score < (lostTwin ? TWIN_SCORE : BARS[mode].score)) return [];
  const close = ranked.filter(({ score }) => best.score - score < BARS[mode].lead).map(({ element }) => element);
  if (close.length === 1 || close.every((element) => isInterchangeable(element, best.element))) return [best.element];
  const last = target.locators.at(-1);
  const placed =
    last && !lostTwin && pool.length === (learned.twins ?? 0) + 1
      ? matches(last).filter((element) => close.includes(element))
      : [];
  return placed.length === 1 ? placed : close;
}

function firstMatches(locators: Locator[], matches: (locator: Locator) => HTMLElement[]): HTMLElement[] {
  for (const locator of locators) {
    const found = rankOf(locator) > 0 || locators.length === 1 ? matches(locator) : [];
    if (found.length > 0) return found;
  }
  return [];
}

/** A dialog's Delete is not the page's Delete, which is still there while the dialog opens. */
function leftItsDialog(learned: Fingerprint, found: Fingerprint): boolean {
  const inDialog = ({ context = [] }: Fingerprint): boolean => context.some((entry) => entry.startsWith('dialog'));
  return inDialog(learned) && !inDialog(found) && overlap(learned.context ?? [], found.context ?? []) < 1;
}

/** The same link twice, or one form's button above and below it. */
function isInterchangeable(first: Element, second: Element): boolean {
  if (first === second) return true;
  if (first instanceof HTMLAnchorElement && second instanceof HTMLAnchorElement) {
    return first.href === second.href && !/^(#?|javascript:.*)$/.test(first.getAttribute('href') ?? '');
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
