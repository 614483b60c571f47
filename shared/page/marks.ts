import { topicOf } from './rewording.ts';
import { EDITABLE } from './semantics.ts';
import { isGenerated, stableClasses } from './stable.ts';

const MOST_MARKS = 8;
const MOST_WORDS = 8;
const LONGEST_VALUE = 32;
const ADDRESSES = /^(href|formaction|data-(url|href|link))$/;
/**
 * Attributes that make no mark: they follow the control's state, place or label, hold what was typed, or are in the
 * fingerprint already.
 */
const UNTELLING =
  /^(class|style|id|for|value|title|alt|placeholder|role|type|dir|target|rel|open|hidden|disabled|checked|tabindex)$|^(aria-|on|_|data-v-)|state|active|select|focus|highlight|index|tip|token/;

/** A control's label, found far more cheaply than its accessible name. It never holds what was typed. */
export function roughLabelOf(element: Element): string {
  const { labels, value, type } = element as HTMLInputElement;
  const worded = ['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name));
  const holder = labels?.[0] ?? (element.matches(`textarea, select, ${EDITABLE}`) ? undefined : element);
  const text = holder?.textContent.trim().slice(0, 120);
  return [text, ...worded, type === 'submit' && value].filter(Boolean).join(' ');
}

/** The worded parts of an address, without what differs from record to record. */
export function addressTraits(address: string | null | undefined): string[] {
  const parts = (address ?? '').replace(/%[\da-f]{2}/gi, '/').split(/[/?&=#]/);
  return parts
    .filter((part) => /\p{L}/u.test(part) && part.length <= LONGEST_VALUE && !isGenerated(part))
    .map((part) => `/${part.replace(/\d+/g, '0')}`);
}

/** Whatever in an element's own markup might tell it from a control that looks the same. */
function traitsOf(element: Element): string[] {
  const attributes = [...element.attributes].flatMap(({ name, value }) => {
    if (ADDRESSES.test(name)) return addressTraits(value);
    // A number in a data attribute counts records or places.
    const isCounter = name.startsWith('data-') && /\d/.test(value);
    return UNTELLING.test(name) || isCounter || value.length > LONGEST_VALUE ? [] : `${name}=${value}`;
  });
  const icon = element.querySelector('svg, i');
  return [
    ...topicOf(roughLabelOf(element)).slice(0, MOST_WORDS),
    ...attributes,
    ...addressTraits(element.closest('form')?.getAttribute('action')),
    ...[element, icon].flatMap((each) => (each ? stableClasses(each) : [])).map((name) => `.${name}`),
  ];
}

/** The traits that none of the look-alikes has. A redesign may take them away, but gives them to no other control. */
export function marksOf(element: Element, rivals: Element[]): string[] | undefined {
  if (rivals.length === 0) return undefined;
  const theirs = new Set(rivals.flatMap(traitsOf));
  const marks = [...new Set(traitsOf(element))].filter((trait) => !theirs.has(trait)).slice(0, MOST_MARKS);
  return marks.length > 0 ? marks : undefined;
}

export function countMarks(element: Element, marks: string[] = []): number {
  const traits = marks.length > 0 ? traitsOf(element) : [];
  return marks.filter((mark) => traits.includes(mark)).length;
}
