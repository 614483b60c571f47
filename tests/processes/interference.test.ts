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

// A test cannot click Cancel in Chrome's debugging bar, so this one detaches the debugger from the worker.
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
