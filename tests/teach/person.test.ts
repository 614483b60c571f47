import type { Page } from 'puppeteer-core';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { describeRecipe } from '../../shared/recipe/wording.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { type ExtensionBrowser, launchExtension, until } from '../support/extension.ts';
import { press, shows } from '../support/panel.ts';
import { PATIENT } from '../support/patience.ts';
import { startRecording, startWatching, stopRecording, stopWatching } from '../support/teaching.ts';
import { serveTracker } from './tracker.ts';

let tracker: Awaited<ReturnType<typeof serveTracker>>;
let rote: ExtensionBrowser;
let page: Page;
let panel: Page;

beforeEach(async () => {
  tracker = await serveTracker();
  rote = await launchExtension();
  page = await rote.openPage(tracker.url('/issues'));
  panel = await rote.openSidePanel();
});
afterEach(async () => {
  await rote.close();
  await tracker.close();
});

const follow = (selector, tab = page) => Promise.all([tab.waitForNavigation(), tab.click(selector)]);
const search = (text) => Promise.all([page.waitForNavigation(), page.type('[name=q]', `${text}\n`)]);
const stored = () => openStore(rote.home).getApp('tracker');
const newest = async () => (await stored()).drafts.at(-1);
async function approveAll() {
  const approvals = (await stored()).drafts.map((draft) => ({ ...approvalOf(draft), policy: 'allow' }));
  await openStore(rote.home).approve('tracker', approvals);
  const mcp = await rote.connect();
  return (name, args) => mcp.call(`tracker__${name}`, args);
}
async function openByScript(selector) {
  const [opened] = await Promise.all([new Promise((resolve) => page.once('popup', resolve)), page.click(selector)]);
  return opened;
}

test('a recording keeps both of its writes, one of two searches, and a toggle as a state', {
  timeout: 150_000,
}, async () => {
  await startRecording(panel);
  await search('logo');
  await search('cart');
  await follow('tbody a');
  await page.focus('#label');
  await Promise.all([page.waitForNavigation(), page.keyboard.press('ArrowDown')]);
  await page.type('[name=comment]', 'Confirmed');
  await follow('form button');
  await panel.type('#recording-name', 'triage issue');
  await stopRecording(panel);
  expect(await newest()).toMatchObject({ ticked: true, recipe: { confidence: { proof: 'rehearsed' } } });
  expect((await newest()).recipe.description).toMatch(
    /^Triage an issue.*It saves 2 times, and checks each\. Returns the page's URL, and any message from the app\.$/,
  );
  expect(Object.keys((await newest()).recipe.parameters.properties)).toEqual(['query', 'title', 'label', 'comment']);

  await startRecording(panel);
  await page.click('#mark');
  await shows(panel, '"Bookmark"');
  await stopRecording(panel);
  const toggle = (await newest()).recipe;
  expect(tracker.changes()).toHaveLength(3);

  const call = await approveAll();
  expect(
    await call('triage_issue', { query: 'mail', title: 'Mail comes twice', label: 'idea', comment: 'Later' }),
  ).toMatchObject({ success: true });
  expect(await call(toggle.name, { id: '4' })).toMatchObject({ success: true });
  expect(await call(toggle.name, { id: '4' })).toMatchObject({ changed: false });
  expect(await call(toggle.name, { id: '1', bookmarked: false })).toMatchObject({ success: true });
  expect([tracker.issues[0], tracker.issues[3]]).toMatchObject([
    { isBookmarked: false },
    { label: 'idea', comments: ['Later'], isBookmarked: true },
  ]);
});

test('a window that the app opens is recorded, one on another site is named, and a tool is recorded again', {
  timeout: 150_000,
}, async () => {
  await page.evaluate(
    (url) =>
      document.body.insertAdjacentHTML('beforeend', `<button id=help onclick="window.open('${url}')">Help</button>`),
    tracker.crossOrigin,
  );
  await startRecording(panel);
  const help = await openByScript('#help');
  await shows(panel, `${new URL(tracker.crossOrigin).host} is not recorded`);
  await help.close();
  await page.bringToFront();
  const quick = await openByScript('main > button');
  await until('its clicks to be recorded', async () => {
    await quick.locator('[name=title]').click();
    await quick.keyboard.type('x');
    return (await shows(panel, 'Recording')).includes('"Title"');
  });
  await follow('form button', quick);
  await stopRecording(panel);
  const { recipe } = await newest();
  expect(describeRecipe({ ...recipe, direct: undefined }).slice(0, 3)).toEqual([
    'Open /issues/new',
    'Type {title} into the "Title" field',
    'Click the "Create issue" button',
  ]);
  await quick.close();
  await page.bringToFront();

  await approveAll();
  tracker.routes['/issues/new'] = tracker.routes['/issues/new']
    .replace('>Title <', '>Summary <')
    .replace('Create issue', 'Add issue');
  await page.goto(tracker.url('/issues/new'));
  await press(panel, `steps ${recipe.name}`);
  await press(panel, `Record again: ${recipe.name}`);
  await shows(panel, 'Do the task once');
  await page.type('[name=title]', 'Again');
  await follow('form button');
  await stopRecording(panel);
  expect((await stored()).drafts).toMatchObject([
    { change: 'changed', recipe: { name: recipe.name, parameters: { required: ['title'] } } },
  ]);
});

