import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type ExtensionBrowser, launchExtension } from '../support/extension.ts';
import { installLedger, type Ledger, serveLedger } from '../support/ledger.ts';
import type { McpClient } from '../support/mcp.ts';

let chrome: ExtensionBrowser;
let ledger: Ledger;
let mcp: McpClient;

beforeAll(async () => {
  [chrome, ledger] = await Promise.all([launchExtension(), serveLedger()]);
  await installLedger(chrome.home, ledger.site.url(), { profile: chrome.profile });
  mcp = await chrome.connect();
});
afterAll(() => Promise.all([chrome.close(), ledger.site.close()]));

const add = (text: string) => mcp.call('ledger__add_entry', { text });

/** Like a password manager, it puts a page of its own into the app. Resolves with the way to remove it. */
async function installNeighbour() {
  const folder = join(chrome.home, 'neighbour');
  const matches = [`${ledger.site.origin}/*`];
  const files = {
    'menu.html': '<p>Saved logins',
    'content.js': `document.documentElement.append(
      Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('menu.html') }))`,
    'manifest.json': JSON.stringify({
      manifest_version: 3,
      name: 'Neighbour',
      version: '1',
      content_scripts: [{ matches, js: ['content.js'], run_at: 'document_end' }],
      web_accessible_resources: [{ resources: ['menu.html'], matches }],
    }),
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const id = await chrome.browser.installExtension(folder);
  return () => chrome.browser.uninstallExtension(id);
}

test("another extension's frame gives an error that names it, and the next call recovers", async () => {
  const remove = await installNeighbour();
  const form = ledger.site.routes['/'];
  // The form is not there yet when the frame comes.
  ledger.site.routes['/'] = '<title>Ledger</title>';
  expect(await add('blocked')).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining('another extension'),
  });
  ledger.site.routes['/'] = form;
  await remove();
  expect(await add('blocked')).toMatchObject({ success: true });
  expect(ledger.count('blocked')).toBe(1);
});

// No test can click the debugging bar's Cancel, so this ends the attachment as that does.
test('when debugging is ended in the middle of a call, it fails clearly and the next call recovers', async () => {
  const form = ledger.site.routes['/'];
  ledger.site.routes['/'] = async () => {
    ledger.site.routes['/'] = form;
    await (await chrome.worker()).evaluate(async () => {
      const attached = (await globalThis.chrome.debugger.getTargets()).filter(({ tabId }) => tabId);
      await Promise.allSettled(attached.map(({ tabId }) => globalThis.chrome.debugger.detach({ tabId })));
    });
    return form;
  };
  expect(await add('cancelled')).toMatchObject({ category: 'browser_unavailable' });
  expect(await add('cancelled')).toMatchObject({ success: true });
  expect(ledger.count('cancelled')).toBe(1);
});
