import { expect, it } from 'vitest';
import { fitArguments } from './caller.inject.ts';
import { argumentsFor, chooseTool, type Wish } from './choose.ts';
import { pinnedName } from './pinned-name.ts';
import { type SiteTool, toSiteTool } from './site-tool.ts';

/** A parameter whose name ends in `?` is optional. */
function tool(name: string, parameters: Record<string, string> = {}): SiteTool {
  const properties = Object.fromEntries(
    Object.entries(parameters).map(([key, type]) => [key.replace('?', ''), { type }]),
  );
  const schema = JSON.stringify({ properties, required: Object.keys(parameters).filter((key) => !key.endsWith('?')) });
  return toSiteTool({ name, description: '', schema, readOnly: false, form: false }, 'https://a.example', []);
}

async function pick(tools: SiteTool[], wish: Wish) {
  const chosen = await chooseTool(tools, wish, async ({ inputSchema }, args) => fitArguments(inputSchema, args));
  return [chosen.name, argumentsFor(chosen, wish)];
}

const search = tool('search', { terms: 'string', 'limit?': 'number' });
const chat = tool('chat', { 'thread?': 'string', 'message?': 'string' });
const book = tool('book', { seats: 'number', name: 'string' });
const comment = tool('comment', { body: 'string' });
const reset = tool('reset');

it.each<[string, SiteTool[], Wish, unknown]>([
  ['the named tool', [search, comment], { name: 'comment', question: 'Hi' }, ['comment', { body: 'Hi' }]],
  [
    'the one that the arguments fit',
    [search, book, reset],
    { args: { seats: 2, name: 'Ada' } },
    ['book', { seats: 2, name: 'Ada' }],
  ],
  [
    'by arguments and question together',
    [chat, search],
    { args: { limit: 3 }, question: 'Hi' },
    ['search', { limit: 3, terms: 'Hi' }],
  ],
  ['the first of the usual names', [search, chat], { question: 'Hi', args: {} }, ['chat', { message: 'Hi' }]],
  ['the only one that takes one text', [book, comment, reset], { question: 'Hi' }, ['comment', { body: 'Hi' }]],
  ['a question tool with no schema', [tool('ask'), search], { question: 'Hi' }, ['ask', { question: 'Hi' }]],
])('picks %s', async (_what, tools, wish, expected) => {
  expect(await pick(tools, wish)).toEqual(expected);
});

it.each<[SiteTool[], Wish, RegExp]>([
  [[comment, tool('reply', { body: 'string' })], { question: 'Hi' }, /2 tools take one text/],
  [[comment, tool('reply', { body: 'string' })], { args: { body: 'Hi' } }, /2 tools fit/],
  [[search, reset], { args: { colour: 'red' } }, /fit no tool/],
  [[reset], { question: 'Hi' }, /No tool .* takes a question/],
  [[book], { question: 'Hi' }, /^structured_tool_requires_args$/],
  [[book], { name: 'book' }, /^structured_tool_requires_args$/],
  [[reset], {}, /Nothing says/],
  [[reset], { name: 'Reset' }, /no tool named "Reset"/],
  [[], { name: 'reset' }, /declares no/],
])('does not guess (%#)', async (tools, wish, error) => {
  await expect(pick(tools, wish)).rejects.toThrow(error);
});

it('gives pinned tools valid names that stay apart', () => {
  const origins = ['https://a.b.example', 'https://a-b.example', 'http://a.b.example', 'https://a.b.example:8443'];
  const tools = ['find', 'find.all', 'find_all', `${'x'.repeat(100)}1`, `${'x'.repeat(100)}2`];
  const names = origins.flatMap((origin) => tools.map((name) => pinnedName({ origin, name })));
  expect(names[0]).toBe('site_a-b-example__find');
  expect(new Set(names).size).toBe(names.length);
  for (const name of names) expect(name).toMatch(/^[\w-]{1,53}$/);
});
