import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dataIn } from './answer-data.ts';

test('a script of calls gives back whatever values it hands over', () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.jsonValue(), fc.string({ unit: 'grapheme' })), { minLength: 1 }), (rows) => {
      const script = rows.map((row) => `ui.add(${JSON.stringify(row).slice(1, -1)});\n`).join('');
      const added = JSON.parse(JSON.stringify(rows)).map(([argument1, argument2]) => ({ argument1, argument2 }));
      expect(dataIn(script)).toEqual({ 'ui.add': added });
    }),
    { seed: 1, numRuns: 200 },
  ));

test('a script in an envelope keeps its text', () => {
  expect(dataIn('{"id":7,"body":"show(1)"}')).toEqual({
    id: 7,
    body: 'show(1)',
    'body()': { show: [{ argument1: 1 }] },
  });
});

test.each(['add(1); if (x) add(2);', 'add(x);', 'add(f(1));', 'add(1) add(2)', 'add("a);', '', '<p>Hello'])(
  '%j is no data',
  (script) => expect(dataIn(script)).toBeUndefined(),
);
