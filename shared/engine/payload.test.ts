import fc from 'fast-check';
import { expect, test } from 'vitest';
import { carries, confirmsSaving, matchesPath, plainText, refusalText, reportedError } from './payload.ts';

const SEEDED = { seed: 5, numRuns: 400 };
const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string(),
  fc.constantFrom('50%41 off', 'a\\u0041\nb', 'C++ & Ünï'),
);
const asciiOnly = (json: string) =>
  json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

test.each([
  ['a form', (value: string) => new URLSearchParams({ title: value }).toString()],
  ['JSON', (value: string) => JSON.stringify({ title: value })],
  ['ASCII JSON', (value: string) => asciiOnly(JSON.stringify({ title: value }))],
  ['JSON in a form', (value: string) => `data=${encodeURIComponent(JSON.stringify([value]))}`],
])('a value is found in %s', (_name, encode) => {
  fc.assert(
    fc.property(text, (value) => carries(plainText({ url: '/save', body: encode(value) }), value)),
    SEEDED,
  );
  expect(carries(plainText({ url: '/save', body: encode('Old note') }), 'New note')).toBe(false);
});

test('any answer can be read without an error', () => {
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string()), (body) => {
      expect(typeof refusalText(body)).toBe('string');
      expect(typeof confirmsSaving(body, ['note'])).toBe('boolean');
    }),
    SEEDED,
  );
});

test.each([
  ['{"errors":{"title":["is taken"]}}', 'title: is taken'],
  ['{"jsonrpc":"2.0","error":{"message":"Locked"}}', 'Locked'],
  ['{"status":"error","msg":"Locked"}', 'Locked'],
  ['431[{"ok":false,"message":"Locked"}]', 'Locked'],
  ['{"errors":[],"error":null,"ok":true}', undefined],
  ['{"id":4,"status":"failed"}', undefined],
  ['<p>error</p>', undefined],
  [
    '<?xml version="1.0"?><reply><term id="0"><app_error code="x"><![CDATA[It exists.]]></app_error></term></reply>',
    'It exists.',
  ],
  ['<?xml version="1.0"?><job><id>7</id><last_error>Timed out</last_error></job>', undefined],
])('%s reports %s', (body, error) => {
  expect(reportedError(body)).toBe(error);
});

test('a star stands for exactly one segment', () => {
  expect(matchesPath('/notes/*/edit', 'https://app.example/notes/7/edit/?a=1')).toBe(true);
  expect(matchesPath('/notes/*', 'https://app.example/notes/7/delete')).toBe(false);
});

test.each(['112.50', '12.507', '1.250,00'])('the amount 12.50 is not in %s', (sent) => {
  expect(carries(`price=${sent}`, '12.50')).toBe(false);
});
