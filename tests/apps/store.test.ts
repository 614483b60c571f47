import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { hashText, readManifest } from '../../host/generate/manifest.ts';
import { checkStore } from '../../host/install/checks.ts';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { exportApp, importApp } from '../../host/lifecycle/transfer.ts';
import { openStore, type Store } from '../../host/store/store.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { type Home, makeHome } from '../support/mcp.ts';
import { PATIENT } from '../support/patience.ts';
import { createNote, deleteNote, getNote, listNotes, makeRecipe } from './notes-app.ts';
import { saveApproved, saveDrafts } from './stored.ts';

const app = {
  name: 'notes',
  displayName: 'Notes',
  url: 'https://notes.test/app/',
  basePath: '/app/',
  frameOrigins: [],
};
let home: Home;
let store: Store;

beforeEach(() => {
  home = makeHome();
  store = openStore(home.path);
});
afterEach(() => home.remove());

const pathOf = (file: string) => join(home.path, 'MCPs', 'notes', file);
const read = (file: string) => readFileSync(pathOf(file), 'utf8');
const namesOf = (tools: StoredApp['tools'] | StoredApp['drafts']) => tools.map(({ recipe }) => recipe.name);
const startWriter = (job: string, count: number) =>
  spawn(process.execPath, [
    '--import',
    'tsx',
    fileURLToPath(new URL('store-writer.ts', import.meta.url)),
    home.path,
    job,
    `${count}`,
  ]);

test('nothing is callable or generated before approval, and only what was approved after it', async () => {
  const { drafts } = await saveDrafts(store, app, [listNotes, createNote]);
  expect(await store.grant('notes', 'list_notes')).toBeUndefined();
  expect(readdirSync(pathOf('')).sort()).toEqual(['drafts.json', 'exploration', 'state.json']);

  await store.approve('notes', drafts.slice(0, 1).map(approvalOf));
  expect(await store.grant('notes', 'list_notes')).toMatchObject({ hash: hashRecipe(listNotes), policy: 'allow' });
  expect(await store.grant('notes', 'create_note')).toBeUndefined();
  expect(read('server/commands.mjs')).not.toContain('create_note');
  const manifest = JSON.parse(read('server/manifest.json'));
  expect(manifest).toMatchObject({ name: 'notes-mcp', version: '1.0.0', operations: [{ name: 'list_notes' }] });
  const { notes } = JSON.parse(readFileSync(join(home.path, 'catalogue.json'), 'utf8')).applications;
  expect(notes.mcps).toMatchObject([{ name: 'notes-mcp', path: pathOf('server'), operationCount: 1, confidence: 0.8 }]);
  const urls = [
    'https://notes.test/app',
    'https://notes.test/app/1',
    'https://notes.test/apple',
    'https://notesxtest/app/',
  ];
  expect(urls.map((url) => new RegExp(notes.urlPattern).test(url))).toEqual([true, true, false, false]);
});

test('a draft that was swapped after it was shown is refused', async () => {
  const shown = await saveDrafts(store, app, [listNotes]);
  await saveDrafts(store, app, [{ ...deleteNote, id: 'list_notes', name: 'list_notes' }]);
  await expect(store.approve('notes', shown.drafts.map(approvalOf))).rejects.toThrow(/changed after it was shown/);
});

test('each mode bumps its part of the version, and keeps renames and policies', async () => {
  const first = await saveDrafts(store, app, [listNotes, createNote]);
  await store.approve(
    'notes',
    first.drafts.map((draft, index) => ({ ...approvalOf(draft), name: index ? 'Jot down' : undefined })),
  );
  await store.setPolicy('notes', 'jot_down', 'ask');

  const extended = await saveApproved(
    store,
    app,
    [{ ...listNotes, description: 'Another wording.' }, getNote],
    'extend',
  );
  expect([extended.version, ...namesOf(extended.tools)]).toEqual(['1.1.0', 'list_notes', 'jot_down', 'get_note']);
  expect(extended.tools[0]?.recipe.description).toBe(listNotes.description);
  expect((await saveApproved(store, app, [getNote], 'repair')).version).toBe('1.1.1');

  const pending = await saveDrafts(store, app, [createNote, deleteNote], 'fresh');
  expect(pending).toMatchObject({ version: '1.1.1', pending: { removes: ['list_notes', 'get_note'] } });
  expect(pending.drafts.map(({ change }) => change)).toEqual(['unchanged', 'added']);
  expect(await store.grant('notes', 'get_note')).toBeDefined();
  const fresh = await store.approve('notes', pending.drafts.map(approvalOf));
  expect([fresh.version, ...namesOf(fresh.tools), fresh.tools[0]?.policy]).toEqual([
    '2.0.0',
    'jot_down',
    'delete_note',
    'ask',
  ]);

  expect(await saveApproved(store, app, [listNotes], 'separate')).toMatchObject({
    app: { name: 'notes-2' },
    version: '1.0.0',
  });
});

