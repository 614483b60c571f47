import { expect, test } from 'vitest';
import { mappingOf } from './cells.ts';

const mappingFor = (name: string, texts: string[]) =>
  mappingOf(
    texts.map((text, index) => ({ record: { pinned: index === 0 }, shown: { [name]: text } })),
    { fields: [{ name, read: 'text' }], origin: 'http://app.test', isWhole: true },
  );

test('a flag that differs between two records explains only the column of its name', () => {
  expect(mappingFor('pinned', ['Yes', 'No']).cells.pinned).toMatchObject([{ path: ['pinned'] }]);
  expect(() => mappingFor('author', ['Ana', 'Tom'])).toThrow('no answer holds');
});

test.each([
  ['status', ['Guest', 'Registered']],
  ['orders', ['3', '12']],
  ['published', ['Yes', 'No']],
])('a date explains no %s column that the page works out by itself', (name, texts) => {
  const samples = texts.map((text, index) => ({
    record: { title: `Note ${index}`, publishedAt: `2026-03-2${index}T09:00:00Z` },
    shown: { title: `Note ${index}`, [name]: text },
  }));
  const fields = ['title', name].map((each) => ({ name: each, read: 'text' }));
  expect(() => mappingOf(samples, { fields, origin: 'http://app.test', isWhole: false })).toThrow(`shows as ${name}`);
});
