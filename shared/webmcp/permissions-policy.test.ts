import { expect, it } from 'vitest';
import { mayDeclareTools } from './permissions-policy.ts';

const TOP = 'https://shop.example';
const WIDGET = 'https://chat.widgets.example';

it.each([
  ['', '', TOP, true],
  ['', '', WIDGET, false],
  ['', 'camera; tools', WIDGET, true],
  ['', 'tools', 'https://redirected.example', false],
  ['', 'tools *', 'https://redirected.example', true],
  ['', "tools 'none'", TOP, false],
  ['', 'devtools', WIDGET, false],
  ['tools=()', 'tools', TOP, false],
  ['tools=(self)', 'tools', WIDGET, false],
  [`camera=(), tools=(self "${WIDGET}")`, 'tools', WIDGET, true],
  ['tools=(self "https://*.widgets.example")', 'tools', WIDGET, true],
  [`tools=("${WIDGET}")`, 'tools', WIDGET, false],
  ['tools=*', '', WIDGET, false],
])('header %j and allow=%j, for a frame from %s: %s', (header, allow, origin, expected) => {
  const top = { origin: TOP, header, embeds: [{ index: 0, allow, srcOrigin: WIDGET }] };
  expect(mayDeclareTools([top, { origin, index: 0, header: '', embeds: [] }])).toBe(expected);
});
