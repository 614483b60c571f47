import { expect, test } from 'vitest';
import { namingsOf, placesIn } from './namings.ts';

const tool = (url, name, sample) => ({
  view: { url },
  intent: { effect: 'get' },
  parameters: { properties: { [name]: { type: 'string' } }, required: [name] },
  sample: { [name]: sample },
});
const section = tool('/desk/{section}/', 'section', 'account');
const partsOf = (known) =>
  namingsOf('http://app.test/desk/posts/add/', { known, others: [], acts: [], opened: [] }).map(({ part }) => part);

test("a word is a record's name where a known tool has one, unless another has its records below that word", () => {
  expect(partsOf([section])).toEqual([1]);
  expect(partsOf([section, tool('/desk/posts/{id}/', 'id', '4')])).toEqual([]);
});

test.each([
  ['/bob/notes/issues/7', ['owner', 'repo']],
  ['/ada/notes/settings', ['owner', 'repo']],
  ['/admin/users/settings', []],
  ['/ada/followers', []],
])('beside a known view of /ada/maps/issues, the places in %s are %j', (path, nouns) => {
  const properties = { owner: { type: 'string', default: 'ada' }, repo: { type: 'string', default: 'maps' } };
  const known = [{ view: { url: '/{owner}/{repo}/issues' }, parameters: { properties } }];
  expect(placesIn(`http://app.test${path}`, known).map(({ noun }) => noun)).toEqual(nouns);
});
