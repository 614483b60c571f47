import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numberIn } from './field-format.ts';

test.each([
  ['0', 0],
  ['-12.5', -12.5],
  ['12,50', 12.5],
  ['1,234.50', 1234.5],
  ['1.234,50', 1234.5],
])('"%s" may be respelled as the number %d', (text, value) => {
  expect(numberIn(text)).toBe(value);
});

test.each(['', '007', '12 kg', '1.2.3', '192.168.0.1', '555.123.4567'])('"%s" must stay as it is written', (text) => {
  expect(numberIn(text)).toBeUndefined();
});

test('an amount reads the same in either notation', () => {
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom('en', 'de'), (cents, language) => {
      expect(numberIn((cents / 100).toLocaleString(language, { minimumFractionDigits: 2 }))).toBe(cents / 100);
    }),
    { seed: 1 },
  );
});
