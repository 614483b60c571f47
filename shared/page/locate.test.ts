import { expect, test } from 'vitest';
import { byLocators } from './locate.ts';

const matching = (by, ...elements) => ({ by, elements });

test.each([
  ['each narrows the one before', [matching('role', 'a', 'b'), matching('css', 'b', 'c')], ['b']],
  ['one that matches nothing is passed over', [matching('role'), matching('css', 'c')], ['c']],
  ['one that contradicts the first is passed over', [matching('role', 'a', 'b'), matching('css', 'c')], ['a', 'b']],
  ['a position picks among equals', [matching('role', 'a', 'b'), matching('position', 'b')], ['b']],
  ['a position does not stand in for a name that is gone', [matching('role'), matching('position', 'b')], []],
  ['a position is believed where it is all there is', [matching('position', 'b')], ['b']],
])('of several locators, %s', (_rule, locators, found) => {
  expect(byLocators(locators, ({ elements }) => elements)).toEqual(found);
});