test('different apps that propose one name get two, and a URL finds the longer base path', async () => {
  await saveDrafts(store, { ...app, url: 'https://notes.test/', basePath: '/' }, [listNotes]);
  await saveDrafts(store, app, [listNotes]);
  expect((await store.findApp('https://notes.test/app/7'))?.app.name).toBe('notes-2');
  expect((await store.findApp('https://notes.test/apple'))?.app.name).toBe('notes');
});

test('a dangerous tool starts at ask, and no tool takes the name of another or of a built-in one', async () => {
  const { drafts } = await saveDrafts(store, app, [{ ...deleteNote, risk: 'dangerous' }, makeRecipe('health_check')]);
  expect(namesOf(drafts)).toEqual(['delete_note', 'health_check_2']);
  await expect(store.editDraft('notes', 'health_check', { name: 'delete_note' })).rejects.toThrow(/already named/);
  expect((await store.approve('notes', drafts.map(approvalOf))).tools.map(({ policy }) => policy)).toEqual([
    'ask',
    'allow',
  ]);
});

test.each(['..', '../notes', 'a/b', 'a\\b', '', '/tmp'])('%j is refused as a name', async (name) => {
  await expect(store.removeApp(name)).rejects.toThrow(/not an app name/);
  await expect(saveDrafts(store, { ...app, name }, [listNotes])).rejects.toThrow(/not valid/);
});

test('a corrupt app and one in a newer format are named, and stop no other', async () => {
  for (const name of ['notes', 'later', 'sound']) await saveApproved(store, { ...app, name }, [listNotes], 'separate');
  writeFileSync(pathOf('state.json'), '{\n"app": ');
  writeFileSync(pathOf('../later/state.json'), '{"formatVersion": 7}');
  writeFileSync(pathOf('../sound/drafts.json'), 'nonsense');
  const { apps, unreadable } = await store.listApps();
  expect(apps).toMatchObject([{ app: { name: 'sound' }, notices: [expect.stringContaining('drafts.json')] }]);
  expect(unreadable.map(({ error }) => error)).toEqual([
    expect.stringContaining('format version 7'),
    expect.stringContaining('line 2'),
  ]);
  expect((await store.listTools()).map((tool) => tool.app.name)).toEqual(['sound']);
  await store.removeApp('notes');
  expect(existsSync(pathOf(''))).toBe(false);
});

test.each([
  ['has no intent', (recipe) => Reflect.deleteProperty(recipe, 'intent')],
  ['has a word for a property', (recipe) => Object.assign(recipe.parameters.properties, { title: 'string' })],
])('an app with a tool that %s is named, and hides no other', async (_name, damage) => {
  for (const name of ['notes', 'sound']) await saveApproved(store, { ...app, name }, [listNotes], 'separate');
  const state = JSON.parse(read('state.json'));
  damage(state.tools[0].recipe);
  writeFileSync(pathOf('state.json'), JSON.stringify(state));
  expect((await store.listTools()).map((tool) => tool.app.name)).toEqual(['sound']);
  expect(JSON.stringify(await checkStore(store))).toContain('notes: ');
});

test('a store that cannot be written says which path, and why', async () => {
  writeFileSync(join(home.path, 'file'), '');
  const blocked = openStore(join(home.path, 'file', 'rote'));
  const refusal = { category: 'state_error', message: expect.stringMatching(/cannot write to .*file.*a file stands/) };
  await expect(blocked.allowOrigin('https://notes.test')).rejects.toMatchObject(refusal);
  await expect(blocked.markWrite('notes', 'key')).rejects.toMatchObject(refusal);
});

test('a hand edit stays while there is nothing new to write, and is copied aside and told of when there is', async () => {
  await saveApproved(store, app, [listNotes]);
  appendFileSync(pathOf('server/commands.mjs'), '// mine\n');
  expect((await store.regenerate('notes', false)).notices).toEqual([expect.stringContaining('left as it is')]);
  expect(read('server/commands.mjs')).toContain('// mine');

  const { notices } = await saveApproved(store, app, [getNote], 'extend');
  const [copy] = readdirSync(pathOf('edited'));
  expect(notices).toEqual([expect.stringContaining(pathOf(`edited/${copy}`))]);
  expect(read(`edited/${copy}`)).toContain('// mine');
  expect(read('server/commands.mjs')).toContain('get_note');
  expect((await store.regenerate('notes', false)).notices).toEqual([]);
});

