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
  namingsOf('http://app.test/desk/posts/add/', { known, others: [], links: [], acts: [], opened: [] }).map(
    ({ part }) => part,
  );

test("a word is a record's name where a known tool has one, unless another has its records below that word", () => {
  expect(partsOf([section])).toEqual([1]);
  expect(partsOf([section, tool('/desk/posts/{id}/', 'id', '4')])).toEqual([]);
});

test('a page that no tool knows lies in the place of a known page that it links to', () => {
  const properties = { owner: { type: 'string', default: 'ada' }, repo: { type: 'string', default: 'maps' } };
  const known = [{ view: { url: '/{owner}/{repo}/issues' }, parameters: { properties } }];
  const nounsBy = (...links) =>
    placesIn('http://app.test/ada/notes/settings', { known, links }).map(({ noun }) => noun);
  expect(nounsBy('http://app.test/help', 'http://app.test/ada/notes/issues')).toEqual(['owner', 'repo']);
  expect(nounsBy('http://app.test/ada/maps/issues', 'http://other.test/ada/notes/issues')).toEqual([]);
});
