import { parseDay } from '../language/dates.ts';
import { showsMasked } from '../language/masks.ts';
import { markIn } from '../language/numbers.ts';
import { tidy } from '../language/words.ts';
import { CELLS } from './cells.ts';
import { canSend, charsetOf } from './charset.ts';
import { CODE_EDITORS, isInCodeEditor } from './code-editor.ts';
import { activeElement, ancestorsOf, closest, contains, nextFrame, queryAll } from './dom.ts';
import { respelled, showsValue, spelled, takesFormats, takesNumbers } from './field-format.ts';
import { isLoginPage } from './login.ts';
import { expectKey, expectTyping } from './person.ts';
import { keepInTab } from './press.ts';
import { elementOf } from './registry.ts';
import { valueOfField } from './rows.ts';
import { checkedState, DIALOGS, EDITABLE, isBlockList, isSecret, isTextEntry, PICKED_TYPES } from './semantics.ts';

/**
 * How text gets into a field, or why it cannot.
 * - `keys`: a native field, with its text selected.
 * - `editor`, `code`: a rich or a code editor, which needs select-all first.
 * - `blocks`: a block editor, whose paragraphs go in one by one.
 * - `set`: the value has been set already.
 * - `taken`: the person has begun to type in the page.
 */
export type Entry = 'keys' | 'editor' | 'code' | 'blocks' | 'set' | 'readonly' | 'unfocused' | 'taken';
type EntryProblem = 'gone' | 'login' | 'not_a_field' | 'single_line' | 'too_long' | 'wrong_format' | 'unencodable';

/**
 * How long typing is kept to one field. Rote types at once, and if it is cut off first, the person must get their keys
 * back.
 */
const TYPING_MS = 1000;
const CARRIER = 'input[type=hidden][name]';

function entryOf(ref: number): HTMLElement | undefined {
  const element = elementOf(ref);
  if (!element || isTextEntry(element) || isBlockList(element)) return element;
  const scope = closest(element, CODE_EDITORS) ?? element;
  const inner = queryAll(scope, `input, textarea, [role=textbox], ${EDITABLE}`).filter(
    (field) => isTextEntry(field) && field.ariaHidden !== 'true' && field.checkVisibility(),
  );
  return inner.length === 1 ? inner[0] : undefined;
}

export function focus(ref: number): boolean {
  const element = elementOf(ref);
  const hasFocus = (): boolean =>
    element !== undefined &&
    contains(closest(element, CODE_EDITORS) ?? element, activeElement() ?? document.documentElement);
  if (!hasFocus()) (entryOf(ref) ?? element)?.focus();
  if (element) keepInTab(element);
  expectKey();
  return hasFocus();
}

export function leaveField(ref: number): void {
  const field = entryOf(ref);
  // An inline editor saves or closes when it is left, and it belongs to no form.
  if (field?.closest('form')) field.blur();
}

/** The text in the field's own format. A day or a number `mayBeRewritten` by the app once the field is left. */
export function spellEntry(ref: number, text: string, isNumeric: boolean): { typed: string; mayBeRewritten: boolean } {
  const field = entryOf(ref);
  if (!field || !takesFormats(field)) return { typed: text, mayBeRewritten: false };
  const isNumber = /^-?\d[\d.,]*$/.test(text) && (isNumeric || takesNumbers(field) || /[.,]/.test(text));
  return { typed: spelled(field, text, isNumeric), mayBeRewritten: isNumber || parseDay(text) !== undefined };
}

export function respellEntry(ref: number, text: string): string | undefined {
  const field = entryOf(ref);
  return field && takesFormats(field) ? respelled(field, text) : undefined;
}

/** Leaves a field, so that the app reformats its value. An inline editor is not left, since it would save or close. */
export async function leaveEntry(ref: number, isBeforeKey?: boolean): Promise<void> {
  const field = entryOf(ref);
  if (!field || (!closest(field, `form, ${DIALOGS}`) && (isBeforeKey || closest(field, `${CELLS}, li, dd`)))) return;
  field.blur();
  await nextFrame();
}

/** What stands against typing the text, found without touching the field. */
export function inspectEntry(
  ref: number,
  text: string,
): { problem?: EntryProblem; secret?: boolean; charset?: string } {
  const field = entryOf(ref);
  if (!field) return { problem: elementOf(ref) ? 'not_a_field' : 'gone' };
  return { problem: problemWith(field, text), secret: isSecret(field), charset: charsetOf(field) };
}

