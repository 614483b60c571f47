import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandUrl, isSameView } from './url-template.ts';

const ORIGIN = 'https://app.example';
const SEEDED = { seed: 3, numRuns: 300 };
const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string(),
  fc.constantFrom('//evil.example', '%2e%2e', 'a/../b', '{q}'),
);

test('any value stays one segment, one query value or one part of the route', () => {
  fc.assert(
    fc.property(
      text.filter((value) => !/^\.{0,2}$/.test(value)),
      (value) => {
        const url = new URL(expandUrl(ORIGIN, '/{id}/edit?q={q}&all=1#/notes/{id}', { id: value, q: value }));
        expect(url.origin).toBe(ORIGIN);
        expect(url.pathname.split('/').map(decodeURIComponent)).toEqual(['', value, 'edit']);
        expect(Object.fromEntries(url.searchParams)).toEqual({ q: value, all: '1' });
        expect(url.hash.split('/').map(decodeURIComponent)).toEqual(['#', 'notes', value]);
      },
    ),
    SEEDED,
  );
});

test.each(['', '.', '..', 'a/../b', '/a'])('"%s" cannot lead out of its place in a path', (path) => {
  expect(() => expandUrl(ORIGIN, '/files/{path*}', { path })).toThrow('cannot be');
});

test('a query pair with no value is left out', () => {
  expect(expandUrl(ORIGIN, '/issues?q={q}&state={state}', { state: 'open' })).toBe(`${ORIGIN}/issues?state=open`);
  expect(expandUrl(ORIGIN, '/issues?q={q}#top', {})).toBe(`${ORIGIN}/issues#top`);
});

test('views differ by their values, not by how the address is written', () => {
  expect(isSameView(`${ORIGIN}/a/?x=1&y=2#/`, `${ORIGIN}/a?y=2&x=1`)).toBe(true);
  expect(isSameView(`${ORIGIN}/a?x=1`, `${ORIGIN}/a?x=2`)).toBe(false);
  expect(isSameView(`${ORIGIN}/#/active`, `${ORIGIN}/`)).toBe(false);
});
