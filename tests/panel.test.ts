import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore, type Store } from '../host/store/store.ts';
import { type Demo, startDemo } from '../scripts/demo/server.ts';
import { expectAccessible } from './support/accessibility.ts';
import { creating, listing, MARKUP } from './support/drafts.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import { makeHome, runRote } from './support/mcp.ts';
import { approve, press, shows } from './support/panel.ts';

const item = (name) => `li:has([aria-label="steps ${name}"])`;

let demo: Demo;
beforeAll(async () => {
  demo = await startDemo();
});
afterAll(() => demo.close());

async function titles() {
  return (await (await fetch(new URL('/api/books', demo.url))).json()).map(({ title }) => title);
}

test('without a host, the popup gives a command that works on a profile folder of its own', async ({
  onTestFinished,
}) => {
  const rote = await launchExtension({ host: false });
  onTestFinished(() => rote.close());
  const version = await rote.openPage('chrome://version');
  const path = await version.$eval('#profile_path', (cell) => cell.textContent);
  await rote.openPage(demo.url);
  const popup = await rote.openPopup();
  expect(await shows(popup, 'not installed')).toContain('rote setup');
  expect(await popup.$eval('button.primary', (button) => [button.textContent, button.disabled])).toEqual([
    'Learn this app',
    true,
  ]);
  await popup.type('[aria-label="Profile Path"]', path);
  const [, ...args] = /rote (setup) (--user-data-dir) '(.+)'/.exec(await shows(popup, path));
  await expectAccessible(popup, 'no-host');
  await popup.close();
  await runRote(args, { home: rote.home });
  await shows(await rote.openPopup(), 'Host connected');
});

