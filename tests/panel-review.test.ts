import type { KeyInput, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openStore, type Store } from '../host/store/store.ts';
import { type Demo, startDemo } from '../scripts/demo/server.ts';
import { expectAccessible } from './support/accessibility.ts';
import { control, creating, manyDrafts } from './support/drafts.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import { approve, jobWhen, press, shows } from './support/panel.ts';

let demo: Demo;
let rote: ExtensionBrowser;
let store: Store;
let panel: Page;

const app = () => ({ name: 'library', displayName: 'Library', url: demo.url, basePath: '/', frameOrigins: [] });
const stored = () => store.getApp('library');
const ticked = async () => (await stored()).drafts.filter((draft) => draft.ticked).map(({ recipe }) => recipe.name);

beforeAll(async () => {
  [demo, rote] = await Promise.all([startDemo(), launchExtension()]);
  store = openStore(rote.home);
  const types = ['loan', 'book'].map((name) => ({ name, fields: {}, views: [], gaps: [] }));
  const log = { views: [], probes: [], operations: [], skipped: [], unexplored: [], seconds: 1, types };
  await store.saveLearned(
    { app: app(), drafts: manyDrafts(36), log, screenshots: {} },
    { mode: 'fresh', profile: rote.profile },
  );
  await rote.openPage(demo.url);
  panel = await rote.openSidePanel();
});
afterAll(() => Promise.all([rote.close(), demo.close()]));

test('drafts are grouped, main types first, and each says what it does and how it was proven', async () => {
  const text = await shows(panel, 'Approve 36 tools');
  const titles = await panel.$$eval('.group h3 strong', (each) => each.map((title) => title.textContent));
  expect([titles.slice(0, 2), titles.length]).toEqual([['loans', 'books'], 9]);
  expect(text).toMatch(/list_loans\s+reads[\s\S]+?Ran for real[\s\S]+?create_loan\s+changes[\s\S]+?Rehearsed/);
  expect(text).toMatch(/delete_loan\s+deletes[\s\S]+?Not proven/);
  await expectAccessible(panel, 'review');
});

test('a group is unticked at once, and arrows move among ticks and groups', async () => {
  await panel.focus('.group .tick');
  for (const key of ['ArrowRight', 'Space', 'ArrowDown', 'Space'] as const) await panel.keyboard.press(key);
  await until('the ticks', async () => (await ticked()).length === 33);
  expect((await ticked()).filter((name) => name.includes('book'))).toEqual(['list_books']);
});

test('three of 36 drafts are picked and approved in under 25 keys', async () => {
  await panel.focus('h2');
  const keys = ['/', 'ArrowDown', 'Space', '/', ...'lish', 'Enter', ...'lime', 'Enter', ...'getta', 'Enter'];
  for (const key of keys) await panel.keyboard.press(key as KeyInput, { delay: 20 });
  await shows(panel, 'Approve 3 tools');
  await expectAccessible(panel, 'filtered');
  await panel.keyboard.down('Control');
  await panel.keyboard.press('Enter');
  await panel.keyboard.up('Control');
  await jobWhen(panel, (job) => job.status === 'done');
  expect((await stored()).tools.map(({ recipe }) => recipe.name).sort()).toEqual([
    'get_tag',
    'list_members',
    'list_shelves',
  ]);
});

test('an edit that was not saved counts in the approval, and one that is wrong stops it', async () => {
  await store.discardDrafts('library');
  // The tab goes with the last draft, and must not go in the middle of the click on it.
  await panel.waitForSelector('::-p-xpath(//button[starts-with(., "Drafts")])', { hidden: true });
  await store.saveDraft(app(), creating, rote.profile);
  await press(panel, 'Drafts');
  await press(panel, 'Edit create_book');
  await panel.locator('input[name=name]').fill('get_tag');
  await press(panel, 'Approve');
  await shows(panel, 'already named get_tag');
  await panel.locator('input[name=name]').fill('shelve_book');
  await panel.locator('input[name="parameter title"]').fill('Book title');
  await press(panel, 'Steps create_book');
  await approve(panel);
  expect((await stored()).tools.at(-1).recipe).toMatchObject({
    name: 'shelve_book',
    parameters: { required: ['book_title'] },
  });
});

test('a changed tool shows its parameters, steps and risk as they were and as they would be', async () => {
  const { recipe } = creating;
  const author = { do: 'fill', target: control('textbox', 'Author'), value: { param: 'author' } };
  const parameters = {
    type: 'object',
    properties: { title: { type: 'string' }, author: { type: 'string' } },
    required: ['title'],
  };
  const changed = { ...recipe, risk: 'dangerous', parameters, steps: [author, ...recipe.steps] };
  await store.saveDraft(app(), { ...creating, recipe: changed }, rote.profile);
  await press(panel, 'Drafts');
  await shows(panel, 'Changes create_book');
  const lines = (tag) => panel.$$eval(tag, (each) => each.map((line) => line.textContent));
  expect(await lines('ins')).toEqual(
    expect.arrayContaining(['dangerous', 'author: string, optional', 'Type {author} into the "Author" textbox']),
  );
  expect(await lines('del')).toEqual(expect.arrayContaining(['changes data', 'book_title: string, required']));
  await expectAccessible(panel, 'changed');
});
