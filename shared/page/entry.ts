import { activeElement, contains, queryAll, queryVisible } from './dom.ts';
import { elementOf } from './registry.ts';
import { valueOfField } from './rows.ts';
import { checkedState, EDITABLE, isSecret, isTextEntry } from './semantics.ts';

/** `keys` is a native field with its text selected; `editor` needs select-all first; `set` has been given its value. */
export type Entry = 'keys' | 'editor' | 'set' | 'readonly' | 'unfocused' | 'not_a_field' | 'single_line';

/** These take no typed text in a fixed format: their picker's layout follows the person's locale. */
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

function entryOf(ref: number): HTMLElement | undefined {
  const element = elementOf(ref);
  if (!element || isTextEntry(element)) return element;
  const inner = queryAll(element, `input, textarea, ${EDITABLE}`).filter(isTextEntry);
  return inner.length === 1 ? inner[0] : undefined;
}

export function focus(ref: number): boolean {
  const element = elementOf(ref);
  const hasFocus = (): boolean =>
    element !== undefined && contains(element, activeElement() ?? document.documentElement);
  if (!hasFocus()) element?.focus();
  return hasFocus();
}

export function leaveField(ref: number): void {
  const field = entryOf(ref);
  // An inline editor saves or closes when it is left, and it belongs to no form.
  if (field?.closest('form')) field.blur();
}

/** Readies a field for the text, so that what is typed next replaces its value and goes nowhere else. */
export function beginEntry(ref: number, text: string): Entry {
  const field = entryOf(ref);
  if (!field) return 'not_a_field';
  if ((field as HTMLInputElement).readOnly) return 'readonly';
  if (field instanceof HTMLInputElement && /[\r\n]/.test(text)) return 'single_line';
  field.focus();
  if (activeElement() !== field) return 'unfocused';
  if (field instanceof HTMLInputElement && PICKED_TYPES.test(field.type)) {
    field.value = text;
    announceChange(field);
    return 'set';
  }
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return 'editor';
  field.select();
  return 'keys';
}

export function announceChange(field: Element): void {
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** Undefined when the field holds the text or has left the page; otherwise what it holds. */
export function differenceFrom(ref: number, text: string): string | undefined {
  const field = entryOf(ref);
  if (!field) return undefined;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    return holds(field, text) ? undefined : isSecret(field) ? '(hidden)' : field.value;
  }
  // An editor turns line breaks into blocks, so only the characters between them can be compared.
  const shown = valueOfField(field);
  const bare = (value: string): string => value.replace(/[\s\u200b\ufeff]/g, '');
  return bare(shown) === bare(text) ? undefined : shown;
}

function holds({ type, value }: HTMLInputElement | HTMLTextAreaElement, text: string): boolean {
  if (value === text.replace(/\r\n?/g, '\n')) return true;
  if (type === 'number' || type === 'range') return value !== '' && Number(value) === Number(text);
  if (type === 'tel') return value.replace(/\D/g, '') === text.replace(/\D/g, '');
  return /^(color|email|url)$/.test(type) && value.toLowerCase() === text.trim().toLowerCase();
}

export function stateOf(ref: number): boolean | undefined {
  const element = elementOf(ref);
  const inner = element && queryAll(element, 'input[type=checkbox], [aria-checked]')[0];
  return element && (checkedState(element) ?? (inner && checkedState(inner)));
}

/** Whether anything on the page holds typing that its markup did not come with. */
export function hasUnsavedTyping(): boolean {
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

export interface Upload {
  name: string;
  mimeType: string;
  content: string;
  encoding: 'text' | 'base64';
}

/** Builds the file in the page, since an extension's debugger may not name files on disk. Gives the name read back. */
export function attachFile(ref: number, { name, mimeType, content, encoding }: Upload): string | undefined {
  const element = elementOf(ref);
  const input = element?.matches('input')
    ? element
    : ((element as HTMLLabelElement | undefined)?.control ?? element?.querySelector('input[type=file]'));
  if (!(input instanceof HTMLInputElement) || input.type !== 'file') return undefined;
  const bytes = encoding === 'text' ? content : Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
  const transfer = new DataTransfer();
  transfer.items.add(new File([bytes], name, { type: mimeType }));
  input.files = transfer.files;
  const attached = input.files[0]?.name;
  announceChange(input);
  return attached;
}
