import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { openStore, type Store } from '../../host/store/store.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { agentCall } from '../support/authority.ts';
import { launchBrowser, type TestBrowser } from '../support/browser.ts';
import { makeHome } from '../support/mcp.ts';
import {
  createNote,
  deleteNote,
  listNotes,
  NOTE_RECIPES,
  type NotesApp,
  renameNote,
  startNotesApp,
} from './notes-app.ts';
import { serviceOn } from './runtime.ts';
import { saveApproved } from './stored.ts';

const home = makeHome();
const store: Store = openStore(home.path);
let browser: TestBrowser;
let notes: NotesApp;
let running: ReturnType<typeof serviceOn>;

beforeAll(async () => {
  browser = await launchBrowser();
  running = serviceOn(browser.driver, store);
});
beforeEach(async () => {
  notes = await startNotesApp();
});
afterEach(() => notes.site.close());
afterAll(async () => {
  await running.tabs.close();
  await Promise.all([browser.close(), store.settled()]);
  home.remove();
});

async function validate(recipes: Recipe[], live = false, by: 'person' | 'agent' = 'person') {
  const stored = await saveApproved(store, notes.app, recipes);
  return running.service.validateApp({ ...stored, live }, agentCall({ by }));
}

const BEFORE = ['Water the ferns', 'Return the drill'];

test('rehearsal tries every tool on records that exist now, and sends no write', async () => {
  const report = await validate([...NOTE_RECIPES, { ...deleteNote, id: 'purge', name: 'purge', risk: 'dangerous' }]);
  expect(report.tools.map(({ tool, how, passed }) => `${tool} ${how} ${passed}`)).toEqual([
    'create_note rehearsed true',
    'list_notes live true',
    'get_note live true',
    'rename_note rehearsed true',
    'delete_note rehearsed true',
    'purge skipped false',
  ]);
  expect(report).toMatchObject({ passing: true, passRate: 1, unexplored: ['/archive'] });
  expect(notes.site.writes()).toEqual([]);
}, 180_000);

test('a live run creates, changes and deletes a record of its own, and touches no other', async () => {
  const report = await validate(NOTE_RECIPES, true);
  expect(report.scenario.map(({ how, passed }) => `${how} ${passed}`)).toEqual(Array(5).fill('live true'));
  expect([report.leftovers, report.warnings]).toEqual([[], []]);
  expect(notes.site.writes().map(({ path }) => path)).toEqual(['/notes', '/notes/3', '/notes/3/delete']);
  expect(notes.titles()).toEqual(BEFORE);
});

test('with no inverse tool, the record is listed as left behind', async () => {
  const { leftovers } = await validate([createNote, listNotes], true);
  expect(leftovers).toEqual([`"${notes.titles()[2]}", made by create_note, at ${notes.site.url('/notes/3')}.`]);
});

test('a deletion that the app accepts and ignores fails, and two of three is under the pass rate', async () => {
  notes.ignoresDeletes = true;
  const report = await validate([createNote, listNotes, deleteNote], true);
  expect(report).toMatchObject({ passing: false, leftovers: [expect.stringContaining('create_note')] });
  expect(report.tools[2]).toMatchObject({ passed: false, error: expect.stringContaining('still there') });
});

test('a live run only rehearses changes to records that were there before', async () => {
  const report = await validate([listNotes, renameNote, deleteNote], true);
  expect(report.tools.map(({ how }) => how)).toEqual(['live', 'rehearsed', 'rehearsed']);
  expect(notes.site.writes()).toEqual([]);
});

test('an agent cannot start a live run unasked, and an expired login is no verdict on the tools', async () => {
  await expect(validate([createNote], true, 'agent')).rejects.toMatchObject({ category: 'not_approved' });
  notes.needsLogin = true;
  await expect(validate([createNote, listNotes])).rejects.toMatchObject({ category: 'auth_required' });
  expect(notes.site.writes()).toEqual([]);
});

test('a tool with no record to work on is skipped, not failed', async () => {
  notes.notes = [];
  const { tools } = await validate([listNotes, renameNote, deleteNote]);
  expect(tools.map(({ how }) => how)).toEqual(['live', 'skipped', 'skipped']);
});

test('a write whose page may not be opened in a rehearsal is skipped, not failed', async () => {
  const { tools } = await validate([{ ...createNote, view: { url: '/notes/1/delete' } }]);
  expect(tools).toMatchObject([{ how: 'skipped', error: expect.stringContaining('Opening its page may change data') }]);
  expect(notes.site.requests.map(({ path }) => path)).not.toContain('/notes/1/delete');
});
