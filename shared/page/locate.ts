import { tidy } from '../language/words.ts';
import type { List, Locator, Target } from '../recipe/target.ts';
import { clip } from '../result/limits.ts';
import { describeElement, type RowScope } from './describe.ts';
import { queryVisible, type Scope, surfaceOf } from './dom.ts';
import { maskFor } from './fingerprint.ts';
import { matchLocator } from './matching.ts';
import { findListAgain } from './moved-list.ts';
import { recognise } from './recognise.ts';
import { elementOf, expectOf, refOf } from './registry.ts';
import { keyElementOf, keyOf, rowsNamed, rowsOf } from './rows.ts';
import { CONTROLS, nameOf } from './semantics.ts';

export interface Search {
  target: Omit<Target, 'row' | 'frames'>;
  /** With `exactCase`, a row in another letter case is not taken: the exact one is elsewhere in the list. */
  row?: { list: List; key: string; exactCase?: boolean };
  /** `exact` trusts the locators alone. The others also score by fingerprint, `write` more strictly. */
  mode: 'exact' | 'read' | 'write';
  /** The step belongs to a tool that writes. */
  writes?: boolean;
  commits?: boolean;
  /** For file inputs, which are usually hidden. */
  hidden?: boolean;
}

export type Located =
  | { status: 'found'; ref: number; repaired?: { target: Target; list?: List } }
  | { status: 'missing' | 'ambiguous'; rowRef?: number; count: number; seen: string[] }
  | { status: 'row_missing' | 'row_ambiguous'; count: number; seen: string[] };

const SEEN = 12;

export function locate(search: Search): Located {
  if (!search.row) return locateIn(document, search);
  const { key } = search.row;
  const moved = search.mode === 'exact' ? undefined : findListAgain(search.row.list, key);
  const list = moved ?? search.row.list;
  const rows = rowsNamed(list, key).filter((row) => !search.row?.exactCase || keyOf(row, list) === tidy(key));
  const [element] = rows;
  if (!element || rows.length > 1) {
    const seen = rowsOf(list)
      .slice(0, SEEN)
      .map((row) => clip(keyOf(row, list), 60));
    return { status: element ? 'row_ambiguous' : 'row_missing', count: rows.length, seen };
  }
  const name = keyOf(element, list);
  const located: Located =
    search.target.locators.length === 0
      ? { status: 'found', ref: refOf(keyElementOf(element, list)) }
      : locateIn(element, search, { element, key: name });
  if (located.status !== 'found') return { ...located, rowRef: refOf(element) } as Located;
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
    ? recognise(search, target.fingerprint, scope, mask, matches)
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
export function byLocators(locators: Locator[], matches: (locator: Locator) => HTMLElement[]): HTMLElement[] {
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
