import { expect, test } from 'vitest';
import { meansAnotherThing } from './rewording.ts';

test.each([
  ['Star', 'Unstar'],
  ['Follow', 'Following'],
  ['Close issue', 'Reopen issue'],
  ['Mark as read', 'Mark as unread'],
  ['Subscribe', 'Do not subscribe'],
  ['Archive', 'Remove from archive'],
  ['Add to cart', 'Add to wishlist'],
  ['Delete', 'Delete all'],
  ['Save', 'Save and add another'],
  ['Sperren', 'Entsperren'],
])('"%s" is not "%s"', (before, now) => {
  expect(meansAnotherThing(before, now, 'commit')).toBe(true);
});

test.each([
  ['Save', 'Save changes'],
  ['Delete note', 'Remove note'],
  ['New Issue', 'Create issue'],
  ['Comment', 'Add comment'],
  ['Star 12', 'Star 13'],
])('"%s" may become "%s"', (before, now) => {
  expect(meansAnotherThing(before, now, 'commit')).toBe(false);
});

test('a control of a reading tool may not gain a word that writes', () => {
  expect(meansAnotherThing('Filters', 'Save filters', 'read')).toBe(true);
  expect(meansAnotherThing('Archived', 'Search archived', 'read')).toBe(false);
});
