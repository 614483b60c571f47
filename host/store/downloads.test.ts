import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { safeName, saveDownload } from './downloads.ts';

const folder = mkdtempSync(join(tmpdir(), 'rote-downloads-'));
afterAll(() => rmSync(folder, { recursive: true }));
const save = (site: string, name: string, text = 'x') => saveDownload({ site, name, base64: btoa(text) }, folder);

test.each([
  ['../../etc/passwd', 'passwd'],
  ['..\\..\\boot.ini', 'boot.ini'],
  ['.bashrc', 'bashrc'],
  ['Übersicht 2026.csv', 'Übersicht 2026.csv'],
  ['', 'download'],
])('%j is saved as %j', (given, name) => expect(safeName(given)).toBe(name));

test('no name leaves its folder, is hidden, or is refused by the disk', async () => {
  const piece = fc.oneof(
    fc.constantFrom('..', '/', '\\', '.', '\0', ':', 'CON', '\u202e', '漢'.repeat(90)),
    fc.string({ unit: 'grapheme' }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const path = await save('any.test', pieces.join(''));
      expect(dirname(path)).toBe(join(folder, 'any.test'));
      expect(basename(path)).not.toMatch(/^\.|[\\:\p{Cc}\p{Bidi_Control}]/u);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('neither a file nor a link of the same name is written to', async () => {
  const first = await save('shop.test', 'list.csv', 'one');
  symlinkSync(join(folder, 'elsewhere'), join(dirname(first), 'list (2).csv'));
  expect(basename(await save('shop.test', 'list.csv', 'two'))).toBe('list (3).csv');
  expect(readFileSync(first, 'utf8')).toBe('one');
  expect(readdirSync(folder)).not.toContain('elsewhere');
});
