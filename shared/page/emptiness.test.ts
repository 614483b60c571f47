import { expect, test } from 'vitest';
import { saysEmpty, saysMissing } from './emptiness.ts';

test.each([
  'No results for “pear”',
  'No open tickets.',
  '0 invoices',
  'Your cart is empty',
  'Keine Einträge',
  'Aucun résultat',
  '暂无数据',
])('"%s" says that a list is empty', (text) => {
  expect(saysEmpty(text)).toBe(true);
});

test.each(['10 results', 'Notes', 'No. 5', 'No one but the owner of a board may delete it'])(
  '"%s" does not say that a list is empty',
  (text) => {
    expect(saysEmpty(text)).toBe(false);
  },
);

test.each([
  '404',
  'Error: 404 Not Found',
  'Page not found',
  'Ticket #12 does not exist.',
  'The note could not be found',
  'No such user',
  'Seite nicht gefunden',
  '页面不存在',
])('"%s" says that a record is missing', (text) => {
  expect(saysMissing(text)).toBe(true);
});

test.each(['404.50', '4040', 'Fix the 404 page', 'File not found when saving a draft'])(
  '"%s" may be a value of a record',
  (text) => {
    expect(saysMissing(text)).toBe(false);
  },
);
