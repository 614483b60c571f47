import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdsNumber, markIn, markOf, placesIn, readNumber, writeNumber } from './numbers.ts';

const SEEDED = { seed: 11, numRuns: 400 };
const amount = fc.integer({ min: -99_999_999_999, max: 99_999_999_999 }).map((cents) => cents / 100);
const language = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE', 'pt-BR', 'ja-JP');
const mark = fc.constantFrom('.', ',');

test('an amount is read as it was written, in any country and whatever the usual mark', () => {
  fc.assert(
    fc.property(amount, language, mark, fc.constantFrom('decimal', 'currency'), (value, tag, usual, style) => {
      const text = value.toLocaleString(tag, { style, currency: 'EUR', minimumFractionDigits: 2 });
      expect([readNumber(text, usual), markIn(text), placesIn(text)]).toEqual([value, markOf(tag), 2]);
    }),
    SEEDED,
  );
});

test('what is written for a field is read back, and found in a request', () => {
  fc.assert(
    fc.property(amount, mark, fc.nat(4), (value, own, places) => {
      const text = writeNumber(value, own, places);
      expect(readNumber(text, own)).toBe(value);
      expect(holdsNumber(`{"price":"${text}"}`, value)).toBe(true);
    }),
    SEEDED,
  );
});

test('three digits after one mark are read by the usual mark', () => {
  expect([readNumber('1.250', '.'), readNumber('1.250', ','), readNumber('0.250', ',')]).toEqual([1.25, 1250, 0.25]);
});

test.each(['1.2.3', '04.03.2027', '12 apples and 3', '1,23,4', ''])('"%s" is no number', (text) => {
  expect(readNumber(text, '.')).toBeUndefined();
});

test('the same digits in other places are another number', () => {
  expect(holdsNumber('price=1.250,00', 12.5)).toBe(false);
  expect(holdsNumber('{"cents":1250}', 12.5)).toBe(true);
});
