import { expect, test } from 'vitest';
import { choose } from './choose.ts';

const text = { type: 'string' };
const tool = (name, properties, required = [], description = '') => ({
  name,
  description,
  inputSchema: { properties, required },
});

test('values go to the best-named parameters, in their types', () => {
  const properties = { title: text, new_title: text, number: { type: 'integer' }, state: { enum: ['Open'] } };
  const way = {
    tool: 'rename_note',
    needs: { 'new_\\w+|title': 'b' },
    offers: { title: 'a', number: '4', state: 'open', x: 1 },
  };
  expect(choose([tool('rename_note', properties)], [way])).toEqual({
    tool: 'rename_note',
    args: { new_title: 'b', title: 'a', number: 4, state: 'Open' },
  });
});

test('a tool is passed over when a value has no parameter, or a required parameter no value', () => {
  const tools = [tool('add_note', { colour: text }), tool('create_note', { title: text, owner: text }, ['owner'])];
  expect(choose(tools, [{ tool: '(add|create)_note', needs: { title: 'a' } }])).toBeUndefined();
});

test('an oddly named tool is found by its description, and a tool for another record is not', () => {
  const tools = [tool('a', {}, [], 'Create a note label.'), tool('b', {}, [], 'Create a new note in the wiki.')];
  expect(choose(tools, [{ tool: 'create_note' }])?.tool).toBe('b');
});
