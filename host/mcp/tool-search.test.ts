import { expect, test } from 'vitest';
import { makeRecipe } from '../../tests/apps/notes-app.ts';
import { fittingGap, fittingTools } from './tool-search.ts';

const appNamed = (name: string) => ({
  name,
  displayName: name,
  url: `http://${name}.test/`,
  basePath: '/',
  frameOrigins: [],
});
const TOOLS = ['shop', 'wiki'].flatMap((app) =>
  ['list_categories', 'get_category', 'create_category', 'update_category', 'delete_category', 'delete_user'].map(
    (name) => ({ app: appNamed(app), policy: 'allow' as const, recipe: makeRecipe(name) }),
  ),
);

test.each([
  ['Remove a category from the wiki', 'wiki delete_category'],
  ['change the CATEGORY in shop', 'shop update_category'],
  ['wiki: read a catagory', 'wiki get_category'],
  ['shop user löschen', 'shop delete_user'],
])('"%s" finds %s first', (query, expected) => {
  const [{ app, recipe }] = fittingTools(query, TOOLS);
  expect(`${app.name} ${recipe.name}`).toBe(expected);
});

test('a gap fits by its verb and its noun together', () => {
  const gaps = ['delete note', 'update tag'].map((missing) => ({ app: appNamed('wiki'), missing }));
  const fitting = (query: string) => fittingGap(query, gaps)?.missing;
  expect(['remove notes', 'edit a tag', 'list notes in wiki'].map(fitting)).toEqual([
    'delete note',
    'update tag',
    undefined,
  ]);
});
