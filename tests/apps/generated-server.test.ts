import { execFile } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { launchExtension } from '../support/extension.ts';
import { connectMcp, makeHome, runRote, SANDBOX, testVariables, type Variables } from '../support/mcp.ts';
import { createNote, deleteNote, getNote, listNotes, type NotesApp, startNotesApp } from './notes-app.ts';
import { saveApproved } from './stored.ts';

const learnedOn = makeHome();
const elsewhere = makeHome();
let notes: NotesApp;
let copies = 0;

beforeAll(async () => {
  notes = await startNotesApp();
  const store = openStore(learnedOn.path);
  await saveApproved(
    store,
    notes.app,
    [listNotes, createNote, getNote, { ...deleteNote, risk: 'dangerous' }],
    'fresh',
    'another-machine',
  );
  await store.setPolicy('notes', 'get_note', 'off');
}, 180_000);

afterAll(async () => {
  await notes.site.close();
  learnedOn.remove();
  elsewhere.remove();
});

function copyServer(): string {
  const folder = join(elsewhere.path, `cópia ${copies++}`);
  cpSync(join(learnedOn.path, 'MCPs/notes/server'), folder, { recursive: true });
  return folder;
}

function editCommands(folder: string, from: string, to: string) {
  const path = join(folder, 'commands.mjs');
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
}

async function connect(folder: string, env: Variables, more = {}) {
  const client = await connectMcp({
    home: join(elsewhere.path, 'home'),
    program: join(folder, 'index.mjs'),
    env,
    ...more,
  });
  onTestFinished(() => client.close());
  return client;
}

test('a copy offers its tools with their policy, and the four built-in ones', async () => {
  const answers = [{}, { _yes: true }];
  const client = await connect(
    copyServer(),
    { ...SANDBOX, ROTE_ALLOW_SCRIPTS: '1' },
    { elicit: () => ({ action: 'accept', content: answers.shift() }) },
  );
  expect(await client.toolNames()).toEqual([
    'list_notes',
    'create_note',
    'delete_note',
    'health_check',
    'get_page_state',
    'show_scripts',
    'run_script',
  ]);
  expect(await client.call('health_check')).toMatchObject({
    success: true,
    app: 'notes',
    url: notes.app.url,
    title: 'Notes',
    browserMode: 'headless',
    dataMode: 'sandbox',
  });

  const title = `"Quoted" <b> \${x} 🙂`;
  expect(await client.call('create_note', { title })).toMatchObject({ success: true });
  expect(await client.call('get_page_state')).toMatchObject({
    url: notes.app.url,
    title: 'Notes',
    dialogs: [],
    menus: [],
  });
  expect(await client.call('delete_note', { title })).toMatchObject({ category: 'not_approved' });
  expect(notes.titles()).toContain(title);
  expect(await client.call('delete_note', { title })).toMatchObject({ success: true });
  expect(notes.titles()).not.toContain(title);
  expect(await client.call('get_note', { id: '1' })).toMatchObject({ success: false });

  const { items } = await client.call('show_scripts');
  // The three tools that are not turned off, and the script helpers.
  expect(items).toHaveLength(3 + 21);
  expect(items.filter((item: { description: string }) => !item.description)).toEqual([]);
  expect(items).toContainEqual(
    expect.objectContaining({ name: 'getRepeatingContainers', parameters: ['anchor', 'levels', 'verify'] }),
  );
  const script = "return [(await list_notes()).total, querySelectorAll('li').length]";
  expect(await client.call('run_script', { script })).toMatchObject({ result: [2, 2] });

  notes.needsLogin = true;
  expect(await client.call('health_check')).toMatchObject({ success: false, category: 'auth_required' });
  notes.needsLogin = false;
});

test('scripts and wrong arguments are refused before a browser is looked for', async () => {
  const client = await connect(copyServer(), { ...SANDBOX, CHROME_PATH: join(elsewhere.path, 'no-browser') });
  expect(await client.call('run_script', { script: 'return 1' })).toMatchObject({ category: 'not_approved' });
  expect(await client.call('create_note', { name: 'x' })).toMatchObject({ category: 'invalid_input' });
  expect(await client.call('list_notes')).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining('CHROME_PATH'),
  });
});

test('the smoke test exits with 0, and with 1 for a broken recipe or a newer format', async () => {
  const folder = copyServer();
  const smokeTest = () =>
    promisify(execFile)(process.execPath, [join(folder, 'index.mjs'), '--smoke-test'], {
      env: testVariables(elsewhere.path),
    });
  expect((await smokeTest()).stdout).toContain('ok create_note');
  editCommands(folder, "param('title')", "param('heading')");
  await expect(smokeTest()).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"heading" is used but not declared'),
  });
  writeFileSync(join(folder, 'manifest.json'), '{"formatVersion": 2}');
  await expect(smokeTest()).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining('format version 2') });
});

test("in the person's browser, a hand-edited recipe waits for approval as a draft", async () => {
  const extension = await launchExtension();
  onTestFinished(() => extension.close());
  const store = openStore(extension.home);
  await saveApproved(store, notes.app, [listNotes, createNote], 'fresh', 'a-profile-that-is-gone');
  expect((await runRote(['move', 'notes'], { home: extension.home })).code).toBe(0);
  expect((await store.getApp('notes')).profile).toBe(extension.profile);
  await store.allowOrigin(notes.site.origin);
  const folder = join(extension.home, 'MCPs/notes/server');
  editCommands(folder, "fill(titleField, param('title'))", "fill(titleField, 'Always this')");
  const client = await extension.connect({ program: join(folder, 'index.mjs'), env: { ROTE_ALLOW_SCRIPTS: '1' } });

  expect(await client.call('list_notes')).toMatchObject({ total: 2 });
  expect(await client.call('run_script', { script: "return findButtonByText('Add note').id" })).toMatchObject({
    result: 'add',
  });
  expect(await client.call('create_note', { title: 'x' })).toMatchObject({ category: 'not_approved' });
  expect(notes.titles()).toHaveLength(2);

  const { drafts } = await store.getApp('notes');
  expect(drafts).toMatchObject([{ recipe: { name: 'create_note' }, change: 'changed' }]);
  await store.approve('notes', drafts.map(approvalOf));
  expect(await client.call('create_note', { title: 'x' })).toMatchObject({ success: true });
  expect(notes.titles()).toContain('Always this');
}, 120_000);

test('a name too long for a client is listed shortened, and still answers to the whole', async () => {
  const [home, name] = [makeHome(), `list_${'very_'.repeat(10)}old_notes`];
  onTestFinished(() => home.remove());
  await saveApproved(openStore(home.path), notes.app, [{ ...listNotes, name }]);
  const client = await connect(join(home.path, 'MCPs/notes/server'), SANDBOX);
  const [listed] = await client.toolNames();
  expect(`mcp__notes__${listed}`).toHaveLength(64);
  for (const each of [listed, name]) expect(await client.call(each)).toMatchObject({ success: true });
});
