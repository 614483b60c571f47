import { snakeCase } from '../../language/words.ts';
import { describeElement } from '../../page/describe.ts';
import { closest, queryVisible, textOf } from '../../page/dom.ts';
import { hasExactValue } from '../../page/exact.ts';
import { type FoundList, findLists, listAround } from '../../page/lists.ts';
import { holdersOf } from '../../page/rows.ts';
import { findDetail } from '../../page/scan/detail.ts';
import { DIALOGS, FIELDS, HEADINGS, isSecret, labelOf } from '../../page/semantics.ts';
import { compoundOf, nthOf, selectorFor, stableClasses, stableId } from '../../page/stable.ts';
import type { StepOf } from '../../recipe/step.ts';
import type { Field, List } from '../../recipe/target.ts';

export type Readable = 'list' | 'value' | 'record';

export interface Reading {
  step: StepOf<'read'>;
  /** The elements that it reads. */
  shown: Element[];
}

/** A few rows show whether a column rounds its values. */
const SAMPLED_ROWS = 5;

/** The step that reads the list around an element, the element's own text, or the record of its page or dialog. */
export function readingOf(element: Element, what: Readable): Reading | undefined {
  const reading = { list: listReading, value: valueReading, record: recordReading }[what](element);
  // A read finds its frame by an element in it.
  if (reading && window !== top) {
    reading.step.target = {
      description: describeElement(document.body).description,
      locators: [{ by: 'css', selector: 'body' }],
    };
  }
  return reading;
}

function listReading(element: Element): Reading | undefined {
  const found =
    listAround(element) ?? findLists().find(({ rows }) => element.contains(rows[0] ?? null)) ?? linesAround(element);
  if (!found) return undefined;
  const { list, rows } = found;
  const fields = list.fields.map((field) =>
    field.name === list.key ? field : exactly(field, rows.slice(0, SAMPLED_ROWS)),
  );
  return { step: { do: 'read', list: { ...list, fields } }, shown: rows };
}

/** A log or a chat may be plain paragraphs, which are a list only because someone points at them as one. */
function linesAround(element: Element): FoundList | undefined {
  const line = closest(element, 'p');
  const rows = [...(line?.parentElement?.querySelectorAll<HTMLElement>(':scope > p') ?? [])];
  if (!line?.firstElementChild) return undefined;
  // The paragraphs' classes often name their author, so the selector uses only the tag.
  const isOwn = (selector: string): boolean =>
    selector !== 'p' && queryVisible(document, selector).every((each) => each.parentElement === line.parentElement);
  const list: List = { rows: selectorFor(line, 'p', isOwn), fields: [{ name: 'text', read: 'text' }], key: 'text' };
  return { list, rows, score: 0 };
}

function recordReading(element: Element): Reading | undefined {
  const { fields, item } = findDetail('', closest(element, DIALOGS));
  // The page's whole text keeps its paragraphs.
  const exact = fields.map((field) => (field.label ? exactly(field, [document.body]) : field));
  const shown = fields.flatMap((field) => holdersOf(document.body, field)[0] ?? []);
  return Object.keys(item).length > 0 ? { step: { do: 'read', fields: exact }, shown } : undefined;
}

function exactly(field: Field, scopes: Element[]): Field {
  const isRounded = field.read === 'text' && scopes.some((scope) => holdersOf(scope, field).some(hasExactValue));
  return isRounded ? { ...field, exact: true } : field;
}

function valueReading(element: Element): Reading | undefined {
  // An editor may be the whole of its frame.
  if (element === document.body && document.body.isContentEditable)
    return { step: { do: 'read', fields: [{ name: 'text', read: 'value' }] }, shown: [element] };
  const isField = element.matches(FIELDS);
  if (isSecret(element) || element === document.body || (!isField && !textOf(element))) return undefined;
  const term = element.previousElementSibling;
  const termText = term?.matches('dt, th, label, strong, b') ? textOf(term).replace(/\s*:$/, '') : '';
  const label = (isField ? labelOf(element) : termText) || undefined;
  const own = compoundOf(element);
  const hasDouble = [...(element.parentNode?.children ?? [])].some((peer) => peer !== element && peer.matches(own));
  const selector = selectorFor(element, hasDouble ? own + nthOf(element) : own, (each) => {
    const [first, other] = queryVisible(document, each);
    return first === element && !other;
  });
  const markup = element.matches(HEADINGS) ? 'title' : (stableId(element) ?? stableClasses(element).at(-1));
  const name = snakeCase(label ?? '') || snakeCase(markup ?? '') || 'value';
  const read = element.matches('[type=checkbox]') ? 'checked' : isField ? 'value' : 'text';
  // A labelled field gets no selector, which could only lead to a neighbour's value where the label is missing.
  const field = label ? ({ name, label, read } as const) : ({ name, selector, read } as const);
  return { step: { do: 'read', fields: [exactly(field, [document.body])] }, shown: [element] };
}
