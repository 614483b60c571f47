import { expect, test } from 'vitest';
import { fitting, groupsOf } from './grouping.ts';

const items = ['list_tags', 'list_books', 'create_book', 'get_author', 'list_authors'].map((name) => ({
  recipe: {
    name,
    description: `About a ${name.length > 10 ? 'Shelf' : 'pile'}`,
    intent: { entity: name.replace(/.*_|s$/g, '') },
  },
}));
const namesOf = (some) => some.map(({ recipe }) => recipe.name);

test('the model’s main types lead, and then the larger groups', () => {
  expect(groupsOf(items, ['author']).map(({ title }) => title)).toEqual(['authors', 'books', 'tags']);
});

test.each([
  ['crbo', ['create_book']],
  [' Create Book ', ['create_book']],
  ['book', ['list_books', 'create_book']],
  ['shelf AUTHORS', ['list_authors']],
  ['(', []],
])('the filter %j', (typed, names) => {
  expect(namesOf(fitting(items, typed))).toEqual(names);
});
