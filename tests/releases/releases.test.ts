import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import { type NotesApp, startNotesApp } from '../apps/notes-app.ts';
import { launchExtension } from '../support/extension.ts';
import { connectMcp, type Home, type McpOptions, makeHome, runRote } from '../support/mcp.ts';
import { argumentsToReach, NOTES_URL, sandboxOn, UNFINISHED_URL, workOnNotes } from './scene.ts';

vi.setConfig({ testTimeout: 150_000 });

/** Made by `npm run capture-release -- eeb465d 1`. */
const files = unzipSync(readFileSync(new URL('format-1.zip', import.meta.url)));
const released = (path: string) => JSON.parse(new TextDecoder().decode(files[path]));
const answers = released('answers.json');
const AFTERWARDS = ['Return the drill', 'Oil the gate'];
let notes: NotesApp;
let home: Home;

beforeEach(async () => {
  [notes, home] = [await startNotesApp(), makeHome()];
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(home.path, path)), { recursive: true });
    writeFileSync(join(home.path, path), bytes);
  }
  onTestFinished(() => home.remove());
});
afterEach(() => notes.site.close());

const rote = (...args: string[]) => runRote(args, { home: home.path, env: sandboxOn(notes.site) });
const server = () => join(home.path, 'MCPs/notes/server/index.mjs');

async function connect(more: Partial<McpOptions> = {}) {
  const client = await connectMcp({ home: home.path, env: sandboxOn(notes.site), ...more });
  onTestFinished(() => client.close());
  return client;
}

test('a released store opens whole, and its tools keep their schemas, policies and results', async () => {
  const { tools, drafts } = await openStore(home.path).getApp('notes');
  expect(tools).toMatchObject(
    released('MCPs/notes/state.json').tools.map(({ recipe, policy }) => ({ recipe, policy })),
  );
  expect(drafts).toMatchObject(
    released('MCPs/notes/drafts.json').drafts.map(({ recipe, ticked }) => ({ recipe, ticked })),
  );
  expect(drafts).not.toEqual([]);
  const { recentCalls } = released('MCPs/notes/state.json');
  expect(recentCalls).not.toEqual([]);
  expect(JSON.parse((await rote('log', 'notes', '--json')).stdout).entries).toMatchObject(recentCalls);

  const client = await connect();
  const listed = (await client.client.listTools()).tools;
  for (const { name, inputSchema, annotations } of answers.tools) {
    const now = listed.find((tool) => tool.name === name);
    expect(Object.keys(now.inputSchema.properties ?? {})).toEqual(
      expect.arrayContaining(Object.keys(inputSchema.properties ?? {})),
    );
    expect([now.inputSchema.required, now.annotations]).toEqual([inputSchema.required, annotations]);
  }
  expect(await workOnNotes(client, 'notes__')).toMatchObject(answers.results);
  expect(notes.titles()).toEqual(AFTERWARDS);
});

test("a released server runs on today's extension and host, and again once it is regenerated", async () => {
  const extension = await launchExtension({ home: home.path, args: argumentsToReach(notes.site) });
  onTestFinished(() => extension.close());
  const runtime = join(dirname(server()), 'runtime.mjs');
  expect((await runRote(['move', 'notes'], { home: home.path })).code).toBe(0);
  await openStore(home.path).allowOrigin(new URL(NOTES_URL).origin);
  // Moving the app has written today's runtime.
  writeFileSync(runtime, files['MCPs/notes/server/runtime.mjs']);
  expect(await workOnNotes(await extension.connect({ program: server() }))).toMatchObject(answers.results);
  expect(notes.titles()).toEqual(AFTERWARDS);

  expect((await rote('regenerate', 'notes')).code).toBe(0);
  expect(await (await extension.connect({ program: server() })).call('list_notes')).toMatchObject({ total: 2 });
});

