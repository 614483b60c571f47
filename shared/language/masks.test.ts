import { expect, test } from 'vitest';
import { showsMasked } from './masks.ts';

test.each([
  ['+1 (202) 555-0113', '202 555 0113', true],
  ['01310-100', '01310100', true],
  ['DE89 3704 0044', 'de8937040044', true],
  ['+1 (120) 255-5011', '+1 202 555 0113', false],
  ['1.250,00', '125000', false],
  ['-12 500', '12500', false],
  ['20-31-0313', '2031-03-13', false],
  ['newtitle', 'new title', false],
])('%s for %s is the same value: %s', (shown, typed, isSame) => {
  expect(showsMasked(shown, typed, false)).toBe(isSame);
});
