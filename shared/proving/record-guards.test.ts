import { expect, test } from 'vitest';
import { Needs } from './needs.ts';
import { requireRecord } from './record-guards.ts';

/** The keys that must equal the id, where articles 1 and 2 are by authors 1 and 2. */
function heldFor(path: unknown[], body = {}) {
  const exchange = { seen: [], order: 0 };
  const sources = ['author', 'id'].map((name) => ({
    name,
    values: ['1', '2'],
    exchange,
    spot: { path: [name] },
    isOfRecord: true,
  }));
  const entries = [
    ...path.map((part, index) => ({ at: ['path', index], parts: [part] })),
    ...Object.entries(body).map(([key, part]) => ({ at: ['body', key], parts: [part] })),
  ];
  const recipe = {
    view: { url: '/articles/{id}' },
    parameters: { required: ['id'], properties: { id: {} } },
    intent: { effect: 'update' },
    steps: [],
  };
  const needs = new Needs();
  const runs = [{ args: { id: '1' } }, { args: { id: '2' } }];
  requireRecord({ recipe, runs, sources, needs }, [exchange], { method: 'PATCH', entries });
  return needs.holds.map(([{ found }]) => found);
}

test('a key that equals the id by chance must go on doing so only where the write may mean it', () => {
  const id = { param: 'id' };
  expect(heldFor(['articles', id])).toEqual(['id']);
  expect(heldFor(['authors', id, 'follow'])).toEqual(['id', 'author']);
  expect(heldFor(['articles', id], { writer: id })).toEqual(['id', 'author']);
});