test('a released server, untouched, runs beside a store that today has written to', async () => {
  await openStore(home.path).noteHeld(new URL(NOTES_URL).origin, [{ request: 'POST /feed', page: NOTES_URL }]);
  expect(await workOnNotes(await connect({ program: server() }))).toMatchObject(answers.results);
  expect(notes.titles()).toEqual(AFTERWARDS);
});

test('a released export is imported, and `--approve all` leaves its delete free to call, as it did', async () => {
  expect((await rote('import', 'export.json', '--name', 'copy')).code).toBe(0);
  expect((await rote('approve', 'copy', 'all')).code).toBe(0);
  const policies = (tools) => Object.fromEntries(tools.map(({ recipe, policy }) => [recipe.name, policy]));
  expect(policies((await openStore(home.path).getApp('copy')).tools)).toEqual({
    ...policies(released('MCPs/notes/state.json').tools),
    delete_note: 'allow',
  });
});

test('learning a released app afresh knows its tools again, with their names, parameters and policies', async () => {
  const summary = (holders) =>
    holders.map(({ recipe, policy }) => [recipe.id, recipe.name, recipe.parameters.required, policy]);
  const store = openStore(home.path);
  const { tools } = await store.getApp('notes');
  expect((await rote('learn', NOTES_URL, '--mode', 'fresh')).code).toBe(0);
  expect(summary((await store.getApp('notes')).drafts)).toEqual(expect.arrayContaining(summary(tools)));
});

test('extending a released app offers direct routes as changes, which count once they are approved', async () => {
  const store = openStore(home.path);
  expect((await rote('learn', NOTES_URL, '--mode', 'extend')).code).toBe(0);
  const changed = (await store.getApp('notes')).drafts.filter(({ change }) => change === 'changed');
  const names = changed.map(({ recipe }) => recipe.name);
  expect(names).toEqual(expect.arrayContaining(['list_notes', 'create_note', 'get_note']));
  expect(await (await connect()).call('notes__list_notes')).toMatchObject({ via: 'page' });

  expect((await rote('approve', 'notes', ...names)).code).toBe(0);
  const results = await workOnNotes(await connect({ program: server() }));
  expect(results).toMatchObject(answers.results);
  expect(results.slice(0, 3).map(({ via }) => via)).toEqual(['direct', 'direct', 'direct']);
  expect(notes.titles()).toEqual(AFTERWARDS);
  const byPage = await connect({ env: { ...sandboxOn(notes.site), ROTE_DIRECT: '0' } });
  expect(await byPage.call('notes__list_notes')).toMatchObject({ via: 'page', total: 2 });
});

test('learning that a release left unfinished is resumed, and gives its drafts', async () => {
  const checkpoint = await openStore(home.path).findCheckpoint(UNFINISHED_URL);
  const namesOf = ({ drafts }) => drafts.map(({ recipe }) => recipe.name);
  expect(namesOf(checkpoint)).not.toEqual([]);
  await rote('learn', UNFINISHED_URL, '--name', 'unfinished', '--resume');
  expect(namesOf(await openStore(home.path).getApp('unfinished'))).toEqual(expect.arrayContaining(namesOf(checkpoint)));
  expect(notes.site.writes()).toEqual([]);
});

test("released tools get today's checks: no success for a login page, a missing record or an ignored delete", async () => {
  const client = await connect();
  expect(await client.call('notes__get_note', { id: '99' })).toMatchObject({ success: false, reason: 'not_found' });
  notes.ignoresDeletes = true;
  expect(await client.call('notes__delete_note', { title: 'Water the ferns' })).toMatchObject({ success: false });
  notes.site.routes['/login'] =
    '<form action=/session><input name=user><input type=password><button>Go</button></form>';
  notes.site.routes['POST /notes'] = (_request, response) => response.writeHead(303, { location: '/login' }).end();
  expect(await client.call('notes__create_note', { title: 'Oil the gate' })).toMatchObject({
    category: 'auth_required',
  });
  expect(notes.titles()).toEqual(['Water the ferns', 'Return the drill']);
});
