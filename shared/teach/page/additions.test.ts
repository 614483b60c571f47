import { expect, test } from 'vitest';
import { Additions } from './additions.ts';

/** Each burst is what the field held when typing began, and then after each key. */
function typed(...bursts: string[][]) {
  const [additions, field] = [new Additions(), {}];
  return bursts
    .flatMap(([start, ...texts]) => {
      additions.begin(field, start);
      return texts.map((text) => additions.entryFor(field, text));
    })
    .at(-1);
}

test('lines after a text that stays are an addition, however often the typing pauses', () => {
  expect(typed(['Plan', 'Plan\nA'], ['Plan\nA\n', 'Plan\nA\nB'])).toEqual({ value: 'A\nB', appends: true });
});

test.each([
  [
    [
      ['', 'A'],
      ['A\n', 'A\nB'],
    ],
    'A\nB',
  ],
  [[['Plan', 'P', 'Plan', 'Plan B']], 'Plan B'],
  [[['Plan', 'My Plan']], 'My Plan'],
])('%j replaces the text', (bursts, value) => expect(typed(...bursts)).toEqual({ value }));

test('a field that now shows another record has that record’s text', () => {
  expect(typed(['One', 'New'], ['Two', 'Two\nMore'])).toEqual({ value: 'More', appends: true });
});