describe('from drafts to tools', () => {
  const home = makeHome();
  let store: Store;
  let rote: ExtensionBrowser;
  let page: Page;
  let panel: Page;
  const stored = () => store.getApp('bookshelf');
  const saveDraft = (each) =>
    store.saveDraft(
      { name: 'bookshelf', displayName: 'Bookshelf', url: demo.url, basePath: '/', frameOrigins: [] },
      each,
      rote.profile,
    );

  async function startBrowser() {
    rote = await launchExtension({ home: home.path });
    page = await rote.openPage(demo.url);
    panel = await rote.openSidePanel();
  }

  beforeAll(async () => {
    store = openStore(home.path);
    await startBrowser();
  });
  afterAll(async () => {
    await rote.close();
    home.remove();
  });

  test('the empty panel offers learning, with its caveat', async () => {
    expect(await shows(panel, 'No apps yet')).toMatch(/Learn this app[\s\S]*merely opened/);
    await expectAccessible(panel, 'empty');
  });

  test('drafts from another process show at once, and again after a browser restart', async () => {
    for (const each of [listing('list_books'), creating, listing('list_spare'), listing('list_unwanted')])
      await saveDraft(each);
    await shows(panel, '4 drafts to review');
    await rote.close();
    await startBrowser();
    expect(await shows(panel, 'Approve 4 tools')).toContain(MARKUP);
    await press(panel, 'Steps create_book');
    await shows(panel, 'Type {title} into the "Title" textbox');
    await expectAccessible(panel, 'steps');
  });

  test('a draft is rehearsed from its form, and nothing is written', async () => {
    await press(panel, 'Try create_book');
    await panel.locator(`${item('create_book')} textarea`).fill('Rehearsed');
    await press(panel, 'Rehearse');
    expect(await shows(panel, 'nothing was stored')).toMatch(/would send POST \/books\s+title\s+Rehearsed/);
    expect(await titles()).not.toContain('Rehearsed');
    await expectAccessible(panel, 'try-write');
  });

  test('rows are a table, with the JSON behind a disclosure', async () => {
    await press(panel, 'Try list_books');
    await press(panel, 'Rehearse', item('list_books'));
    await panel.waitForSelector('tbody td');
    expect(await panel.$$eval('tbody td', (cells) => cells.map((cell) => cell.textContent))).toEqual(await titles());
    await expectAccessible(panel, 'try-read');
    expect(await shows(panel, 'Raw JSON')).not.toContain('"items"');
    await panel.locator(`${item('list_books')} summary`).click();
    await shows(panel, '"items"');
  });

  test('a name that is taken is refused with all of its edit, and what was typed stays', async () => {
    await press(panel, 'Edit create_book');
    await panel.locator('input[name="parameter title"]').fill('heading');
    await panel.locator('input[name=name]').fill('list_books');
    await panel.keyboard.press('Enter');
    await shows(panel, 'already named list_books');
    expect(await panel.$eval('input[name=name]', (input) => input.value)).toBe('list_books');
    expect((await stored()).drafts[1].recipe.parameters.required).toEqual(['title']);
    await expectAccessible(panel, 'edit');
    await panel.locator('input[name="parameter title"]').fill('title');
  });

  test('drafts are renamed, unticked by keyboard, removed and approved', async () => {
    await panel.locator('input[name=name]').fill('Add Book');
    await panel.locator('textarea[name=description]').fill('Put a book on the shelf.');
    await press(panel, 'Save');
    await panel.waitForFunction(() => document.activeElement?.ariaLabel === 'edit add_book');
    await panel.focus(`${item('list_spare')} input`);
    await panel.keyboard.press('Space');
    await press(panel, 'Remove', item('list_unwanted'));
    await press(panel, 'Really remove');
    await shows(panel, 'Approve 2 tools');
    await approve(panel);

    expect(await shows(panel, 'claude mcp add bookshelf')).toContain('2 of 2 tools passed');
    const { tools, drafts } = await stored();
    expect(tools.map(({ recipe }) => [recipe.name, recipe.description])).toEqual([
      ['list_books', MARKUP],
      ['add_book', 'Put a book on the shelf.'],
    ]);
    expect(drafts.map(({ recipe }) => recipe.name)).toEqual(['list_spare']);
    await expectAccessible(panel, 'approved');
  });

  test('a tool runs for real from its form, and the call is listed', async () => {
    await press(panel, 'Try add_book');
    await panel.locator(`${item('add_book')} textarea`).fill('Walden');
    await press(panel, 'Run');
    await shows(panel, 'It worked');
    expect(await titles()).toContain('Walden');
    await press(panel, 'Activity');
    expect(await shows(panel, 'the side panel')).toMatch(/add_book\s+wrote\s+worked\s+Walden/);
    await press(panel, 'Tools');
  });

  test("an agent's call waits for the person's answer, with a notification", async () => {
    await store.allowOrigin(new URL(demo.url).origin);
    await panel.select(`${item('add_book')} select`, 'ask');
    await until('the policy', async () => (await stored()).tools[1].policy === 'ask');
    const mcp = await rote.connect();
    const notifications = async () => Object.keys(await panel.evaluate(() => chrome.notifications.getAll())).length;

    const refused = mcp.call('bookshelf__add_book', { title: 'Unwanted' });
    await shows(panel, 'title: "Unwanted"');
    await until('a notification', notifications);
    await expectAccessible(panel, 'question');
    await press(panel, 'No');
    expect(await refused).toMatchObject({ category: 'not_approved' });
    await until('no notification', async () => (await notifications()) === 0);

    const allowed = mcp.call('bookshelf__add_book', { title: 'Wanted' });
    await shows(panel, 'title: "Wanted"');
    await press(panel, 'Yes');
    expect(await allowed).toMatchObject({ success: true });
    expect((await titles()).filter((title) => /wanted/i.test(title))).toEqual(['Wanted']);
  });

  test("a content script cannot use the panel's methods or read its state", async () => {
    const request = { to: 'panel', method: 'setPolicy', args: ['bookshelf', 'list_books', 'off'] };
    const policy = async () => (await stored()).tools[0].policy;
    const [{ result }] = await panel.evaluate(
      async (url, message) => {
        const [tab] = await chrome.tabs.query({ url, active: true });
        const func = async (sent) => ({
          reply: (await chrome.runtime.sendMessage(sent).catch(() => undefined)) ?? 'none',
          state: (await chrome.storage.session?.get().catch(() => undefined)) ?? 'none',
        });
        return chrome.scripting.executeScript({ target: { tabId: tab.id }, func, args: [message] });
      },
      page.url(),
      request,
    );
    expect(result).toEqual({ reply: 'none', state: 'none' });
    expect(await policy()).toBe('allow');
    await panel.evaluate((message) => chrome.runtime.sendMessage(message), request);
    expect(await policy()).toBe('off');
  });

  test("the popup lists a known app's tools and the ways to learn it again", async () => {
    const popup = await rote.openPopup();
    expect(await shows(popup, 'add_book')).toMatch(/Fresh\s+Extend\s+Repair\s+Separate/);
    await expectAccessible(popup);
    await popup.close();
  });

  test('an allowed origin is revoked from the list of apps', async () => {
    await press(panel, 'All apps');
    await shows(panel, 'Sites that agents may use');
    await expectAccessible(panel);
    await press(panel, 'Revoke');
    await until('no origin', async () => (await store.allowedOrigins()).length === 0);
  });

  test('a chrome:// page is explained, and cannot be learned', async () => {
    await page.goto('chrome://version');
    const popup = await rote.openPopup();
    expect(await shows(popup, 'not on chrome: pages')).not.toContain('Learn this app');
    await expectAccessible(popup);
  });
});
