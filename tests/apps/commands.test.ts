import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openStore, type Store } from '../../host/store/store.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { type Home, makeHome, runRote } from '../support/mcp.ts';
import { createNote, deleteNote, getNote, listNotes, makeRecipe, type NotesApp, startNotesApp } from './notes-app.ts';
import { saveApproved, saveDrafts } from './stored.ts';
import { typeAtRote } from './terminal.ts';

let browser: TestBrowser;
let notes: NotesApp;
let home: Home;
let store: Store;

beforeAll(async () => {
  browser = await launchBrowser();
}, 180_000);
beforeEach(async () => {
  notes = await startNotesApp();
  home = makeHome();
  store = openStore(home.path);
});
afterEach(async () => {
  await notes.site.close();
  home.remove();
});
afterAll(() => browser.close());

const env = () => ({ BROWSER_WS_ENDPOINT: browser.browser.wsEndpoint() });
const rote = (...args: string[]) => runRote(args, { home: home.path, env: env() });

test('the gate loops through edits, mistakes and a rehearsal until the person approves', async () => {
  await saveDrafts(store, notes.app, [
    listNotes,
    createNote,
    getNote,
    { ...deleteNote, description: 'Wipes\u001b[2J it' },
  ]);
  const lines = [
    '',
    'untick 9',
    'remove get_note',
    'untick 3',
    'rename 2 Jot down',
    'describe 1 Every note.',
    'steps 2',
    'try 2 {"title": "Trial"}',
    'add',
    'approve',
  ];
  const { code, screen } = await typeAtRote(['approve', 'Notes'], lines, home.path, env());
  for (const text of [
    'has no draft "9"',
    'Type {title} into the "Title" field',
    '"rehearsed": true',
    'Record a tool',
    '2 of 2 tools passed',
    'claude mcp add notes',
  ]) {
    expect(screen).toContain(text);
  }
  expect(screen).not.toContain('\u001b[2J');
  expect(await store.getApp('notes')).toMatchObject({
    tools: [{ recipe: { description: 'Every note.' } }, { recipe: { name: 'jot_down' } }],
    drafts: [{ recipe: { name: 'delete_note' } }],
  });
  expect([code, notes.site.writes()]).toEqual([0, []]);
});

test('leaving the gate, or having no terminal, approves nothing', async () => {
  await saveDrafts(store, notes.app, [listNotes]);
  expect((await typeAtRote(['approve', 'notes'], [], home.path, env())).screen).toContain('Nothing was approved');
  expect((await rote('approve', 'notes')).code).toBe(2);
  expect(JSON.parse((await rote('call', 'notes', 'list_notes')).stdout)).toMatchObject({ category: 'not_approved' });
  expect((await store.getApp('notes')).tools).toEqual([]);
});

test('"all" leaves out dangerous drafts, and an app is registered only once it passes', async () => {
  const broken = makeRecipe('list_archive', { view: { url: '/archive' } });
  await saveDrafts(store, notes.app, [listNotes, broken, { ...deleteNote, risk: 'dangerous' }]);
  const approved = await rote('approve', 'notes', 'all', '--json');
  expect(approved.code).toBe(1);
  expect(JSON.parse(approved.stdout)).toMatchObject({
    success: false,
    drafts: [{ name: 'delete_note' }],
    validation: { passing: false, passRate: 0.5 },
  });
  expect(readFileSync(join(home.path, 'MCPs/notes/test-task.md'), 'utf8')).toMatch(/Failed at .*1 of 2/);
  expect([(await rote('register', 'notes')).code, existsSync(join(home.path, '.mcp.json'))]).toEqual([1, false]);

  await rote('remove', 'notes', 'list-archive');
  expect((await rote('register', 'notes')).code).toBe(0);
  expect(JSON.parse(readFileSync(join(home.path, '.mcp.json'), 'utf8')).mcpServers.notes).toEqual({
    command: 'node',
    args: [join(home.path, 'MCPs/notes/server/index.mjs')],
    env: { ROTE_HOME: home.path },
  });
});

test('an app goes from staging to production through a file', async () => {
  const production = await startNotesApp();
  await saveApproved(store, notes.app, [createNote]);
  await rote('export', 'notes', 'notes.json');
  await rote('remove', 'notes');
  await rote('import', 'notes.json', '--origin', new URL(production.site.origin).host);
  await rote('approve', 'notes', '1');
  const { code } = await rote('call', 'notes', 'notes__create_note', '--args', '{"title": "Shipped"}');
  await production.site.close();
  expect([code, production.titles().at(-1), notes.site.writes()]).toEqual([0, 'Shipped', []]);
});

test('mistakes get a message that names them', async () => {
  await saveApproved(store, notes.app, [createNote]);
  const cases: [string[], number, string][] = [
    [['list', '../x'], 1, "cannot be an app's name"],
    [['validate', 'mail'], 1, 'Learned apps: notes'],
    [['call', 'notes', 'create_note', '--args', '{title: 1}'], 1, 'not valid JSON'],
    [['learn', notes.app.url], 1, 'already learned as notes 1.0.0'],
    [['learn', notes.app.url, '--budget', 'long'], 2, 'number of seconds'],
    [['learn', 'chrome://settings'], 1, 'http and https'],
  ];
  for (const [args, code, message] of cases) {
    const finished = await rote(...args);
    expect([finished.code, finished.stdout + finished.stderr]).toEqual([code, expect.stringContaining(message)]);
  }
  expect(notes.site.requests).toEqual([]);
});

test('removing an app offers to revoke its site', async () => {
  const { origin } = notes.site;
  await store.allowOrigin(origin);
  await saveDrafts(store, notes.app, [listNotes]);
  expect((await rote('remove', 'notes')).stdout).toContain(`rote revoke ${origin}`);
  expect(await rote('revoke', 'elsewhere.test')).toMatchObject({ code: 1, stderr: expect.stringContaining(origin) });
  await rote('revoke', `${origin.replace('http://', '')}/notes`);
  expect(await store.allowedOrigins()).toEqual([]);

  await store.allowOrigin(origin);
  await saveDrafts(store, notes.app, [listNotes]);
  expect((await typeAtRote(['remove', 'notes'], ['y'], home.path, env())).screen).toContain(`Revoked ${origin}`);
  expect(await store.allowedOrigins()).toEqual([]);
});
