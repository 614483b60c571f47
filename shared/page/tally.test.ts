import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tallyIn } from './tally.ts';

test.each([
  ['21–40 of 100', 40, 100],
  ['Showing 1 to 10 of 57 entries', 10, 57],
  ['Page 2 of 5', 2, 5],
  ['Page 2 / 5', 2, 5],
  ['Seite 3 von 12', 3, 12],
  ['1 bis 25 von 1.250', 25, 1250],
  ['1 à 20 sur 3\u202f400', 20, 3400],
  ['1-50 rows of 12,345', 50, 12345],
])('"%s" has reached %i of %i', (text, shown, all) => {
  expect(tallyIn(text)).toEqual({ shown, all, isRange: true });
});

test('a count with no range may be that of a filter', () => {
  expect(tallyIn('Showing 3 of 120')).toEqual({ shown: 3, all: 120, isRange: false });
});

test.each(['', '3 of 5 stars', '100 results', 'Page 2', '1-20', '10 - 12 / 03/2027'])('"%s" is no tally', (text) => {
  expect(tallyIn(text)).toBeUndefined();
});

test('a range is read however its language groups digits', () => {
  const count = fc.integer({ min: 1, max: 99_999_999 });
  fc.assert(
    fc.property(count, count, fc.constantFrom('en', 'de', 'fr', 'ru'), (shown, all, language) => {
      const text = `1–${shown.toLocaleString(language)} of ${all.toLocaleString(language)} items`;
      expect(tallyIn(text)).toEqual({ shown, all, isRange: true });
    }),
    { seed: 1 },
  );
});
