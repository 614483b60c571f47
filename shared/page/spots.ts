import { escapePattern } from '../language/words.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Spot } from '../recipe/direct-route.ts';
import type { List } from '../recipe/target.ts';
import { rowsNamed } from './rows.ts';

/** The places in a page's markup from which its requests may take a value. */

export interface NamedRow {
  list: List;
  key: string;
}

const ADDRESS = /^(href|action|formaction|hx-(get|post|put|patch|delete)|data-[\w-]*(url|href|link|action))$/;
/** Outside a row, only these are looked at. */
const TELLING = /^(value|content|action|data-[\w-]*(id|url|token|csrf|nonce))$/;
const MOST = { elements: 5000, characters: 2000, scriptValues: 300 };

export function rowNamed({ list, key }: NamedRow): Element | undefined {
  const [row, ...others] = rowsNamed(list, key);
  return others.length === 0 ? row : undefined;
}

export function hasRow(named: NamedRow): boolean {
  return rowNamed(named) !== undefined;
}

/** The value at each spot. Undefined where a spot occurs several times with different values. */
export function valuesAt(spots: Spot[], named?: NamedRow): (string | undefined)[] {
  const row = named && rowNamed(named);
  return spots.map((spot) => {
    const [value, ...others] = new Set(allAt(spot, row));
    return others.length === 0 ? value : undefined;
  });
}

function allAt(spot: Spot, row?: Element): (string | undefined)[] {
  if ('script' in spot) return scriptValues(escapePattern(spot.script)).map(([, value]) => value);
  if (!('selector' in spot) || (spot.inRow && !row)) return [];
  const scope = (spot.inRow && row) || document;
  const holders = spot.selector === ':scope' && row ? [row] : [...scope.querySelectorAll(spot.selector)];
  return holders.map((holder) => {
    const value = attributeOf(holder, spot.attribute);
    return spot.part === undefined || value === undefined ? value : partsOf(value).get(spot.part);
  });
}

/** Reads through the prototype, since a form's field named `getAttribute` would hide that method. */
export function attributeOf(element: Element, name: string): string | undefined {
  return Element.prototype.getAttribute.call(element, name) ?? undefined;
}

function partsOf(address: string): Map<string | number, string> {
  if (!URL.canParse(address, document.baseURI)) return new Map();
  const { href } = new URL(address, document.baseURI);
  return new Map<string | number, string>([...segmentsOf(href).entries(), ...queryOf(href)]);
}

function scriptValues(key: string): [string, string][] {
  const assignment = new RegExp(String.raw`(?<![\w$-])(${key})["']?\s*[:=]\s*["']([\w.+/=:|-]{8,500})["']`, 'g');
  return [...document.querySelectorAll('script:not([src])')].flatMap(({ textContent }) =>
    [...textContent.matchAll(assignment)].map(([, name = '', value = '']): [string, string] => [name, value]),
  );
}

/** Every spot of the page and of the row, with its value. */
export function allSpots(named?: NamedRow): [Spot, string][] {
  const row = named && rowNamed(named);
  const keys = new Set(scriptValues('[\\w$-]{2,40}').map(([key]) => key));
  const spots: Spot[] = [
    ...(row ? [row, ...row.querySelectorAll('*')].flatMap((element) => spotsOf(element, row)) : []),
    ...[...document.querySelectorAll('*')].slice(0, MOST.elements).flatMap((element) => spotsOf(element)),
    ...[...keys].slice(0, MOST.scriptValues).map((script) => ({ script })),
  ];
  const distinct = [...new Map(spots.map((spot) => [JSON.stringify(spot), spot])).values()];
  return valuesAt(distinct, named).flatMap((value, index): [Spot, string][] =>
    value && value.length <= MOST.characters ? [[distinct[index] as Spot, value]] : [],
  );
}

function spotsOf(element: Element, row?: Element): Spot[] {
  const attributes = Element.prototype.getAttributeNames
    .call(element)
    .filter((name) =>
      row ? ADDRESS.test(name) || /^(data-[\w-]+|value)$/.test(name) : TELLING.test(name) || isSigned(element, name),
    );
  return attributes.flatMap((attribute) => {
    const selector = element === row ? ':scope' : selectorOf(element, attribute, row ?? document);
    const spot = { ...(row && { inRow: true }), selector, attribute };
    const parts = ADDRESS.test(attribute) ? [...partsOf(attributeOf(element, attribute) ?? '').keys()] : [];
    return selector ? [spot, ...parts.map((part) => ({ ...spot, part }))] : [];
  });
}

/** A link that acts carries a token of its own. */
function isSigned(element: Element, attribute: string): boolean {
  return (
    attribute === 'href' && /[?&][\w-]*(nonce|token|csrf|sesskey)[\w-]*=/i.test(attributeOf(element, attribute) ?? '')
  );
}

/**
 * The first selector that finds only elements with this one's value. Ids and classes with a digit are not used, since
 * they may be one record's.
 */
function selectorOf(element: Element, attribute: string, scope: ParentNode): string {
  const steady = (text: string = ''): string[] => text.split(/\s+/).filter((word) => /^[a-z_][a-z_-]*$/i.test(word));
  const marksOf = (each: Element | null): string[] =>
    each
      ? [
          ...steady(attributeOf(each, 'id')).map((id) => `#${id}`),
          ...steady(attributeOf(each, 'class')).map((name) => `.${name}`),
        ]
      : [];
  const tag = `${CSS.escape(element.localName)}[${attribute}]`;
  const name = attributeOf(element, 'name');
  const candidates = [
    ...(name ? [`${tag}[name="${CSS.escape(name)}"]`] : []),
    ...marksOf(element).map((mark) => tag + mark),
    ...marksOf(element.parentElement).map((mark) => `${mark} > ${tag}`),
    tag,
  ];
  const value = attributeOf(element, attribute);
  const isOwn = (selector: string): boolean =>
    [...scope.querySelectorAll(selector)].every((other) => attributeOf(other, attribute) === value);
  return candidates.find(isOwn) ?? '';
}
