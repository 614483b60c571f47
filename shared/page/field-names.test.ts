import { expect, test } from 'vitest';
import { nameByValue } from './field-names.ts';

test.each([
  ['#12', 'number'],
  ['ada@example.com', 'email'],
  ['$1,200.50', 'price'],
  ['12,50 €', 'price'],
  ['3.4 MiB', 'size'],
  ['75 %', 'percent'],
  ['2027-03-04 10:15', 'date'],
  ['3 days ago', 'date'],
  ['3 open', 'open'],
  ['12 comments', 'comments'],
  ['No due date', 'due'],
])('a field that shows "%s" is called %s', (text, name) => {
  expect(nameByValue(text)).toBe(name);
});

test.each(['12', 'Chicago', '3 open questions', 'Duel', 'Ask @ada'])('"%s" gives its field no name', (text) => {
  expect(nameByValue(text)).toBeUndefined();
});
