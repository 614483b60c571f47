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
