import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { EXTENSION_FOLDER } from '../../host/package-paths.ts';
import { openStore } from '../../host/store/store.ts';
import { EXTENSION_ID, type ExtensionBrowser, launchExtension } from '../support/extension.ts';
import type { McpClient } from '../support/mcp.ts';
import { PATIENT } from '../support/patience.ts';
import { type Site, serveSite } from '../support/site.ts';
import { badgeOf, TEXT_SCHEMA, tool } from './support.ts';

let extension: ExtensionBrowser;
let mcp: McpClient;
let site: Site;

beforeAll(async () => {
  [extension, site] = await Promise.all([launchExtension(), serveSite()]);
  mcp = await extension.connect({ env: { ROTE_STEP_MS: '30000' } });
});
afterAll(() => Promise.all([extension.close(), site.close()]));

const textOf = (page: Page) => page.$eval('body', (body) => body.textContent);
const press = (page: Page, label: string) => page.locator(`::-p-aria(${label}[role="button"])`).click();

it('keeps the badge current through registration, removal, frames, navigation and a killed worker', async () => {
  const framed = site.page(`<script>${tool('framed', '() => 1')}</script>`).replace(site.origin, site.crossOrigin);
  const url = site.page(`<script>const removal = new AbortController();
    document.modelContext.registerTool({ name: 'first', description: 'First', execute() {} }, { signal: removal.signal })</script><body>`);
  const page = await extension.openPage(url);
  const shows = (text: string) =>
    expect.poll(() => badgeOf(extension, page.url()).catch(() => 'no worker'), PATIENT).toBe(text);
  const add = (html: string) => page.evaluate((markup) => document.body.insertAdjacentHTML('beforeend', markup), html);
  await shows('1');
  await add('<form toolname="form" tooldescription="Form"></form>');
  await shows('2');
  await add(`<iframe allow="tools" src="${framed}"></iframe>`);
  await shows('3');
  await page.evaluate(`document.querySelector('iframe').remove()`);
  await shows('2');
  await extension.killWorker();
  await page.evaluate('removal.abort()');
  await shows('1');
  await page.goto(site.page('No tools'));
  await shows('');
  await page.goBack();
  await shows('1');
  await page.evaluate('document.forms[0].remove()');
  await shows('');
  await page.close();
});

it("refuses the side panel's requests from a content script", async () => {
  const url = site.page('Plain');
  const page = await extension.openPage(url);
  const replies = await (await extension.worker()).evaluate(async (wanted) => {
    const [{ id }] = await chrome.tabs.query({ url: wanted });
    const func = () =>
      chrome.runtime.sendMessage({ webmcp: 'allow', request: { origin } }).then((reply) => reply ?? 'ignored');
    return chrome.scripting.executeScript({ target: { tabId: id as number }, func });
  }, url);
  expect(replies).toMatchObject([{ result: 'ignored' }]);
  expect(await openStore(extension.home).allowedOrigins()).toEqual([]);
  await page.close();
});

it('lists, tries and pins a tool, which then runs signed in as an MCP tool of its own', async () => {
  site.routes['POST /notes'] = ({ headers, body }) => `${headers.cookie ?? 'nobody'} saved ${body}`;
  const save = `({ text }) => fetch('/notes', { method: 'POST', body: text }).then((reply) => reply.text())`;
  const url = site.page(`<script>${tool('save_note', save, TEXT_SCHEMA)}</script>`);
  const page = await extension.openPage(url);
  await page.evaluate(`document.cookie = 'ada'`);
  expect(await mcp.call('call_tool', { url, question: 'a' })).toMatchObject({
    answer: 'nobody saved a',
    browser: 'sandbox',
  });

  const popup = await extension.openPopup();
  await expect.poll(() => textOf(popup), PATIENT).toContain('The save_note tool');
  await popup.close();
  const panel = await extension.openSidePanel();
  await press(panel, 'Try save_note');
  await panel.locator('form textarea').fill('b');
  await press(panel, 'Run');
  await expect.poll(() => textOf(panel), PATIENT).toContain('ada saved b');

  await mcp.toolNames();
  await press(panel, 'Pin save_note');
  await expect.poll(() => mcp.listChanges(), PATIENT).toBe(1);
  const pinned = (await mcp.client.listTools()).tools.find(({ name }) => name.includes('__save_note'));
  expect(pinned?.inputSchema).toEqual({ type: 'object', properties: { text: { type: 'string' } }, required: ['text'] });
  const name = pinned?.name as string;
  await expect.poll(() => textOf(panel), PATIENT).toContain(name);
  expect(await mcp.call(name, { text: 'c' })).toMatchObject({ answer: 'ada saved c' });
  await page.close();
  expect(await mcp.call(name, { text: 'd' })).toMatchObject({ answer: 'ada saved d' });
  await openStore(extension.home).revokeOrigin(site.origin);
  const sandboxed = await extension.connect({ env: { DATA_MODE: 'sandbox' } });
  for (const client of [mcp, sandboxed])
    expect(await client.call(name, { text: 'e' })).toMatchObject({ category: 'not_approved' });
  expect(site.writes().map(({ body }) => body)).toEqual(['a', 'b', 'c', 'd']);

  await press(panel, 'Unpin save_note');
  await expect.poll(() => mcp.toolNames(), PATIENT).not.toContain(name);
  await panel.close();
});

it('lists a pinned form under keys that every client takes, and fills its own fields', async () => {
  const url = site.page(`<form toolname="join" tooldescription="Join" toolautosubmit
    onsubmit="event.preventDefault(); event.respondWith([...new FormData(this)].join())"><input name="user[email]"></form>`);
  const store = openStore(extension.home);
  await store.allowOrigin(site.origin);
  const inputSchema = { type: 'object', properties: { 'user[email]': { type: 'string' } } };
  await store.pinTool({ url, origin: site.origin, name: 'join', description: 'Join', inputSchema });
  const pinned = (await mcp.client.listTools()).tools.find(({ name }) => name.includes('__join'));
  expect(Object.keys(pinned.inputSchema.properties)).toEqual(['user_email']);
  for (const key of ['user_email', 'user[email]'])
    expect(await mcp.call(pinned.name, { [key]: key })).toMatchObject({ answer: `user[email],${key}` });
  await store.unpinTool(site.origin, 'join');
  await store.revokeOrigin(site.origin);
});

it('counts and calls in a tab that was open before the extension was installed', async () => {
  await extension.browser.uninstallExtension(EXTENSION_ID);
  const url = site.page(
    `<form tool-name="old" tool-description="Old" onsubmit="event.preventDefault(); event.respondWith('here')"></form>`,
  );
  const page = await extension.openPage(url);
  expect(await page.evaluate(`'modelContext' in document`)).toBe(false);
  await extension.browser.installExtension(EXTENSION_FOLDER);
  await expect.poll(() => badgeOf(extension, url).catch(() => 'no worker'), PATIENT).toBe('1');
  await openStore(extension.home).allowOrigin(site.origin);
  await expect
    .poll(() => mcp.call('call_tool', { url, tool_name: 'old' }), PATIENT)
    .toMatchObject({ answer: 'here', browser: 'personal' });
});
