import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore, type Store } from '../../host/store/store.ts';
import { tracesPath } from '../../host/store/traces.ts';
import { learnApp } from '../../shared/lifecycle/learn.ts';
import { appAt } from '../../shared/recipe/app.ts';
import { editParameters } from '../../shared/recipe/parameters.ts';
import { type Home, makeHome } from '../support/mcp.ts';
import { PATIENT } from '../support/patience.ts';
import { click, doing, draftsFrom, fill, inRow, list, ORIGIN, view } from '../support/traces.ts';

const app = { ...appAt(`${ORIGIN}/`), name: 'notes' };
const LOG = { views: [], probes: [], operations: [], skipped: [], unexplored: [], seconds: 1 };
const rows = list([
  { title: 'Plant beans', due: 'May' },
  { title: 'Mend gate', due: 'June' },
]);
const pressing = (label) => doing('/', [inRow(rows, click(label, [`POST /api/notes/1/${label.toLowerCase()}`]))]);
const adding = (noun, path = '/api/notes') =>
  doing('/', [fill('Title', 'roteaaaaaa'), click(`Add ${noun}`, [`POST ${path}`, 'title=roteaaaaaa'])]);
/** The app as it is when it calls its records by this noun. */
const tracesOf = (noun = 'note') => [
  view('/', { heading: noun, lists: [rows] }),
  adding(noun),
  ...['Archive', 'Approve', 'Duplicate'].map(pressing),
];

let home: Home;
let store: Store;
beforeEach(() => {
  home = makeHome();
  store = openStore(home.path);
});
afterEach(() => home.remove());

const learn = (mode, traces = tracesOf(), more = {}) =>
  store.saveLearned(
    { app, drafts: draftsFrom(...traces), evidence: { traces }, log: LOG, screenshots: {}, ...more },
    { mode, profile: 'sandbox' },
  );
const named = (holders, name) => holders.find(({ recipe }) => recipe.name === name);
const namesOf = (holders) => holders.map(({ recipe }) => recipe.name).sort();
const approve = async (...names) => {
  const { drafts } = await store.getApp('notes');
  return store.approve(
    'notes',
    names.map((name) => approvalOf(named(drafts, name))),
  );
};

/** Learns the app, then edits, unticks and removes drafts as a person would. `expectDecided` checks each of these. */
async function decide() {
  const { drafts } = await learn('fresh');
  const creating = named(drafts, 'create_note');
  await store.saveDraft(
    app,
    { ticked: true, source: 'explored', recipe: editParameters(creating.recipe, { title: { rename: 'subject' } }) },
    'sandbox',
  );
  await store.editDraft('notes', 'create_note', { name: 'jot', description: 'Mine.', policy: 'ask' });
  await store.editDraft('notes', 'archive_note', { ticked: false });
  await store.removeDrafts('notes', ['duplicate_note']);
}

function expectDecided({ drafts, tools, removed }) {
  const all = [...drafts, ...tools];
  expect(named(all, 'jot')).toMatchObject({
    policy: 'ask',
    recipe: { description: 'Mine.', parameters: { required: ['subject'] }, outcome: [{ carries: ['subject'] }] },
  });
  expect(drafts.filter(({ recipe }) => recipe.name.startsWith('archive'))).toMatchObject([{ ticked: false }]);
  expect([namesOf(all).filter((name) => /^(duplicate|create)/.test(name)), removed]).toEqual([[], ['duplicate_note']]);
}

test.each(['fresh', 'extend'])(
  'decisions outlast learning in %s mode, before and after an approval, though the app has changed its words',
  async (mode) => {
    await decide();
    expectDecided(await learn(mode));
    await approve('jot', 'list_notes');
    const again = await learn(mode, tracesOf('memo'));
    expectDecided(again);
    expect(again.drafts.filter(({ recipe }) => recipe.name.startsWith('approve'))).toMatchObject([{ ticked: false }]);
    expect(namesOf([...again.drafts, ...again.tools]).filter((name) => name === 'list_memos')).toEqual([]);
  },
);

test('decisions outlast a round that was stopped before it had found their operations, and its approval', async () => {
  await decide();
  await approve('jot', 'list_notes');
  await learn('fresh', tracesOf().slice(0, 1));
  expect(namesOf((await approve('list_notes')).tools)).toEqual(['list_notes']);
  expectDecided(await learn('extend'));
});