test('processes that write at once lose nothing, and a watcher hears of them', async () => {
  await saveApproved(store, app, [listNotes]);
  const heard = new Set<string>();
  const watching = new AbortController();
  store.watch((topic) => heard.add(topic), watching.signal);
  const exits = await Promise.all(
    [startWriter('calls', 20), startWriter('calls', 20), startWriter('approve', 3)].map((child) => once(child, 'exit')),
  );
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
  const [{ tools }, { total }] = await Promise.all([store.getApp('notes'), store.activity({ app: 'notes' })]);
  expect([total, tools.length, tools[0]?.recipe.confidence.proof]).toEqual([40, 4, 'verified']);
  await expect.poll(() => [...heard].sort(), PATIENT).toEqual(['apps', 'calls']);
  watching.abort();
});

test.each(['state.json', 'server/manifest.next.json', 'server/commands.mjs'])(
  'a kill as %s is replaced leaves a whole version, and the next change goes through',
  async (file) => {
    await saveApproved(store, app, [listNotes]);
    const writer = startWriter('approve', 1000);
    const watcher = watch(
      join(pathOf(file), '..'),
      (_event, name) => name === file.split('/').at(-1) && writer.kill('SIGKILL'),
    );
    await once(writer, 'exit');
    watcher.close();
    const { tools, version } = await store.getApp('notes');
    expect(version).toBe(`1.${tools.length - 1}.0`);
    expect((await readManifest(pathOf('server'))).commandsHash).toBe(hashText(read('server/commands.mjs')));
    // Ages the killed writer's lock, so that the test need not wait for it to go stale.
    if (existsSync(join(home.path, '.lock'))) utimesSync(join(home.path, '.lock'), 1, 1);
    expect((await store.regenerate('notes', false)).notices).toEqual([]);
    expect((await readManifest(pathOf('server'))).version).toBe(version);
  },
);

test('settings, write marks and checkpoints are there for another process', async () => {
  const pinned = { url: 'https://a.test/x', origin: 'https://a.test', name: 'ask', description: '', inputSchema: {} };
  await Promise.all([
    store.allowOrigin('HTTPS://A.test/page'),
    store.allowOrigin('https://b.test'),
    store.pinTool(pinned),
  ]);
  await Promise.all([store.revokeOrigin('https://b.test'), store.markWrite('notes', 'key')]);
  await store.saveCheckpoint({ app, drafts: [], state: { queue: [1] } });
  const other = openStore(home.path);
  expect([await other.allowedOrigins(), await other.pinnedTools()]).toEqual([['https://a.test'], [pinned]]);
  expect(await other.unsettledWrite('notes', 'key')).toBeGreaterThan(0);
  expect((await other.findCheckpoint('https://notes.test/app/2'))?.state).toEqual({ queue: [1] });
  await Promise.all([
    store.clearWrite('notes', 'key'),
    store.unpinTool(pinned.origin, 'ask'),
    saveDrafts(store, app, []),
  ]);
  expect([
    await other.unsettledWrite('notes', 'key'),
    await other.findCheckpoint(app.url),
    await other.pinnedTools(),
  ]).toEqual([undefined, undefined, []]);
});

test('an export holds no samples, and comes back as drafts, also on another origin', async () => {
  const file = join(home.path, 'notes.json');
  await saveApproved(store, app, [listNotes, deleteNote]);
  await exportApp(store, 'notes', file);
  const text = readFileSync(file, 'utf8');
  expect(text).not.toContain('private title');
  writeFileSync(file, `\ufeff// from staging\r\n${text.replaceAll('\n', '\r\n')}`);
  const imported = await importApp(store, file, { origin: 'notes.example.com' });
  expect(imported).toMatchObject({ app: { name: 'notes-2', url: 'https://notes.example.com/app/' }, tools: [] });
  expect(imported.drafts.map(({ recipe }) => hashRecipe(recipe))).toEqual([listNotes, deleteNote].map(hashRecipe));
  expect(existsSync(pathOf('../notes-2/server'))).toBe(false);

  rmSync(pathOf('../notes-2'), { recursive: true });
  for (const [bad, message] of [
    [text.replace('"formatVersion": 1', '"formatVersion": 2'), /format version 2/],
    [text.replace('"name": "notes"', '"name": "../notes"'), /app\.name/],
    [text.replace('"do": "read"', '"do": "evaluate"'), /recipes\.0\.steps\.0/],
    [text.slice(0, 200), /not valid JSON at line/],
  ] as const) {
    writeFileSync(file, bad);
    await expect(importApp(store, file, { origin: 'other.example.com' })).rejects.toThrow(message);
  }
  expect(readdirSync(pathOf('..'))).toEqual(['notes']);
});
