import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fieldsOf, readArguments } from './schema-fields.ts';

function submit(schema, typed) {
  const fields = fieldsOf(schema);
  const form = new FormData();
  for (const [index, { name }] of fields.entries()) {
    for (const value of [typed[name] ?? ''].flat()) form.append(String(index), value);
  }
  return readArguments(fields, form);
}

test('values take the types that the schema declares, and empty fields are left out', async () => {
  const properties = {
    title: { type: ['string', 'null'] },
    count: { type: 'integer' },
    done: { type: 'boolean' },
    size: { enum: [10, 20] },
    colour: { oneOf: [{ const: 'red' }, { const: 'blue' }] },
    days: { type: 'array', items: { enum: ['mon', 'tue', 'wed'] } },
    tags: { type: 'array', items: { type: 'string' } },
    place: { type: 'object' },
    photo: { type: 'object', properties: { name: {}, base64: {} } },
    unused: { type: 'string' },
  };
  const typed = {
    title: ' a\r\nb',
    count: '0',
    done: '1',
    size: '1',
    colour: '1',
    days: ['0', '2'],
    tags: 'x\r\n\r\ny',
    place: '\uFEFF{"a": 1}',
    photo: new File(['hi'], 'a.txt', { type: 'text/plain' }),
  };
  expect(await submit({ properties }, typed)).toEqual({
    title: ' a\nb',
    count: 0,
    done: false,
    size: 20,
    colour: 'blue',
    days: ['mon', 'wed'],
    tags: ['x', 'y'],
    place: { a: 1 },
    photo: { name: 'a.txt', mime_type: 'text/plain', base64: 'aGk=' },
  });
});

test('a schema without named properties takes its arguments as one JSON object', async () => {
  const schema = { anyOf: [{ required: ['a'] }, { required: ['b'] }] };
  const [{ name }] = fieldsOf(schema);
  expect(await submit(schema, { [name]: '{"b": 2}' })).toEqual({ b: 2 });
  await expect(submit(schema, { [name]: '[1]' })).rejects.toThrow('not a JSON object');
});

test('bad JSON is refused by the name of its field', async () => {
  await expect(submit({ properties: { place: {} } }, { place: '{a' })).rejects.toThrow('"place" is not valid JSON');
});

test('every property gets a field, however broken its schema', () => {
  const keyword = fc.constantFrom('type', 'enum', 'items', 'oneOf', 'description', 'properties');
  const property = fc.oneof(fc.jsonValue(), fc.dictionary(keyword, fc.jsonValue()));
  fc.assert(
    fc.property(property, fc.jsonValue(), (first, required) => {
      expect(fieldsOf({ properties: { first }, required }).map((field) => field.name)).toEqual(['first']);
    }),
    { seed: 1, numRuns: 200 },
  );
});
