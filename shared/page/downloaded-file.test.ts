import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../result/limits.ts';
import { readDownload } from './downloaded-file.ts';

function download(chunks, headers = {}, source = {}) {
  const left = chunks.map((chunk) => Buffer.from(chunk));
  const origin = { url: 'https://app.test/', status: 200, headers: new Headers(headers), ...source };
  return readDownload(origin, async () => left.shift());
}

test.each([
  ['attachment; filename="a; b.csv"', 'a; b.csv'],
  ['attachment; filename=plain.csv; size=3', 'plain.csv'],
  [`attachment; filename="cafe.csv"; filename*=UTF-8''caf%C3%A9+&.csv`, 'café+&.csv'],
  ['attachment', 'link.csv'],
])('with the disposition %s, the file is called %s', async (disposition, name) => {
  const { file } = await download(['a'], { 'content-disposition': disposition }, { name: 'link.csv' });
  expect(file.name).toBe(name);
});

test.each([
  ['https://app.test/files/my%20notes.txt?v=2', 'my notes.txt'],
  ['https://app.test/100%.txt', '100%.txt'],
  ['https://app.test/files/', 'download'],
  ['blob:https://app.test/1234', 'download'],
])('a file with no name from %s is called %s', async (url, name) => {
  expect((await download(['a'], {}, { url })).file.name).toBe(name);
});

test('text is decoded by its declared charset', async () => {
  const { file } = await download([[0x63, 0xe9]], { 'content-type': 'text/csv; charset="iso-8859-1"' });
  expect(file).toEqual({ name: 'download', mime_type: 'text/csv', size: 2, text: 'cé' });
});

test.each([
  ['are no UTF-8', [0xff, 0xfe], '//4='],
  ['hold a zero', [0x61, 0], 'YQA='],
])('bytes that %s are given in base64', async (_kind, bytes, base64) => {
  const { file } = await download([bytes]);
  expect([file.text, file.base64]).toEqual([undefined, base64]);
});

test('a long text is cut, and stays text where the cut falls inside a character', async () => {
  const text = '語'.repeat(30_000);
  const { file, whole } = await download([text]);
  expect(file).toMatchObject({ size: 90_000, text: `${text.slice(0, 14_999)}…`, cut: expect.stringMatching(/first/) });
  expect(Buffer.from(whole, 'base64').toString()).toBe(text);
});

test('a file over the limit has its declared size and no content', async () => {
  const size = LIMITS.downloadBytes * 2;
  const { file, whole } = await download([new Uint8Array(LIMITS.downloadBytes + 1)], { 'content-length': `${size}` });
  expect(file).toMatchObject({ size, cut: expect.stringMatching(/left out/) });
  expect([whole, file.base64]).toEqual([undefined, undefined]);
});

test('a text is the same wherever its chunks end', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.nat(20), async (text, at) => {
      const bytes = Buffer.from(text);
      expect((await download([bytes.subarray(0, at), bytes.subarray(at)])).file.text).toBe(text);
    }),
    { seed: 1, numRuns: 50 },
  );
});
