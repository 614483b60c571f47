import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunked } from '../../shared/bridge/chunks.ts';
import { decodeFrames, encodeFrame } from './frames.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const asJson = (value) => JSON.parse(JSON.stringify(value));

test('messages arrive whole and in order, however the bytes are split', () => {
  const messages = fc.array(fc.jsonValue({ stringUnit: 'binary' }));
  fc.assert(
    fc.property(messages, fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 }), (sent, sizes) => {
      const received = [];
      const decode = decodeFrames((message) => received.push(message));
      const bytes = Buffer.concat(sent.map(encodeFrame));
      for (let start = 0, turn = 0; start < bytes.length; turn++) {
        const end = start + sizes[turn % sizes.length];
        decode(bytes.subarray(start, end));
        start = end;
      }
      expect(received).toEqual(asJson(sent));
    }),
    SEEDED,
  );
});

test('an HTTP request is refused at its first bytes', () => {
  expect(() => decodeFrames(() => {})(Buffer.from('GET / HTTP/1.1\r\n'))).toThrow(/over the limit/);
});

test.each([
  ['control characters', '\u0001'],
  ['quotes and backslashes', '"\\'],
  ['three-byte characters', '語'],
  ['emoji', '😀'],
  ['emoji at an odd offset', 'a😀'],
])('no chunk of a long message of %s is over 1 MiB or splits a character', (_kind, unit) => {
  const message = { text: unit.repeat(700_000) };
  const received = [];
  let deliver = (_chunk) => {};
  const channel = chunked({
    post(chunk) {
      expect(encodeFrame(chunk).length).toBeLessThan(2 ** 20 - 100);
      expect(chunk.text.isWellFormed()).toBe(true);
      deliver(chunk);
    },
    listen(receive) {
      deliver = receive;
    },
  });
  channel.listen((whole) => received.push(whole));
  channel.post(message);
  channel.post('next');
  expect(received).toEqual([message, 'next']);
});
