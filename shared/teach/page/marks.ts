import { surfaceOf } from '../../page/dom.ts';

export interface Mark {
  element: Element;
  label?: string;
}

/** More boxes would hide the page. */
const MOST_MARKS = 60;
const COLOUR = '#0d9488';

let layer: HTMLElement | undefined;

/** Draws a box over each element, in place of the earlier ones. The boxes follow the page and take no input. */
export function drawMarks(marks: Mark[], milliseconds?: number): void {
  layer?.remove();
  if (marks.length === 0) return;
  const host = document.createElement('rote-marks');
  host.popover = 'manual';
  host.style.cssText = 'all:initial;position:fixed;inset:0;pointer-events:none';
  const root = host.attachShadow({ mode: 'closed' });
  const boxes = marks
    .slice(0, MOST_MARKS)
    .map(({ element, label }) => ({ element, box: root.appendChild(boxWith(label)) }));
  layer = document.documentElement.appendChild(host);
  // The top layer is above the app's own dialogs.
  host.showPopover();
  function follow(): void {
    if (!host.isConnected) return;
    for (const { element, box } of boxes) {
      const { left, top, width, height } = (surfaceOf(element) ?? element).getBoundingClientRect();
      Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
      box.hidden = width === 0;
    }
    requestAnimationFrame(follow);
  }
  follow();
  if (milliseconds) setTimeout(() => host.remove(), milliseconds);
}

function boxWith(label?: string): HTMLElement {
  const box = document.createElement('div');
  box.style.cssText = `position:fixed;border-radius:4px;outline:2px solid ${COLOUR};outline-offset:1px;background:${COLOUR}1f`;
  if (!label) return box;
  const tag = box.appendChild(document.createElement('span'));
  tag.textContent = label;
  tag.style.cssText = `position:absolute;right:-10px;top:-12px;padding:0 6px;border-radius:9px;background:${COLOUR};color:#fff;font:600 12px/18px system-ui,sans-serif;white-space:nowrap`;
  return box;
}
