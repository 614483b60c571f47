import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { openStore } from '../../host/store/store.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { type ExtensionBrowser, launchExtension } from '../support/extension.ts';
import type { McpClient } from '../support/mcp.ts';
import { press, shows } from '../support/panel.ts';
import { PATIENT } from '../support/patience.ts';
import { ScriptedAgent } from '../support/teaching.ts';
import { serveTracker } from './tracker.ts';

let tracker: Awaited<ReturnType<typeof serveTracker>>;
let rote: ExtensionBrowser;
let mcp: McpClient;
let agent: ScriptedAgent;
let agrees = true;
const asked: string[] = [];

beforeAll(async () => {
  tracker = await serveTracker();
  rote = await launchExtension();
  const elicit = ({ message }) => {
    asked.push(message);
    return agrees ? { action: 'accept', content: { _yes: true } } : delay(1100, { action: 'decline' });
  };
  mcp = await rote.connect({ elicit, env: { ROTE_DOWNLOADS: join(rote.home, 'my files') } });
  agent = new ScriptedAgent(mcp);
});
beforeEach(() => {
  agrees = true;
  asked.length = 0;
  tracker.requests.length = 0;
});
afterAll(async () => {
  await rote.close();
  await tracker.close();
});

const begin = (path, task) => agent.look({ url: tracker.url(path), task });
const act = (steps, more = {}) => mcp.call('page_act', { steps: agent.withRefs(steps), ...more });
const propose = (name) => agent.succeed('propose_tool', { name });
async function approveAndCall(name, args) {
  const store = openStore(rote.home);
  const { drafts } = await store.getApp('tracker');
  if (drafts.length > 0)
    await store.approve(
      'tracker',
      drafts.map((draft) => ({ ...approvalOf(draft), policy: 'allow' })),
    );
  await store.allowOrigin(tracker.origin);
  return mcp.call(`tracker__${name}`, args);
}

test('a task that the person declines opens nothing', async () => {
  agrees = false;
  expect(await mcp.call('page_snapshot', { url: tracker.url('/issues'), task: 'Look around' })).toMatchObject({
    category: 'not_approved',
  });
  expect(tracker.requests).toEqual([]);
});

test('one yes does a task for real on a new site, and a name makes it a tool with a direct route', async () => {
  await begin('/issues', 'Report that the door sticks');
  await agent.act({ do: 'click', on: 'link New issue' });
  const done = await agent.act(
    { do: 'fill', on: 'field Title', value: 'Door sticks' },
    { do: 'select', on: 'dropdown Priority', value: 'High', fixed: true },
    { do: 'fill', on: 'field Report', value: 'When it rains' },
    { do: 'click', on: 'button Create issue' },
  );
  expect(done).toMatchObject({ sent: ['POST /issues'], offer: expect.stringContaining('take title, body') });
  expect(done.rehearsed).toBeUndefined();
  expect((await propose('report_issue')).description).toBe(
    "Report an issue. Returns the page's URL, and any id or message from the app.",
  );
  expect(asked).toEqual([expect.stringMatching(/for real.*the door sticks/s)]);
  expect(tracker.changes()).toHaveLength(1);
  expect(await openStore(rote.home).allowedOrigins()).toEqual([]);
  expect(await act([{ do: 'click', on: 'button Bookmark' }])).toMatchObject({ category: 'not_approved' });

  expect(await approveAndCall('report_issue', { title: 'Lamp hums', body: 'At night' })).toMatchObject({
    success: true,
    via: 'direct',
  });
  expect(tracker.issues.slice(4)).toMatchObject([
    { title: 'Door sticks' },
    { title: 'Lamp hums', body: 'At night', priority: 'High' },
  ]);
});

