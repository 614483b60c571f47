import { lstatSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { afterAll, expect, test } from 'vitest';
import { makeHome } from '../../tests/support/mcp.ts';
import { registerServer, withServer } from './mcp-json.ts';

const ENTRY = '/home/a b/MCPs/notes/server/index.mjs';
const SERVER = { command: 'node', args: [ENTRY] };
const folder = makeHome();
afterAll(() => folder.remove());

const edit = (text: string) => withServer(text, '.mcp.json', 'notes', ENTRY);

test('other entries, comments, tabs, CRLF and a BOM stay as they were', async () => {
  const path = join(folder.path, 'kept.json');
  const start = '\ufeff// ours\r\n{\r\n\t"mcpServers": {\r\n\t\t"db": {"command":"db",   "args":[]}';
  writeFileSync(path, `${start} // staging\r\n\t}\r\n}`);
  await registerServer(path, 'notes', ENTRY);
  const added = `\t\t"notes": {\r\n\t\t\t"command": "node",\r\n\t\t\t"args": [\r\n\t\t\t\t"${ENTRY}"\r\n\t\t\t]\r\n\t\t}`;
  expect(readFileSync(path, 'utf8')).toBe(`${start}, // staging\r\n${added}\r\n\t}\r\n}`);
  expect((await registerServer(path, 'notes', ENTRY)).status).toBe('unchanged');
});

test('however the file is laid out, the entry is added and no character is lost', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* } */ ', ' // , }\n');
  const shapes = [
    '{ }',
    '{ "mcpServers" : { } }',
    '{ "a" : 1 , }',
    '{ "mcpServers" : { "b" : { } , } , "c" : [ ] }',
    '{ "mcpServers" : { "b" : null } }',
  ];
  const property = fc.property(fc.constantFrom(...shapes), fc.infiniteStream(gap), (shape, gaps) => {
    const text = shape.replaceAll(' ', () => gaps.next().value);
    const { edited } = edit(text);
    const errors: never[] = [];
    const before = parse(text);
    expect(parse(edited, errors, { allowTrailingComma: true })).toEqual({
      ...before,
      mcpServers: { ...before.mcpServers, notes: SERVER },
    });
    expect(errors).toEqual([]);
    expect([...edited].reduce((rest, character) => (rest[0] === character ? rest.slice(1) : rest), text)).toBe('');
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each([
  [{ rote: { url: 'http://127.0.0.1:8808/mcp' } }, 'served_by_rote', 'rote'],
  [{ web: { command: 'npx', args: ['-y', 'rote-mcp@latest', 'serve'] } }, 'served_by_rote', 'web'],
  [{ web: { command: 'node', args: ['C:\\rote\\dist\\host\\rote.js', 'serve'] } }, 'served_by_rote', 'web'],
  [{ web: { command: 'rote', args: ['serve', '--apps', 'mail'] } }, 'added', 'notes'],
  [{ notes: { command: 'another-notes-server' } }, 'added', 'notes-2'],
])('beside %j the server is %s', (mcpServers, status, name) => {
  const { registration, edited } = edit(JSON.stringify({ mcpServers }));
  expect(registration).toMatchObject({ status, name });
  expect(JSON.parse(edited).mcpServers).toEqual({ ...mcpServers, ...(status === 'added' && { [name]: SERVER }) });
});

test.each([
  ['{\n  "mcpServers": {\n    "a": {}\n    "b": {}\n  }\n}', /line 4/],
  ['{\n"mcpServers": []\n}', /line 2/],
  ['[]', /line 1/],
  [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
])('a file that cannot be used is left alone: %j', async (content, message) => {
  const path = join(folder.path, 'bad.json');
  writeFileSync(path, content);
  await expect(registerServer(path, 'notes', ENTRY)).rejects.toThrow(message);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});

test('a link to a shared file stays a link', async () => {
  const [shared, link] = [join(folder.path, 'shared.json'), join(folder.path, 'link.json')];
  writeFileSync(shared, '');
  symlinkSync(shared, link);
  await registerServer(link, 'notes', ENTRY);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(JSON.parse(readFileSync(shared, 'utf8'))).toEqual({ mcpServers: { notes: SERVER } });
});
