import type { Path } from '../recipe/direct-route.ts';

/** Reading and writing JSON by path. */

type Holder = Record<string | number, unknown>;

const DEEPEST = 12;

export function isHolder(value: unknown): value is Holder {
  return typeof value === 'object' && value !== null;
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (isHolder(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), data);
}

/** Makes the objects and arrays on the way. */
export function setAt(data: object, [key = '', ...rest]: Path, value: unknown): void {
  const present = valueAt(data, [key]);
  const inner = rest.length === 0 ? value : isHolder(present) ? present : typeof rest[0] === 'number' ? [] : {};
  // Plain assignment to `__proto__` would change the prototype.
  Object.defineProperty(data, key, { value: inner, enumerable: true, writable: true, configurable: true });
  if (rest.length > 0) setAt(inner as object, rest, value);
}

export function keysOf(value: unknown): Path {
  return Array.isArray(value) ? [...value.keys()] : isHolder(value) ? Object.keys(value) : [];
}

/** Every value in the data, outer ones first. Of an array, the first `members` are entered. */
export function nodesOf(data: unknown, members: number = Number.POSITIVE_INFINITY, path: Path = []): [Path, unknown][] {
  const keys = path.length < DEEPEST ? keysOf(data).slice(0, Array.isArray(data) ? members : undefined) : [];
  return [[path, data], ...keys.flatMap((key) => nodesOf(valueAt(data, [key]), members, [...path, key]))];
}

export function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || value === '' || (isHolder(value) && keysOf(value).length === 0);
}

/** Equal, though one may spell a number as text. Keys may stand in any order. */
export function isSame(one: unknown, other: unknown): boolean {
  if (!isHolder(one) || !isHolder(other))
    return one === other || (![one, other].some((each) => isHolder(each) || isEmpty(each)) && `${one}` === `${other}`);
  const keys = keysOf(one);
  return (
    Array.isArray(one) === Array.isArray(other) &&
    keys.length === keysOf(other).length &&
    keys.every((key) => isSame(valueAt(one, [key]), valueAt(other, [key])))
  );
}

export function agrees(one: unknown, other: unknown): boolean {
  return isSame(one, other) || (isEmpty(one) && isEmpty(other));
}

/** Parsing has rounded such a number, so as an id it would name another record. */
export function isRounded(value: unknown): boolean {
  return nodesOf(value).some(([, inner]) => Number.isInteger(inner) && !Number.isSafeInteger(inner));
}

/** The last key that is a name. */
export function nameAt(path: Path): string {
  return String(path.findLast((key) => typeof key === 'string') ?? '');
}
