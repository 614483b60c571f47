import type { List } from '../recipe/target.ts';
import { ancestorsOf } from './dom.ts';
import { rowsOf } from './rows.ts';

/** A list whose last row ends this far above the bottom of its box has drawn or asked for all that it will. */
const SPARE_PIXELS = 60;
/** The longest wait for animation frames, since an off-screen cross-site frame gets none. */
const FRAMES_MS = 1000;

export function scrollerOf(row: Element): Element {
  const scrolls = (box: Element): boolean =>
    box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY);
  return ancestorsOf(row).find(scrolls) ?? document.scrollingElement ?? document.documentElement;
}

/** How far the last row's end is below the part of its box that shows. */
function overhangOf(last: Element, box: Element): number {
  const bottom = box === document.scrollingElement ? innerHeight : box.getBoundingClientRect().bottom;
  return last.getBoundingClientRect().bottom - bottom;
}

/** The rows from top to bottom. A virtual list reuses its elements in any order. */
export function shownRows(list: List): HTMLElement[] {
  const rows = rowsOf(list);
  if (!rows[0] || getComputedStyle(rows[0]).position !== 'absolute') return rows;
  return rows.sort((first, second) => first.getBoundingClientRect().top - second.getBoundingClientRect().top);
}

/** Scrolls so that a virtual or endless list draws further rows. False when it is at its end. */
export async function scrollRows(list: List, toStart = false): Promise<boolean> {
  const last = shownRows(list).at(-1);
  if (!last) return false;
  const box = scrollerOf(last);
  const before = box.scrollTop;
  if (toStart) box.scrollTo({ top: 0, behavior: 'instant' });
  else if (overhangOf(last, box) > -SPARE_PIXELS) last.scrollIntoView({ block: 'start', behavior: 'instant' });
  if (Math.abs(box.scrollTop - before) < 1) return false;
  await afterScroll();
  return true;
}

/** The page hears of a scroll with its next frame, and its observers in the one after. */
export function afterScroll(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, FRAMES_MS);
  });
}

/** How far down the content of its box each row is. */
export function placesOf(rows: Element[]): number[] {
  const box = rows[0] && scrollerOf(rows[0]);
  const top = box && box !== document.scrollingElement ? box.getBoundingClientRect().top : 0;
  return rows.map((row) => Math.round(row.getBoundingClientRect().top - top + (box?.scrollTop ?? 0)));
}

/** Whether the list reaches the bottom of its box, so that scrolling may draw more. */
export function reachesBottom(list: List): boolean {
  const last = shownRows(list).at(-1);
  return last !== undefined && overhangOf(last, scrollerOf(last)) > -SPARE_PIXELS;
}
