import { expect, test } from 'vitest';
import { isSameHeading, withoutRange } from './cells.ts';

test.each([
  ['Title 1-20 of 57', 'Title'],
  ['Betreff 21 – 40 von 1.250', 'Betreff'],
  ['Name 1-20 / 57', 'Name'],
  ['Age 18-25', 'Age 18-25'],
  ['1-20 of 57', '1-20 of 57'],
])('the heading "%s" names the column "%s"', (heading, column) => {
  expect(withoutRange(heading)).toBe(column);
});

test('a heading is the same on another page and in another letter case', () => {
  expect(isSameHeading('Résumé 1-20 of 57', 'RESUME 21-40 of 57')).toBe(true);
  expect(isSameHeading('Week 1', 'Week 2')).toBe(false);
});
