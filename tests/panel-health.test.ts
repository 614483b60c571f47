import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isActive } from '../extension/background/panel/api.ts';
import { approvalOf } from '../host/lifecycle/approve.ts';
import { openStore, type Store } from '../host/store/store.ts';
import { expectAccessible } from './support/accessibility.ts';
import { control, creating, draft } from './support/drafts.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import { type McpClient, runRote } from './support/mcp.ts';
import { approve, jobWhen, press, shows } from './support/panel.ts';
import { PATIENT } from './support/patience.ts';
import { type Site, serveSite } from './support/site.ts';
import { ScriptedAgent } from './support/teaching.ts';

let site: Site;
let rote: ExtensionBrowser;
let store: Store;
let panel: Page;
let mcp: McpClient;
const books: Record<string, string>[] = [{ title: 'Emma' }, { title: 'Ulysses' }];
/** What the app's form has gained, what its server demands, and whether it is down. */
const app = { field: '', demands: '', isDown: false };

const list = { rows: 'tbody tr', key: 'title', fields: [{ name: 'title', selector: 'td' }] };
const lending = draft('lend_book', {
  ...creating.recipe,
  id: 'lend_book',
  name: 'lend_book',
  description: 'Lend a book.',
  intent: { effect: 'act', entity: 'book' },
  parameters: {
    type: 'object',
    properties: { title: { type: 'string' }, word: { type: 'string', format: 'password' } },
    required: ['title'],
  },
  view: { url: '/books' },
  steps: [
    { do: 'click', target: { ...control('button', 'Lend'), row: { list, key: { param: 'title' } } }, commits: true },
  ],
  outcome: [{ check: 'request', method: 'POST', path: '/lend' }],
});

let calls = 0;
function call(name, args) {
  calls += 1;
  return mcp.call(`shelf__${name}`, args);
}
const entries = async (query = {}) => (await store.activity(query)).entries;
/** The tools that are marked as failing. It waits for the log, which is written after the marks. */
async function failing() {
  await until('the log', async () => (await entries()).length === calls);
  return (await store.getApp('shelf')).tools.filter(({ trouble }) => trouble).map(({ recipe }) => recipe.name);
}
async function job(label) {
  const { jobs: [earlier] = [] } = await panel.evaluate(() => chrome.storage.session.get('jobs'));
  await press(panel, label);
  return jobWhen(panel, ({ id, ...rest }) => id !== earlier?.id && !isActive(rest));
}

beforeAll(async () => {
  const back = (response) => response.writeHead(303, { location: '/books' }).end();
  site = await serveSite({
    'GET /books': () =>
      `<title>Shelf</title><table><tbody>${books.map(({ title }) => `<tr><td>${title}<td>${title === 'Ulysses' ? 'Out' : '<form method=post action=/lend><button>Lend</button></form>'}`).join('')}</table>`,
    '/books/new': () =>
      `<title>Shelf</title><form method=post action=/books><label>Title <input name=title></label>${app.field}<button>Add book</button></form>`,
    'POST /books'({ body }, response) {
      const sent = Object.fromEntries(new URLSearchParams(body));
      if (app.isDown) return response.writeHead(500).end('Oops');
      if (app.demands && !sent[app.demands]) return response.writeHead(422).end(`${app.demands} is required`);
      books.push(sent);
      return back(response);
    },
    '/lend': (_request, response) => back(response),
    '/desk': `<title>Desk</title><label>Note <input></label><label>Code <input type=password autocomplete=new-password></label><script>
      navigator.modelContext.registerTool({ name: 'ring', description: 'Ring the bell', execute: () => 'rung' })</script>`,
  });
  rote = await launchExtension();
  store = openStore(rote.home);
  const shelf = { name: 'shelf', displayName: 'Shelf', url: site.url('/books'), basePath: '/', frameOrigins: [] };
  for (const each of [creating, lending]) await store.saveDraft(shelf, each, rote.profile);
  await store.approve(
    'shelf',
    (await store.getApp('shelf')).drafts.map((each) => ({ ...approvalOf(each), policy: 'allow' })),
  );
  await store.allowOrigin(site.origin);
  await rote.openPage(site.url('/desk'));
  panel = await rote.openSidePanel();
  mcp = await rote.connect({ env: { ROTE_STEP_MS: '3000' } });
  await press(panel, 'Shelf', '.opens');
});
afterAll(() => Promise.all([rote.close(), site.close()]));

test('a title that does not exist, or a record that lacks the control, leaves the tool healthy', async () => {
  for (const [title, reason] of [
    ['Walden', 'not_found'],
    ['Ulysses', 'not_offered'],
  ]) {
    const result = await call('lend_book', { title });
    expect([result.reason, await failing()]).toEqual([reason, []]);
  }
});

test.each([
  ['its markup', 'isbn', '<label>ISBN <input name=isbn required></label>', {}],
  [
    'only its server',
    'shelf',
    '<label>Shelf <select name=shelf><option><option>Attic</select></label>',
    { isbn: '42' },
  ],
])('a field that %s has come to require marks the tool, and repair offers it', async (_by, name, field, known) => {
  Object.assign(app, { field: app.field + field, demands: name });
  const result = await call('create_book', { title: 'Walden', ...known });
  expect([result.unfilled.length, await failing()]).toEqual([1, ['create_book']]);
  expect(await shows(panel, `The form now needs ${name}`)).toMatch(/Repair\s+Record again\s+Steps\s+Try\s+Edit/);
  await expectAccessible(panel, 'failing');
  await job('Validate');
  expect(await failing()).toEqual(['create_book']);

  await job('Repair create_book');
  await shows(panel, `${name}: `);
  await expectAccessible(panel, 'repaired');
  await approve(panel);
  const value = name === 'shelf' ? 'Attic' : '7';
  await call('create_book', { title: name, ...known, [name]: value });
  expect(await failing()).toEqual([]);
  expect(books.at(-1)).toMatchObject({ title: name, [name]: value });
});

