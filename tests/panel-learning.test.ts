import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { isActive } from '../extension/background/panel/api.ts';
import { openStore, type Store } from '../host/store/store.ts';
import { expectAccessible } from './support/accessibility.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import { approve, jobWhen, press, pressInPopup, shows } from './support/panel.ts';
import { type Site, serveSite } from './support/site.ts';

const LEARNING_MS = 150_000;
vi.setConfig({ testTimeout: LEARNING_MS });

const LOGIN = `<title>Sign in</title><form method="post" action="/login">
  <label>User <input name="user"></label><label>Password <input type="password" name="password"></label><button>Sign in</button></form>`;
const NOTES = `<title>Notes</title><nav><a href="/archive">Archive</a></nav><main><h1>Notes</h1>
  <form method="post" action="/notes"><label>Title <input name="title" required></label><button>Add note</button></form>
  <ul><li>Plant the beans</li><li>Mend the gate</li><li>Order seeds</li></ul>
  <form method="post" action="/publish"><button>Publish</button></form></main>`;

let site: Site;
let rote: ExtensionBrowser;
let store: Store;
let page: Page;
let panel: Page;
let isSignedIn = false;

const stored = () => store.findApp(site.url());
const nextEnd = (earlier) => jobWhen(panel, (job) => job.id !== earlier?.id && !isActive(job), LEARNING_MS);
const latestJob = () => jobWhen(panel, () => true);

beforeAll(async () => {
  site = await serveSite({
    '/': (_request, response) => (isSignedIn ? NOTES : response.writeHead(302, { location: '/login' }).end()),
    'GET /login': LOGIN,
    'POST /login': (_request, response) => {
      isSignedIn = true;
      response.writeHead(303, { location: '/' }).end();
    },
    // It never answers, which keeps learning going until a test ends it.
    '/archive': () => undefined,
  });
  rote = await launchExtension();
  store = openStore(rote.home);
  page = await rote.openPage(site.url());
});
afterAll(async () => {
  await rote.close();
  await site.close();
});

test('learning pauses at a sign-in page, says so if that is closed, and then shows drafts as they come', async () => {
  panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  await shows(panel, 'Sign in to the app');
  await page.close();
  await shows(panel, 'The sign-in tab was closed');
  await expectAccessible(panel, 'sign-in-closed');
  page = await rote.openPage(site.url());
  await press(panel, 'Learn this app');
  await shows(panel, 'Sign in to the app');
  await expectAccessible(panel, 'sign-in');
  await page.click('button');
  await shows(panel, 'so far');
  await panel.locator('.arriving [aria-expanded]').click();
  expect(
    await panel
      .locator('.arriving .steps')
      .map((list) => list.textContent)
      .wait(),
  ).toContain('Open');
  await expectAccessible(panel, 'learning');
});

test('after the worker is killed, learning goes on from where it was, and Stop keeps its drafts', async () => {
  await until('a checkpoint', async () => (await store.findCheckpoint(site.url()))?.drafts.length);
  await rote.killWorker();
  await shows(panel, 'The browser interrupted Rote');
  const interrupted = await latestJob();
  await press(panel, 'Go on from where it stopped');
  await shows(panel, 'so far');
  await press(panel, 'Stop');
  await nextEnd(interrupted);
  expect(await shows(panel, 'then approve')).toContain('You stopped it.');
  expect((await stored()).drafts.length).toBeGreaterThan(0);
});

test('a dangerous control is listed, and rehearsed only once it is allowed', async () => {
  site.routes['/archive'] = '<title>Archive</title><h1>Archive</h1>';
  const stopped = await latestJob();
  await press(panel, 'Go on from where it stopped');
  const finished = await nextEnd(stopped);
  const proof = async () =>
    (await stored()).drafts.find(({ recipe }) => recipe.name.includes('publish'))?.recipe.confidence.proof;
  expect(await proof()).not.toBe('rehearsed');

  await panel.locator('summary::-p-text(skipped as dangerous)').click();
  await expectAccessible(panel);
  await press(panel, 'Allow Publish');
  await nextEnd(finished);
  expect(await proof()).toBe('rehearsed');
});

test('learning again from another page keeps the drafts that wait', async () => {
  const [before, stopped] = [(await stored()).drafts.map(({ recipe }) => recipe.name), await latestJob()];
  site.routes['/tags'] =
    '<title>Notes</title><main><h1>Tags</h1><ul><li>Garden work<li>House work<li>Town trips</ul><a href=#top>Top</a></main>';
  await page.goto(site.url('/tags'));
  await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  await nextEnd(stopped);
  expect((await stored()).drafts.map(({ recipe }) => recipe.name)).toEqual(
    expect.arrayContaining([...before, 'list_tags']),
  );
  await page.goto(site.url());
});

test('learning afresh shows what would change, and keeps the tools until that is approved', async () => {
  const validated = await approve(panel, LEARNING_MS);
  site.routes['/'] = NOTES.replace(/<form.*Add note.*/, '');
  const popup = await rote.openPopup();
  await popup.locator('input[value=fresh]').click();
  await pressInPopup(rote, popup, 'Learn this app');
  await nextEnd(validated);
  expect(await shows(panel, 'What would change')).toMatch(/Removes .*create_note/);
  await expectAccessible(panel, 'fresh');
  expect((await stored()).tools.map(({ recipe }) => recipe.name)).toContain('create_note');
  expect(site.writes().map(({ path }) => path)).toEqual(['/login']);
});

test('drafts that learning would replace are asked about, and a round can be discarded', async () => {
  const popup = await rote.openPopup();
  await popup.locator('input[value=fresh]').click();
  await press(popup, 'Learn this app');
  await shows(popup, 'that you have not approved');
  await expectAccessible(popup, 'replace');
  await press(popup, 'Keep them');
  await popup.close();
  const { tools, drafts } = await stored();
  expect([isActive(await latestJob()), drafts.length > 0]).toEqual([false, true]);
  await press(panel, 'Discard all');
  await press(panel, 'Really discard');
  await until('no drafts', async () => (await stored()).drafts.length === 0);
  expect(await stored()).toMatchObject({ tools, removed: [] });
});

test('a separate app that was stopped goes on as that app', async () => {
  site.routes['/archive'] = () => undefined;
  const popup = await rote.openPopup();
  await popup.locator('input[value=separate]').click();
  await pressInPopup(rote, popup, 'Learn this app');
  await shows(panel, 'so far');
  await press(panel, 'Stop');
  const stopped = await nextEnd();
  site.routes['/archive'] =
    '<title>Notes</title><main><h1>Boxes</h1><ul><li>Old letters<li>Old maps<li>Old bills</ul><a href=#top>Top</a></main>';
  await press(panel, 'Go on from where it stopped');
  const ended = await nextEnd(stopped);
  const { apps } = await store.listApps();
  expect(apps.map(({ app, drafts }) => [app.name, drafts.length > 1])).toEqual([
    ['notes', false],
    [stopped.app, true],
  ]);
  expect([ended.app, apps[0].drafts]).toEqual([stopped.app, []]);
});
