import { describeElement } from '../page/describe.ts';
import { activeElement } from '../page/dom.ts';
import { elementOf, refOf } from '../page/registry.ts';
import { holdersOf, keyOf, rowsOf } from '../page/rows.ts';
import type { StepOf } from '../recipe/step.ts';
import type { List, Target } from '../recipe/target.ts';
import type { Sighting } from './act.ts';
import { sightInTurn } from './page/dropdowns.ts';
import { Gestures } from './page/gestures.ts';
import { drawMarks, showBanner } from './page/marks.ts';
import { type Readable, readingOf } from './page/pointing.ts';
import { sight } from './page/witness.ts';

export { markListening } from '../page/scan/controls.ts';
export { openOptions } from './page/dropdowns.ts';
export { boxOf, maskRef, maskSecrets, unmask, viewportBox } from './page/masks.ts';
export { outline } from './page/outline.ts';
export { sceneOf } from './page/witness.ts';

export function describeFrame(element: Element): Target {
  return describeElement(element);
}

/** With `inTurn`, the element is about to be acted on, and may open a dropdown or be an option of the last one. */
export function sightRef(ref: number, inTurn: boolean): Sighting | undefined {
  const element = elementOf(ref);
  return element && (inTurn ? sightInTurn(element) : sight(element));
}

export function focusedRef(): number | undefined {
  const element = activeElement();
  return element && element !== document.body ? refOf(element) : undefined;
}

export function readStep(ref: number | null, what: Readable): StepOf<'read'> | undefined {
  const element = ref === null ? document.body : elementOf(ref);
  return element && readingOf(element, what)?.step;
}

export function title(): string {
  return document.title;
}

/** The elements that a read step would take its result from. */
export function readRefs({ list, fields = [] }: StepOf<'read'>): number[] {
  return [...(list ? rowsOf(list) : []), ...fields.flatMap((field) => holdersOf(document.body, field)[0] ?? [])].map(
    refOf,
  );
}

export function firstKey(list: List): string | undefined {
  const [row] = rowsOf(list);
  return row && keyOf(row, list);
}

export function mark(marks: { ref: number; label?: string }[], milliseconds: number): void {
  const shown = marks.flatMap(({ ref, label }) => {
    const element = elementOf(ref);
    return element ? { element, label } : [];
  });
  shown[0]?.element.scrollIntoView({ block: 'nearest' });
  drawMarks(shown, milliseconds);
}

let recording: { gestures: Gestures; end: AbortController; binding: string } | undefined;

/** Reports each gesture through the named binding, which only this world has. */
export function startRecording(binding: string, isWatching: boolean): void {
  if (recording?.binding === binding) return;
  recording?.end.abort();
  const end = new AbortController();
  const send = (gesture: unknown): void => Reflect.get(globalThis, binding)?.(JSON.stringify(gesture));
  recording = { gestures: new Gestures(send, end.signal, !isWatching), end, binding };
  if (isWatching && window === top) showBanner('Rote is watching this tab', end.signal);
}

export function point(what: Readable | null): void {
  recording?.gestures.point(what ?? undefined);
}

export function flushRecording(): void {
  recording?.gestures.flush();
}

export function stopRecording(): void {
  recording?.end.abort();
  recording = undefined;
}
