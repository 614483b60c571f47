import { reaches } from './aim.ts';
import { closest, elementAt } from './dom.ts';
import { elementOf, isAsFound } from './registry.ts';

const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
];
/** A watch ends by itself after this long, so that the person gets their clicks back if Rote is cut off. */
const WATCH_MS = 5000;

let watch: { missed: boolean; pointedAt: boolean; stop: AbortController } | undefined;

/** The page can shift between aiming and pressing. A press that would land elsewhere is swallowed whole. */
export function watchPress(ref: number): void {
  watch?.stop.abort();
  const current = { missed: false, pointedAt: false, stop: new AbortController() };
  const listening = { capture: true, signal: current.stop.signal };
  const element = elementOf(ref);
  let judged = false;
  watch = current;
  const lands = ({ clientX, clientY }: MouseEvent): boolean => {
    const hit = elementAt(clientX, clientY);
    return hit !== undefined && element !== undefined && reaches(hit, element);
  };
  const judge = (event: Event): void => {
    if (!event.isTrusted) return;
    if (!judged) current.missed = !lands(event as MouseEvent) || !isAsFound(element as Element);
    judged = true;
    if (!current.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of PRESS_EVENTS) addEventListener(type, judge, listening);
  if (window !== top) addEventListener('pointermove', (event) => (current.pointedAt = lands(event)), listening);
  setTimeout(() => current.stop.abort(), WATCH_MS);
  if (element) keepInTab(element, current.stop.signal);
}

export function isPointedAt(): boolean {
  return watch?.pointedAt ?? false;
}

export function pressMissed(): boolean {
  watch?.stop.abort();
  return watch?.missed ?? false;
}

/** The steps go on in this tab, so a link or form of the app that would open another tab opens here. */
export function keepInTab(element: Element, signal: AbortSignal = AbortSignal.timeout(WATCH_MS)): void {
  const link = closest(element, 'a[href]') as HTMLAnchorElement | undefined;
  const openers: [Element | null | undefined, string][] = [
    [link?.origin === origin ? link : undefined, 'target'],
    [(element as HTMLButtonElement).form, 'target'],
    [element.hasAttribute('formtarget') ? element : undefined, 'formtarget'],
  ];
  for (const [opener, attribute] of openers) {
    const own = opener?.getAttribute(attribute);
    const name = own ?? document.querySelector('base')?.target;
    if (!opener || !name || /^_(self|top|parent)$/i.test(name) || isFrameName(name)) continue;
    opener.setAttribute(attribute, '_top');
    signal.addEventListener('abort', () =>
      own ? opener.setAttribute(attribute, own) : opener.removeAttribute(attribute),
    );
  }
}

function isFrameName(name: string): boolean {
  const documents = [document, frameElement?.ownerDocument];
  return documents.some((each) => each?.querySelector(`:is(iframe, frame)[name="${CSS.escape(name)}"]`));
}
