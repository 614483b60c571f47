import { expect, test } from 'vitest';
import type { Parameters } from '../recipe/recipe.ts';
import { checkArguments } from './arguments.ts';

const parameters: Parameters = {
  type: 'object',
  properties: {
    title: { type: 'string', maxLength: 10 },
    state: { type: 'string', enum: ['Open', 'Closed'], default: 'Open' },
    count: { type: 'integer', minimum: 1 },
    tags: { type: 'array', items: { type: 'string' } },
  },
  required: ['title'],
};
const recipe = { name: 'add_note', parameters };

test('takes values as people write them, applies defaults and drops repeat', () => {
  expect(checkArguments(recipe, { title: 7, count: '3', tags: 'home', repeat: true })).toEqual({
    title: '7',
    state: 'Open',
    count: 3,
    tags: ['home'],
  });
  expect(checkArguments(recipe, { title: 'a', state: 'closed', count: null })).toEqual({ title: 'a', state: 'Closed' });
});

test.each([
  [{}, '"title" is required'],
  [{ title: 'far too long a title' }, '"title" is not valid'],
  [{ title: 'a', state: 'Gone' }, '"state" is not valid'],
  [{ title: 'a', count: 0 }, '"count" is not valid'],
  [{ title: 'a', constructor: 1 }, 'no parameter "constructor"'],
])('refuses %j', (given, problem) => {
  expect(() => checkArguments(recipe, given)).toThrow(problem);
});
