import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRequest } from './bodies.ts';

const read = (body, url = 'https://app.test/api') => {
  const { leaves, ...message } = readRequest({
    method: 'POST',
    url,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { ...message, sent: Object.fromEntries(leaves) };
};
const multipart = (fields) =>
  `${Object.entries(fields)
    .map(([name, value]) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`)
    .join('')}--b--`;
const MUTATION =
  'fragment F on Note { id } mutation Save($in: NoteInput!) { made: createNote(input: $in, draft: true) { ...F } }';

test.each([
  [{ note: { title: 'A', tags: ['x'] } }, 'json', undefined, { 'note.title': 'A', 'note.tags.0': 'x' }],
  ['action=add-tag&name=A+b', 'form', 'add-tag', { action: 'add-tag', name: 'A b' }],
  ['data=%7B%22title%22%3A%22A%22%7D', 'form', undefined, { 'data.title': 'A' }],
  [multipart({ do: 'save', title: 'A' }), 'multipart', 'save', { do: 'save', title: 'A' }],
  [
    { query: MUTATION, variables: { in: { title: 'A' } } },
    'graphql',
    'createNote',
    { 'input.title': 'A', draft: true },
  ],
  [[{ query: '{ me { id } }' }, { query: 'mutation { drop(id: 4) }' }], 'graphql', 'drop', { id: 4 }],
  [{ query: 'query A { a } query B { b }', operationName: 'B' }, 'graphql', 'b', {}],
  [{ operationName: 'RenameNote', variables: { title: 'A' } }, 'graphql', 'RenameNote', { title: 'A' }],
  [
    multipart({ operations: JSON.stringify({ query: 'mutation { attach(name: "A") }' }) }),
    'graphql',
    'attach',
    { name: 'A' },
  ],
  [{ jsonrpc: '2.0', id: 1, method: 'notes.add', params: { title: 'A' } }, 'rpc', 'notes.add', { title: 'A' }],
  [
    { jsonrpc: '2.0', method: 'call', params: { model: 'note', method: 'write' } },
    'rpc',
    'note.write',
    { model: 'note', method: 'write' },
  ],
  [{ query: 'mutation { broken' }, 'json', undefined, { query: 'mutation { broken' }],
])('%j is %s', (body, format, operation, sent) => {
  expect(read(body)).toEqual({ format, operation, sent });
});

test('a query in the address counts as sent', () => {
  expect(read('', 'https://app.test/?action=approve&c=2')).toMatchObject({ operation: 'approve', sent: { c: '2' } });
});

test('any body is read without an error, and a form gives back each of its values', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (body) => void read(body)),
    { seed: 12 },
  );
  const values = fc.string().filter((value) => !/^[[{]/.test(value));
  fc.assert(
    fc.property(fc.dictionary(fc.stringMatching(/^f[a-z]{1,6}$/), values), (fields) => {
      expect(read(String(new URLSearchParams(fields))).sent).toEqual(fields);
    }),
    { seed: 12 },
  );
});
