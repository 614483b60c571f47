import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hrefShape, maskFor } from './fingerprint.ts';

test.each([
  ['Milk', 'Delete Milk', 'Delete {row}'],
  ['milk', 'Delete "MILK"', 'Delete "{row}"'],
  [' Oat\n milk ', 'Edit Oat milk', 'Edit {row}'],
  ['C++ (a/b)', 'Open C++ (a/b)', 'Open {row}'],
  ['Ed', 'Edit Ed', 'Edit {row}'],
  ['1', 'Show 12', 'Show 12'],
  ['caf', 'Open café', 'Open café'],
  ['', 'Delete', 'Delete'],
  [undefined, 'Delete', 'Delete'],
])('in the row named %j, "%s" is stored as "%s"', (key, label, stored) => {
  expect(maskFor(key)(label)).toBe(stored);
});

test('a name is masked whatever punctuation it has', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[!-~]{1,20}$/), (key) => {
      expect(maskFor(key)(`削除 ${key}`)).toBe('削除 {row}');
    }),
    { seed: 1 },
  );
});

const shapeOf = (href) => hrefShape(new URL(href, 'https://app.test'));

test.each([
  ['/notes/12/edit', '/team/notes/345/edit/'],
  ['/edit.php?id=1', '/edit.php?id=20'],
  ['/#/notes/1', '/#/notes/22'],
  [`/delete?token=${'a'.repeat(32)}`, `/delete?token=${'b'.repeat(32)}`],
])('the links %s and %s have one shape', (one, other) => {
  expect(shapeOf(one)).toBe(shapeOf(other));
});

test.each([
  ['/notes/1/edit', '/notes/1/delete'],
  ['/note?do=edit', '/note?do=delete'],
  ['/#/notes', '/#/tags'],
])('the links %s and %s differ in shape', (one, other) => {
  expect(shapeOf(one)).not.toBe(shapeOf(other));
});
