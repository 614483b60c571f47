import { snakeCase } from '../../language/words.ts';
import { describeElement } from '../../page/describe.ts';
import { queryVisible, textOf } from '../../page/dom.ts';
import { findLists, listAround } from '../../page/lists.ts';
import { FIELDS, HEADINGS, isSecret, labelOf } from '../../page/semantics.ts';
import { compoundOf, nthOf, selectorFor, stableClasses, stableId } from '../../page/stable.ts';
import type { StepOf } from '../../recipe/step.ts';

export type Readable = 'list' | 'value';

export interface Reading {
  step: StepOf<'read'>;
  /** The elements that it reads. */
  shown: Element[];
}

/** The step that reads the list around an element, or the element's own text. */
export function readingOf(element: Element, what: Readable): Reading | undefined {
  const reading = what === 'list' ? listReading(element) : valueReading(element);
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
  const found = listAround(element) ?? findLists().find(({ rows }) => element.contains(rows[0] ?? null));
  return found && { step: { do: 'read', list: found.list }, shown: found.rows };
}

function valueReading(element: Element): Reading | undefined {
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
  // With a label, a place could only lead to a neighbour's value.
  const field = label ? ({ name, label, read } as const) : ({ name, selector, read } as const);
  return { step: { do: 'read', fields: [field] }, shown: [element] };
}
