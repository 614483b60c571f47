import { escapePattern, tidy } from '../language/words.ts';
import { ROW_NAME } from '../recipe/row-name.ts';
import type { Fingerprint } from '../recipe/target.ts';
import { ancestorsOf, queryAll, textOf } from './dom.ts';
import { isFieldButton } from './field-buttons.ts';
import { CONTROLS, DIALOGS, FIELDS, isBlockList, labelOf, nameOf, RANDOM_ID, roleOf } from './semantics.ts';
import { isGenerated, stableClasses, stableId, TEST_IDS } from './stable.ts';
import { attributeOf } from './widgets.ts';

/** Attributes that say what a control is for. */
export const NAMING_ATTRIBUTES = [
  ...TEST_IDS,
  'aria-label',
  'name',
  'title',
  'placeholder',
  'data-tooltip',
  'data-command',
  'data-action',
  'data-icon',
];

const LANDMARKS = `form, fieldset, nav, header, footer, aside, main, section, table, [role], ${DIALOGS}`;
const NEIGHBOURS = 12;

/** Turns a text of this page into one that holds for every record, by hiding the record's own name. */
export type Mask = (text: string) => string;

export function maskFor(rowKey?: string): Mask {
  const key = rowKey && tidy(rowKey);
  // A label that is the key alone ("Delete" in a row named Delete) may be a coincidence, so `locate` accepts both forms.
  if (!key) return (text) => text;
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${escapePattern(key)}(?![\\p{L}\\p{N}])`, 'iu');
  return (text) => text.replace(whole, ROW_NAME);
}

/**
 * The element's own properties, which are cheap enough to take for every candidate. A button that stands for a field
 * goes by its label, unless the target was stored with its text.
 */
export function featuresOf(element: Element, mask: Mask, byLabel: boolean = true): Fingerprint {
  const isField = element.matches(FIELDS) || (byLabel && isFieldButton(element));
  const attributes: Record<string, string> = {};
  for (const name of [...NAMING_ATTRIBUTES, 'type']) {
    const value = attributeOf(element, name);
    if (value && (name !== 'data-tooltip' || !RANDOM_ID.test(value)) && (name !== 'name' || !isGenerated(value)))
      attributes[name] = mask(tidy(value)).slice(0, 120);
  }
  const id = stableId(element);
  if (id) attributes.id = id;
  if (element instanceof HTMLAnchorElement && leadsSomewhere(element)) attributes.href = hrefShape(element);
  if (element.matches('[type=radio], [type=checkbox][value], button[name]'))
    attributes.value = (element as HTMLInputElement).value.replace(/\d+/g, '0');
  return {
    tag: element.localName,
    role: roleOf(element) || undefined,
    name: mask(isField ? labelOf(element) || nameOf(element) : nameOf(element)) || undefined,
    text: (isField || isBlockList(element) ? '' : mask(textOf(element)).slice(0, 120)) || undefined,
    classes: stableClasses(element).slice(0, 8),
    attributes,
    context: contextOf(element),
  };
}

/** False for a link with no real address, such as `#`, which only a script handles. */
export function leadsSomewhere(link: Element): boolean {
  return !/^(#!?|javascript:.*|)$/.test(link.getAttribute('href') ?? '');
}

/** The end of a link without its numbers and long query values, which differ from record to record. */
export function hrefShape({ pathname, hash, search }: Pick<URL, 'pathname' | 'hash' | 'search'>): string {
  return (
    pathname.split('/').filter(Boolean).slice(-1).join('/') +
    search.replace(/=[^&]{24,}/g, '=') +
    hash.slice(0, 40)
  )
    .replace(/\d+/g, '0')
    .slice(0, 120);
}

export function contextOf(element: Element): string[] {
  const context: string[] = [];
  for (const ancestor of ancestorsOf(element)) {
    if (context.length === 5 || ancestor === document.body) break;
    const id = stableId(ancestor);
    if (!id && !ancestor.matches(LANDMARKS)) continue;
    const legend = ancestor.querySelector(':scope > :is(legend, h2, h3, h4)');
    const name = ancestor.ariaLabel ?? (legend ? textOf(legend) : '');
    const kind = ancestor.matches(DIALOGS) ? 'dialog' : (ancestor.getAttribute('role') ?? ancestor.localName);
    context.push([kind, id && `#${id}`, name && `"${name.slice(0, 40)}"`].filter(Boolean).join(' '));
  }
  return context;
}

/** The names of the nearest other controls, hidden ones too, without leaving the scope. */
export function neighboursOf(element: Element, mask: Mask, scope?: Element): string[] {
  let near: Element[] = [];
  for (const ancestor of ancestorsOf(element)) {
    near = queryAll(ancestor, CONTROLS);
    if (near.length > NEIGHBOURS / 2 || ancestor === scope) break;
  }
  const from = Math.max(0, near.indexOf(element) - NEIGHBOURS / 2);
  const others = near
    .slice(from, from + NEIGHBOURS + 1)
    .filter((other) => !other.contains(element) && !element.contains(other));
  const names = others.map((other) => mask((other.matches(FIELDS) && labelOf(other)) || nameOf(other)).slice(0, 60));
  return [...new Set(names.filter(Boolean))];
}