test.each(['stopped', 'interrupted'])(
  'a separate app that was %s goes on apart, and each app keeps its own decisions',
  async (ending) => {
    await decide();
    await approve('jot', 'list_notes');
    const before = await store.getApp('notes');
    const found = (traces) => ({ app, drafts: draftsFrom(...traces), log: LOG, screenshots: {} });
    const run = (order, learn) =>
      learnApp(
        {
          library: store,
          learnerFor: async () => ({
            service: { learn, findRoutes: async () => ({ routes: [] }) },
            profile: 'sandbox',
            visible: false,
          }),
        },
        { url: app.url, app: 'notes', ...order },
        { signal: new AbortController().signal, progress: () => undefined },
      );
    const sofar = found(tracesOf().slice(0, 3));
    const checkpoint = { app, drafts: sofar.drafts, state: {} };
    const first = run({ mode: 'separate' }, async (_request, call) => {
      call.progress({ data: { checkpoint } });
      await expect.poll(() => store.findCheckpoint(app.url), PATIENT).toBeDefined();
      if (ending === 'interrupted') throw new Error('The browser closed.');
      return { ...sofar, unfinished: { reason: 'Stopped.', checkpoint } };
    });
    if (ending === 'interrupted') await expect(first).rejects.toThrow('closed');
    else await store.editDraft((await first).stored.app.name, 'create_note', { name: 'scribble' });

    const { stored } = await run({ resume: true }, async () => found(tracesOf()));
    expect(stored.app.name).not.toBe('notes');
    expect(namesOf(stored.drafts)).toEqual(
      expect.arrayContaining([ending === 'stopped' ? 'scribble' : 'create_note', 'duplicate_note']),
    );
    expect((await store.listApps()).apps).toHaveLength(2);
    expect(await store.getApp('notes')).toEqual(before);
  },
);

test('another operation that earns the name of a tool is offered beside it, and inherits nothing', async () => {
  await learn('fresh');
  await approve('create_note');
  await store.setPolicy('notes', 'create_note', 'off');
  const [start, ...rest] = tracesOf();
  const { drafts, tools } = await learn('extend', [start, adding('note', '/api/team/notes'), ...rest.slice(1)]);
  expect(named(tools, 'create_note').recipe.outcome).toMatchObject([{ path: '/api/notes' }]);
  expect(named(drafts, 'create_note_2')).toMatchObject({
    change: 'added',
    policy: 'allow',
    recipe: { outcome: [{ path: '/api/team/notes' }] },
  });
});

test("a repair's successor replaces its tool, though it sends another request", async () => {
  await learn('fresh');
  await approve('create_note');
  const successor = named(draftsFrom(tracesOf()[0], adding('note', '/v2/notes')), 'create_note');
  expect((await learn('repair', tracesOf(), { drafts: [successor] })).drafts[0]).toMatchObject({
    change: 'changed',
    recipe: { name: 'create_note' },
  });
});

test('a removed tool comes back unticked, and a removed draft only when that is asked for', async () => {
  await decide();
  await approve('jot', 'list_notes');
  await store.removeTool('notes', 'jot');
  await store.forgetRemovals('notes');
  const { drafts } = await learn('extend');
  expect([named(drafts, 'jot'), named(drafts, 'duplicate_note')]).toMatchObject([
    { ticked: false, policy: 'ask' },
    { ticked: true },
  ]);
});

test('a tick and an Allow lapse when the operation turns out to be dangerous', async () => {
  await learn('fresh');
  await store.editDraft('notes', 'archive_note', { ticked: true, policy: 'allow' });
  const traces = tracesOf();
  traces[2].steps[0].danger = 'it publishes';
  expect(named((await learn('fresh', traces)).drafts, 'archive_note')).toMatchObject({ ticked: false, policy: 'ask' });
});

test('damaged decisions are named and left as they are, and a tool can still be turned off', async () => {
  await decide();
  await approve('jot');
  const path = join(home.path, 'MCPs/notes/decisions.json');
  writeFileSync(path, '{"decisions": [');
  await expect(learn('fresh')).rejects.toThrow(/decisions.json is not valid JSON/);
  expect(await store.setPolicy('notes', 'jot', 'off')).toMatchObject({
    tools: [{ policy: 'off' }],
    notices: [expect.stringContaining('decisions.json')],
  });
  expect(readFileSync(path, 'utf8')).toBe('{"decisions": [');
});

test('traces are private, keep what was taught, and go with the app', async () => {
  const sources = () =>
    JSON.parse(readFileSync(tracesPath(home.path, 'notes'), 'utf8')).traces.map(({ source }) => source);
  const { drafts } = await learn('fresh');
  await store.saveDraft(app, { recipe: drafts[0].recipe, ticked: true, source: 'taught' }, 'sandbox', [
    { ...adding('note'), source: 'taught' },
  ]);
  await learn('fresh', tracesOf().slice(0, 1), {
    unfinished: { reason: '', checkpoint: { app, drafts: [], state: {} } },
  });
  expect(sources()).toEqual(['explored', 'taught']);
  if (process.platform !== 'win32') expect(statSync(tracesPath(home.path, 'notes')).mode & 0o777).toBe(0o600);
  await store.removeApp('notes');
  expect([existsSync(tracesPath(home.path, 'notes')), await store.findCheckpoint(app.url)]).toEqual([false, undefined]);
});
