import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import { describeRecipe } from '../../shared/recipe/wording.ts';
import { launchExtension, until } from '../support/extension.ts';
import { installLedger, serveLedger } from '../support/ledger.ts';
import { startRecording, stopRecording } from '../support/teaching.ts';

/** Starts the content script of a second extension, which shows a page of its own as a password manager's menu. */
const MENU = `const host = document.createElement('div');
  const onload = () => (host.title = 'shown');
  const menu = () => Object.assign(document.createElement('iframe'), { onload, src: chrome.runtime.getURL('menu.html') });
  const root = host.attachShadow({ mode: 'closed' });
  const show = () => ((host.title = ''), root.replaceChildren(menu()), document.documentElement.append(host));
  const onField = (name, act) => document.addEventListener(name, ({ target }) => target.matches('input') && act(), true);`;
/** The rest of that script, by when the menu comes. Rote cannot find the last one. */
const MANAGERS = {
  'on every focus, until the blur': `onField('focus', show); onField('blur', () => host.remove());`,
  'as the page loads': 'show();',
  'on the focus, and again whenever it is removed': `const frame = menu();
    const keep = () => frame.isConnected || document.documentElement.append(frame);
    onField('focus', () => (keep(), new MutationObserver(keep).observe(document.documentElement, { childList: true })));`,
  'in a frame that does not say what it shows': `const frame = document.createElement('iframe');
    document.documentElement.append(frame);
    frame.contentWindow.location = menu().src;`,
};
const ON_FOCUS = 'on every focus, until the blur';

async function withManager(kind) {
  const [chrome, ledger] = await Promise.all([launchExtension(), serveLedger()]);
  onTestFinished(() => Promise.all([chrome.close(), ledger.site.close()]));
  const folder = join(chrome.home, 'manager');
  const matches = [`${ledger.site.origin}/*`];
  const files = {
    'menu.html': '<p>Saved logins',
    'content.js': MENU + MANAGERS[kind],
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Manager',
      version: '1',
      content_scripts: [{ matches, js: ['content.js'], run_at: 'document_end' }],
      web_accessible_resources: [{ resources: ['menu.html'], matches }],
    }),
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const id = await chrome.browser.installExtension(folder);
  const install = () => installLedger(chrome.home, ledger.site.url(), { profile: chrome.profile });
  return { chrome, ledger, install, uninstall: () => chrome.browser.uninstallExtension(id) };
}

test.each(Object.keys(MANAGERS).slice(0, -1))('with a menu that comes %s, each call writes once', async (kind) => {
  const { chrome, ledger, install } = await withManager(kind);
  await install();
  const mcp = await chrome.connect();
  for (const text of ['first', 'second'])
    expect(await mcp.call('ledger__add_entry', { text })).toMatchObject({ success: true });
  expect(ledger.entries.map(({ text }) => text)).toEqual(['first', 'second']);
  expect(await mcp.call('ledger__find_entries', { text: 'first' })).toMatchObject({ items: [{ text: 'first' }] });
});

test("a call works in the person's tab, where their own focus keeps its menu afterwards", async () => {
  const { chrome, ledger, install } = await withManager(ON_FOCUS);
  await install();
  const page = await chrome.openPage(ledger.site.url());
  const mcp = await chrome.connect();
  expect(await mcp.call('ledger__add_entry', { text: 'here' })).toMatchObject({ success: true });
  expect([ledger.count('here'), await page.$eval('output', ({ value }) => value)]).toEqual([1, 'Saved']);

  const focus = () =>
    until('the menu', async () => {
      await page.click('output');
      await page.click('[name=text]');
      return page.$('html > div');
    });
  // These calls race the menu's loading, and may run in either tab.
  for (const text of ['racing', 'racing again']) {
    await focus();
    expect(await mcp.call('ledger__add_entry', { text })).toMatchObject({ success: true });
    expect(ledger.count(text)).toBe(1);
  }

  await focus();
  await page.waitForSelector('html > [title=shown]');
  expect(await mcp.call('ledger__add_entry', { text: 'aside' })).toMatchObject({ success: true });
  expect(ledger.count('aside')).toBe(1);
  expect(await page.$('html > div')).not.toBeNull();
});

test('learning drafts the form, and sends nothing', async () => {
  const { chrome, ledger } = await withManager(ON_FOCUS);
  ledger.site.routes['/'] = `<!doctype html><title>Ledger</title><h1>New entry</h1><form method=post action=/entries>
    <label>Text <input name=text required></label><label>Note <input name=note></label><button>Add</button></form>`;
  const mcp = await chrome.connect({ elicit: () => ({ action: 'accept', content: { _yes: true } }) });
  expect(await mcp.call('learn_app', { url: ledger.site.url() })).toMatchObject({ success: true });
  const { drafts } = await openStore(chrome.home).findApp(ledger.site.url());
  expect(drafts.map(({ recipe }) => [Object.keys(recipe.parameters.properties), recipe.confidence.proof])).toEqual([
    [['text', 'note'], 'rehearsed'],
  ]);
  expect(ledger.site.writes()).toEqual([]);
});

test('a recording goes on past the menu', async () => {
  const { chrome, ledger } = await withManager(ON_FOCUS);
  const page = await chrome.openPage(ledger.site.url());
  const panel = await chrome.openSidePanel();
  await startRecording(panel);
  await page.type('[name=text]', 'Shown by hand', { delay: 50 });
  await page.click('button');
  await until('the entry', () => ledger.count('Shown by hand'));
  await stopRecording(panel);
  const { drafts } = await openStore(chrome.home).findApp(ledger.site.url());
  expect(describeRecipe(drafts[0].recipe).slice(1, 3)).toEqual([
    'Type {text} into the "Text" field',
    'Click the "Add" button',
  ]);
  expect(ledger.entries).toHaveLength(1);
});

test('a frame that cannot be found gives an error that names it, and nothing is written', async () => {
  const { chrome, ledger, install, uninstall } = await withManager('in a frame that does not say what it shows');
  await install();
  const mcp = await chrome.connect();
  const form = ledger.site.routes['/'];
  // With no form on the page, the call cannot finish before the frame comes.
  ledger.site.routes['/'] = '<title>Ledger</title>';
  expect(await mcp.call('ledger__add_entry', { text: 'blocked' })).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining('another extension'),
  });
  ledger.site.routes['/'] = form;
  await uninstall();
  expect(await mcp.call('ledger__add_entry', { text: 'blocked' })).toMatchObject({ success: true });
  expect(ledger.count('blocked')).toBe(1);
});
