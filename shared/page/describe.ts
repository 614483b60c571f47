import { rankOf } from '../recipe/rank.ts';
import { ROW_NAME } from '../recipe/row-name.ts';
import type { Fingerprint, Locator, Target } from '../recipe/target.ts';
import { clip } from '../result/limits.ts';
import { wordsBeside } from './beside.ts';
import { queryAll, type Scope, surfaceOf } from './dom.ts';
import { isFieldButton } from './field-buttons.ts';
import { featuresOf, type Mask, maskFor, NAMING_ATTRIBUTES, neighboursOf } from './fingerprint.ts';
import { matchLocator } from './matching.ts';
import { describeRivalry } from './rivals.ts';
import { CONTROLS, FIELDS, labelOf, nameOf, roleOf, sectionLabelOf } from './semantics.ts';
import { compoundOf, nthOf, selectorFor } from './stable.ts';

const ROLE_WORDS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'field',
  spinbutton: 'field',
  combobox: 'dropdown',
  listbox: 'list',
  menuitem: 'menu item',
};

const MOST_TWINS = 200;

export interface RowScope {
  element: Element;
  key: string;
}

/** A target for an element of this document. Inside a row it holds for every row; the caller adds `row` and `frames`. */
export function describeElement(element: Element, row?: RowScope): Target {
  const mask = maskFor(row?.key);
  const scope = row?.element ?? document;
  const features = featuresOf(element, mask);
  const isShown = surfaceOf(element) !== undefined;
  const rivalsOf = (locator: Locator): Element[] =>
    matchLocator(locator, scope, mask).filter((other) => other !== element && (!isShown || surfaceOf(other)));
  const named = namingLocators(element, features, mask).map((locator) => ({ locator, rivals: rivalsOf(locator) }));
  const unique = named.filter(({ rivals }) => rivals.length === 0);
  const twins = named[0]?.rivals ?? namelessTwins(element, features, scope);
  const fingerprint = { ...features, neighbours: neighboursOf(element, mask, row?.element) };
  const locators = [
    ...(unique.length > 0 ? unique : named.slice(0, 1)).map(({ locator }) => locator),
    structuralLocator(element, scope, isShown),
  ];
  const shadow = shadowPathOf(element);
  return {
    description: describeInWords({ ...features, name: features.name ?? sectionLabelOf(element) }),
    locators: locators.sort((first, second) => rankOf(second) - rankOf(first)).slice(0, 5),
    fingerprint: {
      ...fingerprint,
      twins: twins.length || undefined,
      ...(!row && wordsBeside(element, twins)),
      ...describeRivalry(element, fingerprint, scope, mask, twins),
    },
    ...(shadow.length > 0 && { shadow }),
  };
}

export function describeInWords({ tag, role, name, attributes = {}, classes = [] }: Fingerprint): string {
  const kind = tag === 'iframe' ? 'frame' : (ROLE_WORDS[role ?? ''] ?? role ?? 'control');
  const label =
    name
      ?.replace(ROW_NAME, '')
      .replace(/''|""|“”/, '')
      .trim() ||
    (attributes.name ?? attributes.id ?? attributes['data-icon'] ?? classes.at(-1));
  return label ? `the "${clip(label, 50)}" ${kind}` : `the ${kind}`;
}

function namingLocators(element: Element, { role, text, attributes = {} }: Fingerprint, mask: Mask): Locator[] {
  const locators: Locator[] = [];
  const isButton = isFieldButton(element);
  const isField = isButton || element.matches(FIELDS);
  const name = isButton ? '' : mask(nameOf(element));
  // A script-built dropdown is often named after its present value.
  const showsValue =
    isField &&
    !element.matches('input, textarea, select, [aria-label]') &&
    name !== '' &&
    element.textContent?.includes(name);
  if (role && name && !showsValue) locators.push({ by: 'role', role, name });
  const label = isField && mask(labelOf(element));
  if (label && label !== name) locators.push({ by: 'label', text: label });
  if (text && !role) locators.push({ by: 'text', text });
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = attributes[attribute];
    if (value) locators.push({ by: 'attribute', name: attribute, value });
  }
  if (role && text && text !== name) locators.push({ by: 'role_text', role, text });
  return locators;
}

function namelessTwins(element: Element, { role, name }: Fingerprint, scope: Scope): Element[] {
  const isTwin = (other: Element): boolean => {
    const features = featuresOf(other, maskFor());
    return features.role === role && features.name === name;
  };
  return queryAll(scope, CONTROLS)
    .filter((other) => other !== element && roleOf(other) === (role ?? '') && surfaceOf(other))
    .slice(0, MOST_TWINS)
    .filter(isTwin);
}

function structuralLocator(element: Element, scope: Scope, isShown: boolean): Locator {
  const fits = (selector: string): boolean => {
    const matches = queryAll(scope, selector).filter((match) => !isShown || surfaceOf(match));
    return matches.length === 1 && matches[0] === element;
  };
  const limit = scope instanceof Element ? scope : undefined;
  const own = compoundOf(element);
  const hasDouble = [...(element.parentNode?.children ?? [])].some(
    (peer) => peer !== element && peer.matches(own) && (!isShown || surfaceOf(peer)),
  );
  const selector = selectorFor(element, hasDouble ? own + nthOf(element) : own, fits, limit);
  return { by: selector.includes(':nth-') ? 'position' : 'css', selector };
}

function shadowPathOf(element: Element): NonNullable<Target['shadow']> {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot)) return [];
  return [...shadowPathOf(root.host), { host: compoundOf(root.host), ...(root.mode === 'closed' && { closed: true }) }];
}
