import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableSchema } from './portable-schema.ts';

const TEXT = { type: 'string' };
const withKeys = (keys) => ({
  type: 'object',
  properties: Object.fromEntries(keys.map((key) => [key, TEXT])),
  required: keys,
});

test('a key that clients refuse is renamed, and either name reaches the site', () => {
  const { schema, toSite } = portableSchema(withKeys(['user[email]', 'tags[]', 'tags', '名前']));
  expect(schema.required).toEqual(['user_email', 'tags_2', 'tags', 'field']);
  expect(schema.properties.field).toEqual({ title: '名前', ...TEXT });
  expect(toSite({ user_email: 'a', 'tags[]': 'b', tags: 'c' })).toEqual({
    'user[email]': 'a',
    'tags[]': 'b',
    tags: 'c',
  });
  expect(() => toSite({ user_email: 'a', 'user[email]': 'b' })).toThrow('are one argument');
});

test('any keys become portable, and each comes back', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.string({ unit: 'grapheme', maxLength: 80, size: 'max' })), (keys) => {
      const { schema, toSite } = portableSchema(withKeys(keys));
      for (const key of Object.keys(schema.properties)) expect(key).toMatch(/^[a-zA-Z0-9_.-]{1,64}$/);
      expect(toSite(Object.fromEntries(schema.required.map((name, index) => [name, index])))).toEqual(
        Object.fromEntries(keys.map((key, index) => [key, index])),
      );
    }),
    { seed: 1 },
  );
});

test('a choice at the root becomes one object', () => {
  const byId = { properties: { kind: { const: 'id' }, id: TEXT }, required: ['kind', 'id'] };
  const byName = { properties: { kind: { const: 'name' }, 'a[b]': TEXT }, required: ['kind', 'a[b]'] };
  const { schema } = portableSchema({ type: 'object', anyOf: [byId, byName], allOf: [withKeys(['note']), null] });
  expect(schema).toEqual({
    type: 'object',
    properties: {
      note: TEXT,
      kind: { anyOf: [{ const: 'id' }, { const: 'name' }] },
      id: TEXT,
      a_b: { title: 'a[b]', ...TEXT },
    },
    required: ['note', 'kind'],
  });
});