test('a task of two writes keeps and checks each, and finds its record by name', async () => {
  await begin('/issues', 'Label the slow cart as a bug, and say so');
  await agent.act({ do: 'click', on: 'link Cart is slow' });
  await agent.act({ do: 'select', on: 'dropdown Label', value: 'bug' }, { do: 'wait_for' });
  await agent.look({});
  await agent.act({ do: 'fill', on: 'field Comment', value: 'Confirmed' }, { do: 'click', on: 'button Comment' });
  const { steps, parameters, validation } = await propose('triage_issue');
  expect(steps.slice(-2)).toEqual([
    'Check that the app accepts POST /issues/*/label',
    'Check that the app accepts POST /issues/*/comments',
  ]);
  expect([parameters.required.toSorted(), validation.proof]).toEqual([['comment', 'label', 'title'], 'rehearsed']);
  expect(tracker.changes()).toHaveLength(2);
  expect(
    await approveAndCall('triage_issue', { title: 'Mail comes twice', label: 'idea', comment: 'Later' }),
  ).toMatchObject({ success: true });
  expect(tracker.issues[3]).toMatchObject({ label: 'idea', comments: ['Later'] });
});

test('steps that need the real answer to a write follow the new record, and not the one that was taught on', async () => {
  await begin('/issues/new', 'Report an issue and comment on it');
  await agent.act({ do: 'fill', on: 'field Title', value: 'Tap drips' }, { do: 'click', on: 'button Create issue' });
  await agent.act({ do: 'open', value: `/issues/${tracker.issues.length}` });
  await agent.act({ do: 'fill', on: 'field Comment', value: 'Still' }, { do: 'click', on: 'button Comment' });
  expect((await propose('report_and_comment')).tied_to).toBeUndefined();
  expect(await approveAndCall('report_and_comment', { title: 'Fan rattles', comment: 'Loudly' })).toMatchObject({
    success: true,
  });
  expect(tracker.issues.slice(-2)).toMatchObject([
    { comments: ['Still'] },
    { title: 'Fan rattles', comments: ['Loudly'] },
  ]);
});

test('the person ends a task from the panel, and a dangerous step asks by itself', async () => {
  const panel = await rote.openSidePanel();
  await agent.look({
    url: tracker.page('<form method=post action=/issues><button>Publish</button></form>'),
    task: 'Tidy <b>up</b>',
  });
  await shows(panel, 'Tidy <b>up</b>');
  await expectAccessible(panel);
  agrees = false;
  expect(await act([{ do: 'click', on: 'button Publish' }])).toMatchObject({ category: 'not_approved' });
  expect(asked.at(-1)).toContain('"Publish"');
  await press(panel, 'End task');
  await expect
    .poll(async () => (await act([{ do: 'wait_for' }])).error, PATIENT)
    .toBe('The task has ended: the person ended it.');
  expect(tracker.changes()).toEqual([]);
});

test('a rehearsed act says that nothing was stored, and a draft says when it is tied to its record', async () => {
  const edit = async () =>
    agent.act({ do: 'fill', on: 'field Text', value: 'New', param: 'text' }, { do: 'click', on: 'button Save' });
  await agent.look({ url: tracker.url('/wiki/kettle') });
  expect((await edit()).rehearsed).toBe('Nothing was stored, whatever the page shows.');
  expect(await propose('edit_kettle')).toMatchObject({
    tied_to: ['the page "Kettle"'],
    description: expect.stringContaining('It always acts on the page "Kettle".'),
  });

  await agent.look({ url: tracker.url('/wiki/printer') });
  await agent.act({ do: 'read', on: 'field Text' });
  await agent.succeed('propose_tool', { name: 'get_page', view: '/wiki/{name}' });
  await agent.look({ url: tracker.url('/wiki/kettle') });
  await edit();
  const general = await propose('edit_page');
  expect([general.tied_to, general.steps[0], general.validation.tried.name]).toEqual([
    undefined,
    'Open /wiki/{name}',
    'printer',
  ]);
  expect(await approveAndCall('edit_page', { name: 'window', text: 'Stuck' })).toMatchObject({ success: true });
  expect(tracker.pages).toEqual({ kettle: 'Descale it monthly', printer: 'Tray two jams', window: 'Stuck' });
});