test('signing out is recorded, though the person signs in again before stopping', async () => {
  tracker.routes['/home'] = '<!doctype html><title>Tracker</title><a href=/logout>Log out</a>';
  tracker.routes['/logout'] = '<form action=/home><input type=password><button>Sign in</button></form>';
  await page.goto(tracker.url('/home'));
  await startRecording(panel);
  await follow('a');
  await page.type('input', 'secret');
  await follow('button');
  await stopRecording(panel);
  expect(describeRecipe((await newest()).recipe).slice(0, 2)).toEqual(['Open /home', 'Click the "Log out" link']);
});

test('watching ordinary work drafts a tool for each thing done, merges repeats, and keeps no secret', {
  timeout: 240_000,
}, async () => {
  await startWatching(panel);
  await page.waitForSelector('rote-banner');
  await search('logo');
  await follow('tbody a');
  await page.type('[name=comment]', 'Seen it too');
  await follow('form button');
  await shows(panel, 'comment_on_issue');
  await expectAccessible(panel);
  for (const [title, report] of [['Door sticks', 'When it rains'], ['Lamp hums']]) {
    await follow('nav a');
    await follow('a[href="/issues/new"]');
    await page.type('[name=title]', title);
    if (report) await page.type('[name=body]', report);
    await follow('form button');
  }
  const other = await rote.openPage(tracker.url('/wiki/kettle'));
  for (const slug of ['kettle', 'printer']) {
    await other.goto(tracker.url(`/wiki/${slug}`));
    await other.waitForSelector('rote-banner');
    await other.type('textarea', 'Checked. ');
    await follow('button', other);
  }
  await follow('a[href="/account"]', other);
  await other.type('[name=card_number]', '5500');
  await follow('button', other);
  await other.goto(`${tracker.crossOrigin}/wiki/window`);
  await until('the other site to be left alone', async () => !(await other.$('rote-banner')));
  const job = await stopWatching(panel, 200_000);

  expect(job.remark).toContain('card number');
  await expect.poll(() => page.$('rote-banner'), PATIENT).toBeNull();
  expect(tracker.changes()).toHaveLength(6);
  const { drafts } = await stored();
  expect(JSON.stringify(drafts)).not.toMatch(/5500|4111/);
  const writing = drafts.filter(({ recipe }) => recipe.risk !== 'safe').map(({ recipe }) => recipe.name);
  expect(writing).toEqual(['comment_on_issue', 'create_issue', expect.any(String)]);
  const call = await approveAll();
  expect(await call('search_issues', { query: 'mail' })).toMatchObject({ items: [{ title: 'Mail comes twice' }] });
  expect(await call('get_issue', { id: '3' })).toMatchObject({ item: { report: 'Seen by desk 3' } });
  await call('comment_on_issue', { title: 'Cart is slow', comment: 'Mine' });
  await call('create_issue', { title: 'Fan rattles', body: 'Loudly' });
  await call(writing[2], { name: 'window', text: 'Stuck' });
  expect([tracker.issues[0].comments, tracker.issues[6].body, tracker.pages.window]).toEqual([
    ['Mine'],
    'Loudly',
    'Stuck',
  ]);
});

test('watching drafts a filter that was pressed and a search behind its button', {
  timeout: 120_000,
}, async () => {
  const issues = ['Logo is blurry', 'Cart is empty', 'Mail is late', 'Menu is gone'].map((title, at) => ({
    title,
    state: at % 2 ? 'Open' : 'Closed',
  }));
  tracker.routes['/rows'] = ({ query }) =>
    issues.filter(({ title, state }) => `${title} ${state}`.toLowerCase().includes(query.get('q').toLowerCase()));
  tracker.routes['/board'] = `<!doctype html><title>Tracker</title><h1>Issues</h1>
    <button id=find onclick="q.hidden = false; q.focus()">Search</button><input id=q type=search aria-label=Search hidden oninput="draw(value)">
    <p class=states><button onclick="draw('')">All</button><button id=open onclick="draw('open')">Open</button><button onclick="draw('closed')">Closed</button></p>
    <table><thead><tr><th>Title<th>State<tbody id=rows></table><script>
    const draw = async (q) => rows.innerHTML = (await (await fetch('/rows?q=' + q)).json()).map((each) => '<tr><td>' + each.title + '<td>' + each.state).join('');
    draw('');</script>`;
  await page.goto(tracker.url('/board'));
  await startWatching(panel);
  await page.waitForSelector('rote-banner');
  await page.click('#open');
  await page.click('#find');
  await page.type('#q', 'cart\n');
  await stopWatching(panel);
  const names = (await stored()).drafts.map(({ recipe }) => recipe.name);
  expect(names.sort()).toEqual(['list_issues', 'search_issues']);
  const call = await approveAll();
  expect((await call('list_issues', { filter: 'Open' })).items).toEqual([issues[1], issues[3]]);
  expect((await call('search_issues', { query: 'mail' })).items).toEqual([issues[2]]);
});
