import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { isActive } from '../extension/background/panel/api.ts';
import { openStore } from '../host/store/store.ts';
import { expectAccessible } from './support/accessibility.ts';
import { type ExtensionBrowser, launchExtension } from './support/extension.ts';
import { connectMcp, type McpClient, makeHome, runRote, SANDBOX } from './support/mcp.ts';
import { approve, jobWhen, press, pressInPopup, shows } from './support/panel.ts';
import { PATIENT } from './support/patience.ts';
import { type Site, serveSite } from './support/site.ts';

const LEARNING_MS = 150_000;
vi.setConfig({ testTimeout: LEARNING_MS });

const READ = 'POST /gateway {fn=haalOp}';
/** Its rows come by a POST that only a person can know to be a read, and its View link takes a job off the list. */
const JOBS = `<!doctype html><title>Jobs</title><h1>Jobs</h1><a href="/">Jobs</a>
  <table><thead><tr><th>Title<th>Place<th></thead><tbody></table><script>
  const ask = (body) => fetch('/gateway', { method: 'POST', body }).then((answer) => answer.json());
  ask('fn=haalOp').then(({ rows = [] }) => {
    document.querySelector('tbody').innerHTML = rows.map(([id, title]) => '<tr><td>' + title + '<td>Ghent<td><a href="/jobs/' + id + '/view">View</a> '
      + '<button onclick="fetch(\\'/jobs/' + id + '\\', { method: \\'DELETE\\' })">Delete</button>').join('');
  });</script>`;

const jobs = new Map(['Paint the hall', 'Mend the gate', 'Clear the drain'].map((title, index) => [index + 1, title]));
let site: Site;
let rote: ExtensionBrowser;
let panel: Page;
let mcp: McpClient;

beforeAll(async () => {
  site = await serveSite({
    '/': JOBS,
    'POST /gateway': () => ({ rows: [...jobs] }),
    '*': ({ path }) => {
      jobs.delete(Number(path.split('/')[2]));
      return '<h1>Taken</h1><a href="/">Jobs</a>';
    },
  });
  rote = await launchExtension();
  // The person's own page sends the read too, which may arrive after its load.
  await (await rote.openPage(site.url())).waitForSelector('tbody tr');
  site.requests.length = 0;
  mcp = await rote.connect();
}, LEARNING_MS);
afterAll(() => Promise.all([rote.close(), site.close()]));

test('a held read is named in the panel, the snapshot and `rote requests`', async () => {
  panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  await jobWhen(panel, (job) => !isActive(job), LEARNING_MS);
  await shows(panel, READ);
  await expectAccessible(panel);
  expect(await mcp.call('page_snapshot', { url: site.url() })).toMatchObject({ held_reads: [READ] });
  expect((await runRote(['requests', site.url()], { home: rote.home })).stdout).toContain(`undecided  ${READ}`);
  expect(site.writes()).toEqual([]);
});

test('marked as a read it passes, and the tripwire tells of a view that changed the list', async () => {
  const earlier = await jobWhen(panel, () => true);
  await press(panel, 'It only reads');
  await press(panel, 'Learn again with these reads');
  await jobWhen(panel, (job) => job.id !== earlier.id && !isActive(job), LEARNING_MS);
  expect(await shows(panel, 'Rote may have changed your data')).toMatch(/"View".*is gone/);
  expect(jobs.size).toBe(2);
  await expectAccessible(panel);
  await press(panel, 'I have checked');
  await expect.poll(() => panel.$('.notice.bad'), PATIENT).toBeNull();
  expect((await mcp.call('page_snapshot', { url: site.url() })).page).toContain([...jobs.values()][0]);
});

test('a draft that deletes starts unticked, and is approved at Ask', async () => {
  await shows(panel, 'Check it first: it deletes.');
  const tick = await panel.waitForSelector('li:has(select[aria-label$=delete_job]) [type=checkbox]:not(:checked)');
  await tick.evaluate((box) => box.click());
  await shows(panel, 'Approve 2');
  await approve(panel, LEARNING_MS);
  const { tools } = await openStore(rote.home).getApp('jobs');
  expect(Object.fromEntries(tools.map(({ recipe, policy }) => [recipe.name, policy]))).toEqual({
    list_jobs: 'allow',
    delete_job: 'ask',
  });
  expect(await mcp.call('jobs__list_jobs')).toMatchObject({ total: 2 });
});

test('the mark travels with a copy of the generated server', async () => {
  const elsewhere = makeHome();
  onTestFinished(() => elsewhere.remove());
  cpSync(join(rote.home, 'MCPs/jobs/server'), join(elsewhere.path, 'server'), { recursive: true });
  const program = join(elsewhere.path, 'server/index.mjs');
  const copy = await connectMcp({ home: elsewhere.path, program, env: SANDBOX });
  onTestFinished(() => copy.close());
  expect(await copy.call('list_jobs')).toMatchObject({ total: 2 });
});

test('held again, the list fails with the reason, and is not given as empty', async () => {
  expect((await runRote(['requests', 'Jobs', '--hold', '9'], { home: rote.home })).stderr).toContain('no request "9"');
  expect((await runRote(['requests', 'Jobs', '--hold', '1'], { home: rote.home })).code).toBe(0);
  site.requests.length = 0;
  expect(await mcp.call('jobs__list_jobs')).toMatchObject({
    success: false,
    error: expect.stringContaining('/gateway'),
  });
  expect(site.writes()).toEqual([]);
});
