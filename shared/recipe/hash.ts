import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils';
import type { Recipe } from './recipe.ts';

/** What an approval is tied to: everything but the confidence and the sample, which change as a tool is used. */
export function hashRecipe({ confidence: _confidence, sample: _sample, ...approved }: Recipe): string {
  return hashData(approved);
}

/** The same for equal data, whatever the order of its keys. */
export function hashData(data: unknown): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(data, withSortedKeys))));
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1)));
}
