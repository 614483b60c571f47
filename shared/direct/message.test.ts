import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setAt } from './data.ts';
import { Detour } from './detour.ts';
import { grouped, putTogether, takeApart } from './message.ts';

const SEEDED = { seed: 1, numRuns: 150 };
const origin = 'http://app.test';
const text = fc.string({ unit: 'grapheme' });
const name = fc.stringMatching(/^[a-z_][\w[\]. -]{0,12}$/);
const pairs = fc.array(fc.tuple(name, text), { minLength: 1 }).map(grouped);
const path = fc.array(
  text.filter((segment) => !/^\.{0,2}$/.test(segment)),
  { minLength: 1 },
);

test.each(['form', 'multipart'])('any %s request comes apart into what it was put together from', (format) =>
  fc.assert(
    fc.asyncProperty(fc.record({ path, query: pairs, body: pairs }), async (message) => {
      const request = await putTogether(message, { method: 'POST', origin, format });
      expect(new URL(request.url).origin).toBe(origin);
      expect(await takeApart(request)).toEqual(message);
    }),
    SEEDED,
  ),
);

test('so does any JSON request', () =>
  fc.assert(
    fc.asyncProperty(path, fc.dictionary(text, fc.jsonValue()), async (segments, data) => {
      const message = { path: segments, body: JSON.parse(JSON.stringify(data)) };
      expect(await takeApart(await putTogether(message, { method: 'PUT', origin, format: 'json' }))).toEqual(message);
    }),
    SEEDED,
  ));

test.each(['.', '..', ''])('the segment "%s" leads to no other address', async (segment) => {
  await expect(putTogether({ path: ['items', segment, 'close'] }, { method: 'POST', origin })).rejects.toThrow(Detour);
});

test('a key of the app’s reaches no prototype', () => {
  const data = {};
  setAt(data, ['__proto__', 'isAdmin'], true);
  expect(JSON.stringify(data)).toBe('{"__proto__":{"isAdmin":true}}');
  expect({}.isAdmin).toBeUndefined();
});