test('a read gives a record, a table inside it, and exact dates and numbers', async () => {
  await agent.look({ url: tracker.url('/issues/2') });
  await agent.look({ text: 'Open 2' });
  await agent.act({ do: 'read_record' }, { do: 'read_list', on: 'row' });
  await propose('get_issue');
  await agent.look({ url: tracker.url('/issues') });
  await agent.act({ do: 'read_list', on: 'link Logo is blurred' });
  await propose('list_issues');
  expect(await approveAndCall('get_issue', { id: '3' })).toMatchObject({
    item: { title: 'Search misses accents', report: 'Seen by desk 3', views: '1,233' },
    items: [{ step: 'Open 3' }, { step: 'Save 3' }, { step: 'Quit 3' }],
  });
  expect((await approveAndCall('list_issues')).items[0]).toMatchObject({ opened: '2026-03-01T09:30:00Z' });
});

test("a download is saved whole in the person's folder, beside the one before it", async () => {
  await agent.look({ url: tracker.url('/issues') });
  const taught = (await agent.act({ do: 'download', on: 'link Export' })).file;
  await propose('export_issues');
  const { file } = await approveAndCall('export_issues');
  expect(file).toMatchObject({ size: 90_000, mime_type: 'text/csv', text: expect.stringMatching(/^id,title/) });
  expect([taught.path, file.path]).toEqual(
    ['issues.csv', 'issues (2).csv'].map((name) => join(rote.home, 'my files', '127.0.0.1', name)),
  );
  expect([dirname(file.path), readFileSync(file.path, 'utf8')]).toEqual([
    dirname(taught.path),
    'id,title\n'.repeat(10_000),
  ]);
});

test('a picture shows an element, and covers a card number and a frame of another site', async () => {
  const viewer = await rote.openPage('about:blank');
  /** How far the lightest and the darkest point in the middle of the element's picture are apart. */
  async function contrastOf(words) {
    const { content } = await mcp.client.callTool({ name: 'page_screenshot', arguments: { ref: agent.ref(words) } });
    expect(content).toMatchObject([{ type: 'text' }, { type: 'image', mimeType: 'image/jpeg' }]);
    return viewer.evaluate(async (data) => {
      const image = await createImageBitmap(await (await fetch(`data:image/jpeg;base64,${data}`)).blob());
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const reds = canvas
        .getImageData(8, 8, image.width - 16, image.height - 16)
        .data.filter((_value, index) => index % 4 === 0);
      return reds.reduce((most, each) => Math.max(most, each)) - reds.reduce((least, each) => Math.min(least, each));
    }, content[1].data);
  }
  const frames = `<p style="height:1500px"></p><iframe src=/account width=700 height=300></iframe><iframe title=Other src=${tracker.crossOrigin}/wiki></iframe>`;
  await agent.look({ url: tracker.page(frames) });
  expect(await contrastOf('field Nickname')).toBeGreaterThan(150);
  expect(await contrastOf('field Card number')).toBeLessThan(20);
  expect(await contrastOf('frame Other')).toBeLessThan(20);
});

test('approving one tool tries that tool alone', async () => {
  await agent.succeed('validate_app', { app: 'tracker' });
  await agent.look({ url: tracker.url('/wiki') });
  await agent.act({ do: 'read_list', on: 'link Kettle' });
  await propose('list_pages');
  tracker.requests.length = 0;
  expect(await mcp.call('review_drafts', { app: 'tracker' })).toMatchObject({ approved: ['tracker__list_pages'] });
  expect(new Set(tracker.requests.map(({ path }) => path))).toEqual(new Set(['/wiki']));
  const { validation, tools } = await openStore(rote.home).getApp('tracker');
  expect(validation.tools.map(({ tool }) => tool).sort()).toEqual(tools.map(({ recipe }) => recipe.name).sort());
});
