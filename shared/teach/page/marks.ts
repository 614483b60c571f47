import { surfaceOf } from '../../page/dom.ts';

export interface Mark {
  element: Element;
  label?: string;
}

/** More boxes would hide the page. */
const MOST_MARKS = 60;
const COLOUR = '#0d9488';
const ALERT_COLOUR = '#c81e1e';

let layer: HTMLElement | undefined;

/** Draws a box over each element, in place of the earlier ones. The boxes follow the page and take no input. */
export function drawMarks(marks: Mark[], milliseconds?: number): void {
  layer?.remove();
  if (marks.length === 0) return;
  const boxes = marks.slice(0, MOST_MARKS).map(({ element, label }) => ({ element, box: boxWith(label) }));
  const host = addLayer(
    'rote-marks',
    boxes.map(({ box }) => box),
  );
  layer = host;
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

/** Frames the page and names why, until the signal ends. */
export function showBanner(text: string, signal: AbortSignal): void {
  const show = (): void => {
    const frame = document.createElement('div');
    frame.style.cssText = `position:fixed;inset:0;border:3px solid ${ALERT_COLOUR};display:flex;justify-content:center;align-items:end`;
    const label = Object.assign(frame.appendChild(document.createElement('span')), { textContent: text });
    label.style.cssText = `padding:3px 12px 1px;border-radius:8px 8px 0 0;background:${ALERT_COLOUR};color:#fff;font:600 12px/18px system-ui,sans-serif`;
    const host = addLayer('rote-banner', [frame]);
    signal.addEventListener('abort', () => host.remove());
  };
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', show, { signal });
  else show();
}

/** In the top layer, which is above the app's own dialogs. */
function addLayer(tag: string, content: Element[]): HTMLElement {
  const host = document.createElement(tag);
  host.popover = 'manual';
  host.style.cssText = 'all:initial;position:fixed;inset:0;pointer-events:none';
  host.attachShadow({ mode: 'closed' }).append(...content);
  document.documentElement.append(host);
  host.showPopover();
  return host;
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
