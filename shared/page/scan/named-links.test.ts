import { expect, test } from 'vitest';
import { endsInText } from './named-links.ts';

test.each([
  ['/users/ada', ' ada ', true],
  ['/users/ada/?tab=notes', 'ada', true],
  ['/ada/notes', 'ada / notes', true],
  ['/wiki/Caf%C3%A9%20menu', 'Café menu', true],
  ['/tags/q%26a', 'q&a', true],
  ['/app#/boards/plans', 'plans', true],
  ['/plans#/boards', 'plans', false],
  ['/settings', 'Settings', false],
  ['/desk/account/', 'account', false],
  ['/users/nevada', 'ada', false],
  ['/notes/12', '12', false],
])('whether %s ends in the name "%s": %s', (href, text, isNamed) => {
  expect(endsInText(new URL(href, 'https://app.test'), text)).toBe(isNamed);
});
