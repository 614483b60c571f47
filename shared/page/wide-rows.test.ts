import { expect, test } from 'vitest';
import { onlyRecords } from './wide-rows.ts';

const LIST = { key: 'name', fields: ['name', 'city', 'phone', 'amount'].map((name) => ({ name, read: 'text' })) };
const [named, nameless, sum] = [{ name: 'Ada' }, { city: 'Oslo', amount: '4' }, { amount: '9' }];

test('a record with no name is kept, and a sum is dropped with its place', () => {
  expect(onlyRecords(LIST, [named, sum, nameless], [0, 20, 40], 3)).toMatchObject({
    rows: [named, nameless],
    places: [0, 40],
  });
});

test('where no row has a name, none is a record', () => {
  expect(onlyRecords(LIST, [nameless, nameless], [0, 20], 2)).toEqual({ rows: [], places: [], count: 2 });
});
