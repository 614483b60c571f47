import { clip } from '../result/limits.ts';
import type { Point } from '../tab/input.ts';
import { ancestorsOf, closest, contains, elementAt, isEnabled, nextFrame, surfaceOf, textOf } from './dom.ts';
import { overlayAround } from './overlays.ts';
import { elementOf, isAsFound, refOf } from './registry.ts';
import { CONTROLS, FIELDS, nameOf } from './semantics.ts';

export type Aim =
  | { status: 'ready'; point: Point }
  | { status: 'gone' | 'hidden' | 'disabled' | 'moving' }
  | { status: 'covered'; by: string; ref: number };

/** Where in the window to scroll an element. Sticky bars cover different places, so each is tried. */
const ALIGNMENTS = ['nearest', 'center', 'end', 'start'] as const;
/** Points to try on an element, as shares of its size. Those after the middle avoid what covers a part of it. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;

/** Scrolls to an element and finds a point at which input reaches it. `still` also waits out one frame of movement. */
export async function aim(ref: number, still: boolean, evenCovered = false): Promise<Aim> {
  const element = elementOf(ref);
  if (!element || !isAsFound(element)) return { status: 'gone' };
  const surface = surfaceOf(element);
  if (!surface) return { status: 'hidden' };
  if (!isEnabled(element)) return { status: 'disabled' };
  let cover: Element | undefined;
  for (const block of [undefined, ...ALIGNMENTS]) {
    if (block) surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    const spots = spotsOn(surface).map((point) => ({ point, hit: elementAt(point.x, point.y) }));
    const clear = spots.find(({ hit }) => hit && (evenCovered || reaches(hit, element)));
    cover = spots[0]?.hit ?? cover;
    if (!clear) continue;
    if (!still) return { status: 'ready', point: clear.point };
    const before = JSON.stringify(surface.getBoundingClientRect());
    await nextFrame();
    return before === JSON.stringify(surface.getBoundingClientRect())
      ? { status: 'ready', point: clear.point }
      : { status: 'moving' };
  }
  const blocker = cover && (overlayAround(cover) ?? cover);
  return blocker
    ? {
        status: 'covered',
        by: clip(textOf(blocker) || nameOf(blocker), 80) || `<${blocker.localName}>`,
        ref: refOf(blocker),
      }
    : { status: 'hidden' };
}

export function scrollToMiddle(ref: number): void {
  elementOf(ref)?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
}

function spotsOn(element: Element): Point[] {
  const box = [...element.getClientRects()].find(({ width, height }) => width > 1 && height > 1);
  if (!box) return [...element.children].slice(0, 2).flatMap(spotsOn);
  const [left, top] = [Math.max(0, box.left), Math.max(0, box.top)];
  const [width, height] = [Math.min(innerWidth, box.right) - left, Math.min(innerHeight, box.bottom) - top];
  return width < 1 || height < 1
    ? []
    : SPOTS.map(([across, down]) => ({ x: left + width * across, y: top + height * down }));
}

/** Whether a press on `hit` counts as a press on the element. */
export function reaches(hit: Element, element: Element): boolean {
  if (contains(element, hit)) {
    // A button inside a row or a card is another control.
    const inner = closest(hit, 'button, a[href], input:is([type=checkbox], [type=radio], [type=submit])');
    return !inner || contains(inner, element) || textOf(inner) === textOf(element);
  }
  if ((closest(hit, 'label') as HTMLLabelElement | undefined)?.control === element) return true;
  // Editors and styled fields draw placeholders and text over their real input.
  const wrapper = ancestorsOf(element)
    .slice(0, 3)
    .find((ancestor) => ancestor.contains(hit));
  const isSkin =
    wrapper !== undefined &&
    !wrapper.matches('body, form') &&
    !closest(hit, CONTROLS) &&
    overlayAround(hit) === overlayAround(element);
  return isSkin && element.matches(FIELDS) && !element.matches('[type=checkbox], [type=radio]');
}

/** Carries a point from inside an iframe out to this document, if nothing here covers it. */
export function throughFrame(ref: number, inner: Point): Aim {
  const frame = elementOf(ref);
  if (!frame) return { status: 'gone' };
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / frame.offsetWidth;
  const x = box.left + (frame.clientLeft + Number.parseFloat(paddingLeft) + inner.x) * scale;
  const y = box.top + (frame.clientTop + Number.parseFloat(paddingTop) + inner.y) * scale;
  const hit = elementAt(x, y);
  if (hit === frame) return { status: 'ready', point: { x, y } };
  if (hit) return { status: 'covered', by: clip(textOf(overlayAround(hit) ?? hit), 80), ref: refOf(hit) };
  scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
  return { status: 'moving' };
}
