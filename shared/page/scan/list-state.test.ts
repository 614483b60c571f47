import { expect, test } from 'vitest';
import { tellsAge, wordsForAge } from './list-state.ts';

test.each([
  ['', ['ago', 'now', 'minutes', 'min']],
  ['de-AT', ['vor', 'jetzt', 'stunden', 'ago']],
  ['ja', ['分前', 'ago']],
  ['{{ lang }}', ['ago']],
])('a page whose language is "%s" tells an age by %j', (language, words) => {
  expect(wordsForAge(language)).toEqual(expect.arrayContaining(words));
});

test('the short words of "il y a" are left out, since most texts hold them', () => {
  expect(wordsForAge('fr').filter((word) => ['il', 'y', 'a', 'heures'].includes(word))).toEqual(['heures']);
});

test.each([
  ['5min', true],
  ['12 secs', true],
  ['a day ago', true],
  ['3分前', true],
  ['Admin', false],
  ['Chicago', false],
  ['Security', false],
])('whether "%s" is an age: %s', (text, isAge) => {
  expect(tellsAge(text, wordsForAge('ja'))).toBe(isAge);
});
