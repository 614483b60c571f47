import { activeElement, queryVisible } from './dom.ts';
import { elementOf } from './registry.ts';
import { EDITABLE, isTextEntry, PICKED_TYPES } from './semantics.ts';

/** Tells the person's typing from Rote's, in a tab of theirs that a call has borrowed. */

/** The browser counts a page as in use for this long after a key or a click, whoever gave it. */
const ACTIVATION_MS = 5000;
/** How long the person's keys are blocked: from the last look at the form until the committing input has landed. */
const SEALED_MS = 300;

let watch: { hasTyped: boolean; expected?: string; takesAnyKey?: boolean; sealedUntil: number } | undefined;
let lastOwnInput = Number.NEGATIVE_INFINITY;

function judge(event: InputEvent): void {
  if (!watch || !event.isTrusted || !/^insert(Text|CompositionText)$/.test(event.inputType)) return;
  const { expected = '', takesAnyKey, sealedUntil } = watch;
  const [field] = event.composedPath();
  const data = event.data ?? '';
  const isNative = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  if (takesAnyKey || [...data].length > 1 || (isNative ? data === expected : expected.includes(data))) {
    Object.assign(watch, { takesAnyKey: false }, isNative && { expected: undefined });
  } else if (performance.now() < sealedUntil) event.preventDefault();
  else watch.hasTyped = true;
}

/** Begins to watch for the person's keys. False if they are at work in a field already. */
export function watchPerson(): boolean {
  addEventListener('beforeinput', judge, true);
  watch = { hasTyped: false, sealedUntil: 0 };
  const focused = activeElement();
  const isInUse = navigator.userActivation.isActive && performance.now() - lastOwnInput > ACTIVATION_MS;
  return !hasUnsavedTyping() && !(isInUse && focused !== undefined && isTextEntry(focused));
}

/** Announces Rote's next text. False if the person has typed meanwhile. */
export function expectTyping(text: string): boolean {
  lastOwnInput = performance.now();
  Object.assign(watch ?? {}, { expected: text, sealedUntil: 0 });
  return !watch?.hasTyped;
}

export function expectKey(): void {
  lastOwnInput = performance.now();
  Object.assign(watch ?? {}, { takesAnyKey: true });
}

/** Just before the committing input. Unless the person has typed, no key of theirs gets into what is about to be sent. */
export function sealEntries(): boolean {
  lastOwnInput = performance.now();
  if (watch && !watch.hasTyped) watch.sealedUntil = lastOwnInput + SEALED_MS;
  return !watch?.hasTyped;
}

export function stopWatchingPerson(): void {
  watch = undefined;
}

/** Takes Rote's text out of a field, and leaves what the person typed. */
export function takeBack(ref: number, text: string): void {
  const field = elementOf(ref);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  field.value = field.value.replace(text, '');
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
}

/** Whether anything on the page holds typing that its markup did not come with. */
function hasUnsavedTyping(): boolean {
  return queryVisible(document, `input, textarea, ${EDITABLE}`).some((field) => {
    if (!isTextEntry(field) || (field as HTMLInputElement).readOnly) return false;
    if (field instanceof HTMLInputElement && PICKED_TYPES.test(field.type))
      return field.value !== field.defaultValue && field.type !== 'range' && field.type !== 'color';
    // Frameworks copy typing into the default value, so any text may be the person's.
    return (
      (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement
        ? field.value
        : field.textContent
      ).trim() !== ''
    );
  });
}
