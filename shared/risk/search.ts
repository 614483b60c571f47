import { actionOf } from '../language/actions.ts';
import type { Control, Form, InputField } from '../page/scan/page-map.ts';
import { hasWritingWord } from '../requests/operations.ts';
import { operationWords } from '../requests/request-kind.ts';
import { wordingOf } from './control.ts';
import { isAssent } from './words.ts';

type SearchFacts = Pick<Form, 'fields' | 'buttons' | 'native'>;

/** A search has a text, and at most one more for a place or a scope. */
const MOST_TEXTS = 2;

export function saysSearch(text: string): boolean {
  return /^(search|filter)$/.test(actionOf(text) ?? '');
}

function takesLine({ multiline, kind, typeable }: InputField): boolean {
  return !multiline && (kind === 'text' || typeable);
}

/** A name such as `term` is also what a glossary's form calls its new entry, so it is no evidence by itself. */
function isDeclaredSearch(field: InputField): boolean {
  const { type, label, placeholder, name, hint } = field;
  const says = [label, placeholder, name].some(saysSearch) || (!label && saysSearch(hint));
  // A dropdown's input is of that type because it searches the options.
  return takesLine(field) && ((type === 'search' && (field.kind === 'text' || !label)) || /^_?q$/.test(name) || says);
}

export function isSearchField(field: InputField): boolean {
  return isDeclaredSearch(field) || (takesLine(field) && /^(s|keywords?|term)$/.test(field.name));
}

/** How surely a form only searches: `declared` by its markup or its words, or `named` so by a field's name alone. */
export function searchEvidence({ fields, buttons, native }: SearchFacts): 'declared' | 'named' | undefined {
  const texts = fields.filter(takesLine);
  const submit = buttons.find(({ submits }) => submits);
  const namesWrite = native && hasWritingWord(operationWords({ url: native.action, body: '' }).slice(0, 1));
  if (texts.length === 0 || texts.length > MOST_TEXTS || (submit && stores(submit))) return undefined;
  const hasButton = texts.length === 1 && buttons.some((button) => button.submits && saysSearch(wordingOf(button)));
  if (hasButton || (fields.some(isDeclaredSearch) && (!namesWrite || texts.some(({ type }) => type === 'search'))))
    return 'declared';
  return !namesWrite && fields.some(isSearchField) ? 'named' : undefined;
}

function stores(button: Control): boolean {
  const wording = wordingOf(button);
  return /^(create|save)$/.test(actionOf(wording) ?? '') && !isAssent(wording) && !/^(update|refresh)/i.test(wording);
}
