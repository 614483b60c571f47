import { expect, test } from 'vitest';
import { spellsOut } from './exact.ts';

test.each([
  ['2027-03-04 10:15', '3 days ago'],
  ['Mar 4, 2027', 'Yesterday'],
  ['4 March 2027', 'Thursday'],
  ['1,234', '1.2k'],
  ['3145728 bytes', '3 MB'],
  ['132', '99+'],
])('the tooltip "%s" is the exact value of "%s"', (tooltip, shown) => {
  expect(spellsOut(tooltip, shown, false)).toBe(true);
});

test.each([
  ['2027-03-04', ''],
  ['2027-03-04', 'Ada'],
  ['2027-03-04', 'Ada moved this card to another board 3 days ago'],
  ['Time of the last change', '3 days ago'],
  ['Stars', '1.2k'],
  ['5678', '1,234'],
])('the tooltip "%s" does not replace "%s"', (tooltip, shown) => {
  expect(spellsOut(tooltip, shown, false)).toBe(false);
});

test('a link keeps its text against a date, but not against an exact count', () => {
  expect(spellsOut('2027-03-04', 'Release 3', true)).toBe(false);
  expect(spellsOut('1,234', '1.2k', true)).toBe(true);
});
