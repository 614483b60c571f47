import { queryVisible } from '../dom.ts';
import type { FoundList } from '../lists.ts';
import { keyOf } from '../rows.ts';
import { CONTROLS, nameOf } from '../semantics.ts';

export const SAMPLE_ROWS = 30;
/** A row's key is typed back in a replay, so it must be short. */
const LONGEST_KEY = 200;

function uniquelyNamed({ rows, list }: FoundList): HTMLElement[] {
  const named = rows.slice(0, SAMPLE_ROWS).map((row) => ({ row, key: keyOf(row, list) }));
  return named
    .filter(({ key }) => key && key.length < LONGEST_KEY && named.filter((other) => other.key === key).length === 1)
    .map(({ row }) => row);
}

/** Opening such a row may mark it read. */
export function isUnread(row: Element): boolean {
  return /unread|unseen|\bnew\b/i.test(row.className) || Number(getComputedStyle(row).fontWeight) > 500;
}

/** The row to try things on. One that is already read comes first. */
export function sampleRowOf(found: FoundList): HTMLElement | undefined {
  const unique = uniquelyNamed(found);
  return (
    unique.find((row) => /(^|[-_ ])(read|seen)($|[-_ ])/i.test(row.className)) ??
    // Among files and folders, plain text is what opens in the simplest editor.
    unique.find((row) => /\.(txt|md)$/.test(keyOf(row, found.list))) ??
    unique.find((row) => !isUnread(row)) ??
    unique[0]
  );
}

/** The row to replay on. What a row offers depends on its state, so it is the one with most of the sample's controls. */
export function likeRowOf(found: FoundList, sample: Element): HTMLElement | undefined {
  const offersOf = (row: Element): string[] => {
    const key = keyOf(row, found.list);
    return queryVisible(row, CONTROLS).map((control) => nameOf(control).replace(key, ''));
  };
  const wanted = offersOf(sample);
  const others = uniquelyNamed(found)
    .filter((row) => row !== sample && (isUnread(sample) || !isUnread(row)))
    .map((row) => ({ row, shared: new Set(offersOf(row).filter((offer) => wanted.includes(offer))).size }));
  return others.sort((first, second) => first.shared - second.shared).at(-1)?.row;
}