function problemWith(field: HTMLElement, text: string): EntryProblem | undefined {
  // An app may draw its login form long after the page has loaded, and "Email" is a field of both.
  if (window === top && isLoginPage()) return 'login';
  if (!canSend(field, text)) return 'unencodable';
  const { maxLength = -1, type } = field as HTMLInputElement;
  if (maxLength >= 0 && type !== 'number' && text.replaceAll('\r\n', '\n').length > maxLength) return 'too_long';
  if (!(field instanceof HTMLInputElement)) return undefined;
  if (/[\r\n]/.test(text)) return 'single_line';
  if (!PICKED_TYPES.test(type) && type !== 'number') return undefined;
  const trial = Object.assign(field.cloneNode() as HTMLInputElement, { value: text });
  return holds(trial, text) ? undefined : 'wrong_format';
}

/** Readies a field for the text, so that what is typed next replaces its value and goes nowhere else. */
export function beginEntry(ref: number, text: string): Entry {
  const field = entryOf(ref);
  if (!field) return 'unfocused';
  if (!expectTyping(text)) return 'taken';
  if (isBlockList(field)) return 'blocks';
  if ((field as HTMLInputElement).readOnly) return 'readonly';
  field.focus();
  if (activeElement() !== field) return 'unfocused';
  if (field instanceof HTMLInputElement && PICKED_TYPES.test(field.type)) {
    field.value = text;
    announceChange(field);
    return 'set';
  }
  if (isInCodeEditor(field)) return 'code';
  keepTypingIn(field);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    const isSame = tidy(valueOfField(field)) === tidy(text);
    carriedBefore.set(field, isSame ? undefined : carrierOf(field)?.value);
    return 'editor';
  }
  field.select();
  return 'keys';
}

const carriedBefore = new WeakMap<Element, string | undefined>();

/** The hidden input in which a rich editor's form sends its text. */
function carrierOf(editor: Element): HTMLInputElement | undefined {
  const box = ancestorsOf(editor).find((each) => each.matches('form') || each.querySelector(CARRIER));
  const isOwn = box && !box.matches('form') && editor.closest('form') && queryAll(box, CARRIER).length === 1;
  return isOwn ? (box.querySelector<HTMLInputElement>(CARRIER) ?? undefined) : undefined;
}

/** Whether the editor has passed on what was typed, or has nowhere to. */
export function isHandedOver(ref: number): boolean {
  const field = entryOf(ref);
  const before = field && carriedBefore.get(field);
  return !field || before === undefined || carrierOf(field)?.value !== before;
}

let typing: AbortController | undefined;

/** A late autofocus must not carry the text into another field. */
function keepTypingIn(field: Element): void {
  typing?.abort();
  typing = new AbortController();
  const signal = AbortSignal.any([typing.signal, AbortSignal.timeout(TYPING_MS)]);
  const judge = (event: Event): void => {
    if (!contains(field, activeElement() ?? document.documentElement)) event.preventDefault();
  };
  addEventListener('beforeinput', judge, { capture: true, once: true, signal });
}

/** Waits for the zero-delay timers that are already set. An editor may ignore text until its own has run. */
export function afterTimers(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

export function announceChange(field: Element): void {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

export function textOfEntry(ref: number): string {
  const field = entryOf(ref);
  return field ? valueOfField(field) : '';
}

/** True when the field holds the text, false when it has left the page, and otherwise what it holds. */
export function compareEntry(ref: number, text: string): string | boolean {
  const field = entryOf(ref);
  if (!field) return false;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    return holds(field, text) || (isSecret(field) ? '(hidden)' : field.value);
  }
  // A rich editor turns line breaks into blocks, so any white space counts as one space.
  const shown = valueOfField(field);
  return tidy(shown) === tidy(text) || shown;
}

function holds(field: HTMLInputElement | HTMLTextAreaElement, text: string): boolean {
  const { type, value } = field;
  if (value === text.replace(/\r\n?/g, '\n') || (takesFormats(field) && showsValue(field, text))) return true;
  if (type === 'number' || type === 'range') return value !== '' && Number(value) === Number(text);
  if (/time/.test(type))
    return value.replace(/(:\d\d):00$/, '$1') === text.replace(' ', 'T').replace(/(:\d\d):00$/, '$1');
  // Amounts use `type=tel` too, to get a phone's number pad, so a decimal mark rules out a phone number.
  const isPhoneField = type === 'tel' && markIn(text) === undefined && markIn(value) === undefined;
  if (type === 'tel' || type === 'text') return showsMasked(value, text, isPhoneField);
  return /^(color|email|url)$/.test(type) && value.toLowerCase() === text.trim().toLowerCase();
}

export function stateOf(ref: number): boolean | undefined {
  const element = elementOf(ref);
  const inner = element && queryAll(element, 'input[type=checkbox], [aria-checked]')[0];
  return element && (checkedState(element) ?? (inner && checkedState(inner)));
}

export function isExpanded(ref: number): boolean {
  return elementOf(ref)?.ariaExpanded === 'true';
}
