import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { isActive } from '../extension/background/panel/api.ts';
import { openStore, type Store } from '../host/store/store.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import type { McpClient } from './support/mcp.ts';
import { approve, jobWhen, pressInPopup, shows } from './support/panel.ts';
import { type Site, serveSite } from './support/site.ts';
import { addFirstTodos, serveTodoMvc, storedTitles } from './support/todomvc.ts';

const LEARNING_MS = 180_000;

let site: Site;
let rote: ExtensionBrowser;
let store: Store;
let mcp: McpClient;
let page: Page;
let panel: Page;
let app: string;

const storage = () => page.evaluate(() => JSON.stringify(localStorage));
const server = () => join(rote.home, 'MCPs', app, 'server', 'index.mjs');

beforeAll(async () => {
  site = await serveTodoMvc();
  rote = await launchExtension();
  store = openStore(rote.home);
  mcp = await rote.connect();
  page = await rote.openPage(site.url('/examples/react/'));
  await addFirstTodos(page);
});
afterAll(async () => {
  await rote.close();
  await site.close();
});

test('one click in the popup drafts tools, changes nothing and makes nothing callable', {
  timeout: LEARNING_MS,
}, async () => {
  const before = await storage();
  panel = await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  const job = await jobWhen(panel, (latest) => !isActive(latest), LEARNING_MS);
  expect(job.failure).toBeUndefined();
  app = job.app;

  const shown = await shows(panel, 'then approve');
  expect(shown).toContain('create_todo');
  expect(shown).toContain('list_todos');
  expect(await storage()).toBe(before);
  expect(await store.allowedOrigins()).toEqual([site.origin]);
  expect((await mcp.toolNames()).filter((name) => name.includes('__'))).toEqual([]);
  expect(await mcp.call(`${app}__create_todo`, { title: 'Too early' })).toMatchObject({ success: false });
  expect(existsSync(server())).toBe(false);
});

test('approving announces the tools, validates them and ends on a line to copy', { timeout: LEARNING_MS }, async () => {
  const [before, announced] = [await storage(), mcp.listChanges()];
  await approve(panel, LEARNING_MS);
  expect(await shows(panel, `claude mcp add ${app}`)).toMatch(/(\d+) of \1 tools passed/);
  await until('tools/list_changed', () => mcp.listChanges() > announced);
  expect(await mcp.toolNames()).toEqual(expect.arrayContaining([`${app}__create_todo`, `${app}__list_todos`]));
  expect(await storage()).toBe(before);
});

test("an MCP client adds and lists todos in the person's browser", async () => {
  const title = 'Call "Zoë" <today> 🌱';
  expect(await mcp.call(`${app}__create_todo`, { title })).toMatchObject({ success: true });
  expect(await storedTitles(page)).toEqual(['Buy oat milk', 'Renew passport', title]);
  const { items } = await mcp.call(`${app}__list_todos`);
  expect(items.map((item) => item.title)).toEqual(await storedTitles(page));
});

test('an unknown tool and wrong arguments are refused by name, and nothing changes', async () => {
  const before = await storage();
  const refusal = (words) => ({ category: 'invalid_input', error: expect.stringContaining(words) });
  expect(await mcp.call(`${app}__feed_cat`)).toMatchObject(refusal('feed_cat'));
  expect(await mcp.call(`${app}__create_todo`, {})).toMatchObject(refusal('title'));
  expect(await mcp.call(`${app}__create_todo`, { title: ['a'] })).toMatchObject(refusal('title'));
  expect(await storage()).toBe(before);
});

test('the generated index.mjs runs the same tools', async () => {
  const generated = await rote.connect({ program: server() });
  expect(await generated.call('create_todo', { title: 'Water the ferns' })).toMatchObject({ success: true });
  expect((await storedTitles(page)).at(-1)).toBe('Water the ferns');
  const { items } = await generated.call('list_todos');
  expect(items.map((item) => item.title)).toEqual(await storedTitles(page));
});

test('an app that cannot be reached gives a clear error, and nothing is stored', async () => {
  const gone = await serveSite({ '/': '<title>Gone</title>' });
  await rote.openPage(gone.url());
  await gone.close();
  await pressInPopup(rote, await rote.openPopup(), 'Learn this app');
  const { failure } = await jobWhen(panel, (job) => job.origin === gone.origin && !isActive(job));
  expect(failure.error).toContain(new URL(gone.origin).host);
  await shows(panel, failure.error);
  expect((await store.listApps()).apps.map((stored) => stored.app.name)).toEqual([app]);
  expect(await store.allowedOrigins()).toEqual([site.origin]);
});