test('validation keeps a mark that it cannot test, and clears one whose cause is gone', async () => {
  const args = { title: 'Middlemarch', isbn: '9', shelf: 'Attic' };
  app.isDown = true;
  await call('create_book', args);
  expect(await failing()).toEqual(['create_book']);
  await shows(panel, 'status 500');
  await job('Validate');
  expect(await failing()).toEqual(['create_book']);
  app.isDown = false;
  await call('create_book', { ...args, repeat: true });
  expect(await failing()).toEqual([]);

  const form = site.routes['/books/new'];
  site.routes['/books/new'] = (_request, response) => response.writeHead(404).end('Gone');
  await call('create_book', args);
  expect(await failing()).toEqual(['create_book']);
  site.routes['/books/new'] = form;
  await shows(panel, 'status 404');
  await job('Validate');
  expect(await failing()).toEqual([]);
});

test('an edit of an approved tool is a draft until it is approved', async () => {
  await press(panel, 'Edit create_book');
  await panel.locator('input[name=view]').fill(site.url('/books/add'));
  await press(panel, 'Save');
  await shows(panel, 'Changes create_book');
  const { tools, drafts } = await store.getApp('shelf');
  expect([tools[0], ...drafts].map(({ recipe }) => recipe.view.url)).toEqual(['/books/new', '/books/add']);
});

test('every kind of call is logged with its client, and no secret is', async () => {
  await store.clearActivity();
  await call('lend_book', { title: 'Emma', word: 'hunter-one' });
  await call('lend_book', { title: 'Emma', wort: 'hunter-two' });
  await mcp.call('run_tools', {
    calls: [{ tool: 'shelf__lend_book', args: { title: 'isbn' } }, { tool: 'shelf__burn_book' }],
  });
  await mcp.call('call_tool', { url: site.url('/desk'), tool_args: '{"api_key": "hunter-three"}', tool_name: 'ring' });
  const agent = new ScriptedAgent(mcp);
  await agent.look({ url: site.url('/desk') });
  await agent.act(
    { do: 'fill', on: 'field Note', value: 'Hello', param: 'note' },
    { do: 'fill', on: 'field Code', value: 'hunter-four', param: 'code' },
  );
  await mcp.call('page_act', { steps: [{ do: 'fill', ref: 9999, value: 'hunter-five' }] });
  await store.setPolicy('shelf', 'lend_book', 'off');
  await call('lend_book', { title: 'Emma', word: 'hunter-six' });

  await until('the log', async () => (await entries()).length === 10);
  const { entries: logged } = JSON.parse((await runRote(['log', 'shelf', '--json'], { home: rote.home })).stdout);
  expect(logged.map(({ tool, success, category }) => `${tool} ${success || category}`).sort()).toEqual([
    'burn_book invalid_input',
    'lend_book invalid_input',
    'lend_book not_approved',
    'lend_book true',
    'lend_book true',
    expect.stringMatching(/^page_act (?!true)/),
    'page_act true',
    'page_snapshot true',
    'ring true',
    'run_tools invalid_input',
  ]);
  expect(logged.at(-1)).toMatchObject({
    client: 'test',
    args: { title: 'Emma', word: '(hidden)' },
    written: [`POST ${site.url('/lend')} 200`],
    url: site.url('/books'),
    result: { via: 'page' },
  });
  const file = readFileSync(join(rote.home, 'calls.jsonl'), 'utf8');
  expect([file.includes('hunter'), file.includes('"value":"Hello"')]).toEqual([false, true]);
  expect((await runRote(['log', '--only', 'changes'], { home: rote.home })).stdout).toMatch(
    /lend_book {2}worked \(by test, via page, \d+ ms\)\n {2}given \{"title":"isbn"\}\n {2}wrote POST/,
  );
});

test('the panel shows a call whole, and filters, pages, exports and clears the log', async () => {
  await press(panel, 'Activity');
  await shows(panel, '10 calls');
  await expectAccessible(panel, 'activity');
  await panel.select('[aria-label=Show]', 'changes');
  await panel.type('[type=search]', 'EMMA');
  await shows(panel, '1 call');
  await panel.locator('[role=tabpanel] summary').click();
  expect(await shows(panel, 'Open the record')).toMatch(/Through the page[\s\S]+word\s+\(hidden\)[\s\S]+POST \/lend/);
  await expectAccessible(panel, 'call');
  const folder = join(rote.home, 'exports');
  await (await rote.browser.target().createCDPSession()).send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath: folder,
  });
  await press(panel, 'Export');
  const saved = () => JSON.parse(readFileSync(join(folder, 'rote-shelf-activity.json'), 'utf8'));
  await expect.poll(saved, PATIENT).toMatchObject({ total: 1, entries: [{ args: { title: 'Emma' } }] });
  expect(readdirSync(folder)).toHaveLength(1);

  const old = (index) => ({
    app: 'shelf',
    tool: `old_${index}`,
    at: new Date(index * 1000).toISOString(),
    milliseconds: 1,
    success: true,
  });
  for (let index = 0; index < 20; index += 1) await store.logActivity(old(index));
  await store.logActivity({ ...old(0), app: 'other' });
  await press(panel, 'Tools');
  await press(panel, 'Activity');
  expect(await shows(panel, '1–25 of 30')).not.toContain('old_0');
  await press(panel, 'Older');
  await shows(panel, 'old_0');
  await press(panel, 'Clear all');
  await press(panel, 'Really clear');
  await shows(panel, 'No calls yet');
  expect(await entries()).toMatchObject([{ app: 'other' }]);
});
