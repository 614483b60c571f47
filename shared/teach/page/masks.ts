import { queryAll, surfaceOf } from '../../page/dom.ts';
import { elementOf, refOf } from '../../page/registry.ts';
import { isSecret } from '../../page/semantics.ts';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** With no contrast, a text and its ground are one grey. An animation changes no markup, so the app notices nothing. */
const MASK = { filter: 'contrast(0)', backgroundColor: 'gray', backgroundClip: 'border-box' };
/** A mask that is never taken off ends by itself. */
const MASK_MS = 30_000;

let masks: Animation[] = [];

/** False where the page's own styles win over the mask. */
function cover(element: Element): boolean {
  masks.push(element.animate([MASK, MASK], MASK_MS));
  return getComputedStyle(element).filter === MASK.filter;
}

/** Covers the passwords and card fields, and gives the refs of the frames, which may hold more. */
export function maskSecrets(): { isCovered: boolean; frames: number[] } {
  const covered = queryAll(document, 'input, textarea').filter(isSecret).map(cover);
  return { isCovered: covered.every(Boolean), frames: queryAll(document, 'iframe, frame, object, embed').map(refOf) };
}

export function maskRef(ref: number): boolean {
  const element = elementOf(ref);
  return !element || cover(element);
}

export function unmask(): void {
  for (const mask of masks) mask.cancel();
  masks = [];
}

/** Where an element is in its frame's viewport. For a frame, that is its content. */
export function boxOf(ref: number, bringsIntoView: boolean): Box | undefined {
  const named = elementOf(ref);
  const element = named && surfaceOf(named);
  if (bringsIntoView) element?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (!element) return undefined;
  const { x, y, width, height } = element.getBoundingClientRect();
  const [left, top] = bringsIntoView ? [0, 0] : [element.clientLeft, element.clientTop];
  return { x: x + left, y: y + top, width, height };
}

export function viewportBox(): Box & { density: number } {
  return { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight, density: devicePixelRatio };
}
