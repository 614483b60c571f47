import { hasWord, snakeCase, unusedName } from '../../language/words.ts';
import type { Field } from '../../recipe/target.ts';
import { ancestorsOf, closest, isVisible, queryAll, queryVisible, textOf } from '../dom.ts';
import { fieldsIn } from '../field-buttons.ts';
import { readDetail } from '../rows.ts';
import {
  EDITABLE,
  FIELDS,
  HEADINGS,
  isInToolbar,
  isSecret,
  isTextEntry,
  labelOf,
  MAIN,
  sectionLabelOf,
} from '../semantics.ts';
import { compoundOf, selectorFor } from '../stable.ts';
import { isInChrome } from './controls.ts';
import type { Detail } from './page-map.ts';

const MOST_FIELDS = 24;
/** Outside a form, one filled field is as likely a page number or a link to copy. */
const LEAST_LOOSE_TEXTS = 2;

function holdsText(input: Element): boolean {
  return isTextEntry(input) && Boolean((input as HTMLInputElement).value);
}

export function mainHeading(scope: Element = document.body): HTMLElement | undefined {
  const headings = queryVisible(scope, HEADINGS).filter(
    (heading) => !isInChrome(heading) && !closest(heading, 'aside') && textOf(heading),
  );
  return headings.find((heading) => heading.matches('h1')) ?? headings[0];
}

/** The part of the page that is about one record. `name` is how the record is known, where the learner came by a link. */
function contentOf(name: string): { content: Element; heading?: Element } {
  const named = name
    ? queryVisible(document, HEADINGS).find((heading) => textOf(heading).startsWith(name) && !isInChrome(heading))
    : undefined;
  const [outer, inner] = queryVisible(document, MAIN);
  const main = inner && outer?.contains(inner) ? inner : outer;
  const fallback = named && ancestorsOf(named).find((box) => box.matches('article, section, [role=article]'));
  const content =
    fallback && (!main || main.contains(fallback)) && textOf(fallback).length > name.length * 2
      ? fallback
      : (main ?? document.body);
  return { content, heading: named ?? (name ? undefined : mainHeading(content)) };
}

/** What a record's page or panel shows, as named fields. */
export function findDetail(name: string, panel?: Element): Detail {
  const { content, heading } = panel ? { content: panel, heading: mainHeading(panel) } : contentOf(name);
  const selectorOf = (element: Element): string =>
    selectorFor(element, compoundOf(element), (selector) => queryVisible(document, selector)[0] === element);
  const fields: Field[] = [];
  const add = (label: string, field: Omit<Field, 'name'>): void => {
    // The app model names a field whose label is in another script.
    const base = snakeCase(label) || (hasWord(label) ? 'detail' : '');
    if (base && fields.length < MOST_FIELDS)
      fields.push({ name: unusedName(base, (taken) => fields.some((other) => other.name === taken)), ...field });
  };
  const all = fieldsIn(content).filter(
    (input) => isVisible(input) && !isSecret(input) && !isInChrome(input) && !isInToolbar(input),
  );
  const labelled = all.filter((input) => labelOf(input));
  const inForms = labelled.filter((input) => input.closest('form'));
  const isForm = inForms.some(holdsText);
  const inputs = isForm ? inForms : labelled.filter(holdsText).length >= LEAST_LOOSE_TEXTS ? labelled : [];
  const hasTitleField = inputs.some((input) => snakeCase(labelOf(input)) === 'title');
  if (heading && !hasTitleField) add('title', { selector: selectorOf(heading), read: 'text' });
  for (const input of inputs.filter((each) => !each.matches('[type=radio], [type=search], [multiple]'))) {
    const label = labelOf(input);
    if (label !== textOf(input)) add(label, { label, read: input.matches('[type=checkbox]') ? 'checked' : 'value' });
  }
  const editor = all.find((input) => !labelOf(input) && input.matches(`textarea, ${EDITABLE}`));
  if (editor && isForm) add(sectionLabelOf(editor) || 'content', { selector: selectorOf(editor), read: 'value' });
  for (const term of queryVisible(content, 'dt, tr > th:first-child')) {
    const label = textOf(term).replace(/\s*:$/, '');
    const isPair =
      term.nextElementSibling?.matches('dd, td:last-child') && !term.nextElementSibling.querySelector(FIELDS);
    if (isPair && label.length <= 30) add(label, { label, read: 'text' });
  }
  const frame = queryAll(content, 'iframe').find((each) => each.offsetWidth > 200 && each.offsetHeight > 20);
  if (frame) add('body', { selector: selectorOf(frame), read: 'frame' });
  const isCovered = isForm ? fields.length > 2 : fields.length > 3 && frame !== undefined;
  if (!isCovered) add('text', { selector: content === document.body ? undefined : selectorOf(content), read: 'text' });
  return { fields, item: readDetail(document.body, fields) };
}
