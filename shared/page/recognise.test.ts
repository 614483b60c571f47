import { expect, test } from 'vitest';
import { beatsRival } from './recognise.ts';

test.each([
  ['with no look-alike', 0.5, {}, true],
  ['well ahead of the look-alike', 0.85, { rival: 0.7 }, true],
  ['barely ahead of the look-alike', 0.72, { rival: 0.7 }, false],
  ['that may be a twin in the place of a marked one', 0.85, { rival: 0.7, twins: 1, marks: ['.pin'] }, false],
  ['that is unchanged, beside a close look-alike', 1, { rival: 0.97 }, true],
  ['that is unchanged, but had a perfect double', 1, { rival: 1 }, false],
])('whether a candidate %s is believed', (_kind, score, learned, isBelieved) => {
  expect(beatsRival(score, { tag: 'button', ...learned })).toBe(isBelieved);
});
