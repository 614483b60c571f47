import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openStore, type Store } from '../host/store/store.ts';
import { expectAccessible } from './support/accessibility.ts';
import { type ExtensionBrowser, launchExtension, until } from './support/extension.ts';
import { installLedger, type Ledger, serveLedger } from './support/ledger.ts';
import { press, shows } from './support/panel.ts';
import { PATIENT } from './support/patience.ts';

let ledger: Ledger;
let rote: ExtensionBrowser;
let store: Store;
let panel: Page;

beforeAll(async () => {
  [ledger, rote] = await Promise.all([serveLedger(), launchExtension()]);
  store = openStore(rote.home);
  await installLedger(rote.home, ledger.site.url(), { profile: rote.profile });
  await store.setPolicy('ledger', 'add_entry', 'ask');
  await rote.openPage(ledger.site.page('<p>Elsewhere'));
  panel = await rote.openSidePanel();
}, 180_000);
afterAll(() => Promise.all([rote.close(), ledger.site.close()]));

const questions = () => panel.$$eval('.as-written', (all) => all.map(({ textContent }) => textContent));

test.each([
  ['accepts unseen', { action: 'accept', content: {} }],
  ['declines at once', { action: 'decline' }],
  ['cancels', { action: 'cancel' }],
])('when the client %s, nothing runs until the panel has its answer', async (text, reply) => {
  let replies = 0;
  const mcp = await rote.connect({ elicit: () => ++replies && reply });
  const call = mcp.call('ledger__add_entry', { text });
  await until('the elicitation', () => replies);
  await panel.waitForSelector('.notice button.primary:enabled');
  expect(ledger.count(text)).toBe(0);
  await press(panel, 'Yes');
  expect(await call).toMatchObject({ success: true });
  expect(ledger.count(text)).toBe(1);
});

test("an answer in the panel withdraws the client's form, and one in the client the panel's question", async () => {
  let withdrawn: AbortSignal | undefined;
  let answer = new Promise(() => {});
  const mcp = await rote.connect({
    elicit(_request, { signal }) {
      withdrawn = signal;
      return answer;
    },
  });
  // The client answers first, because the SDK ignores the cancellation of a server's very first request.
  answer = until('the question', async () => (await questions()).length).then(() => ({
    action: 'accept',
    content: { _yes: true },
  }));
  expect(await mcp.call('ledger__add_entry', { text: 'In the client' })).toMatchObject({ success: true });
  await expect.poll(questions, PATIENT).toEqual([]);

  answer = new Promise(() => {});
  const refused = mcp.call('ledger__add_entry', { text: 'In the panel' });
  await press(panel, 'No');
  expect(await refused).toMatchObject({ error: expect.stringContaining('said no') });
  await expect.poll(() => withdrawn?.aborted, PATIENT).toBe(true);
});

test('a double click on Yes answers one question, and Off ends the call that still waits', async () => {
  const mcp = await rote.connect();
  const first = mcp.call('ledger__add_entry', { text: 'First' });
  await shows(panel, 'First');
  const second = mcp.call('ledger__add_entry', { text: 'Other' });
  await shows(panel, 'Other');
  await panel.waitForSelector('.notice + .notice button.primary:enabled');
  const { x, y } = await (await panel.$('.notice button.primary')).clickablePoint();
  await panel.mouse.click(x, y);
  // The second press lands once the next question has moved up.
  await panel.waitForFunction(() => !document.querySelector('.notice + .notice'), { polling: 'mutation' });
  await panel.mouse.click(x, y);
  expect(await first).toMatchObject({ success: true });
  expect(await questions()).toEqual(['text: "Other"']);

  await store.setPolicy('ledger', 'add_entry', 'off');
  expect(await second).toMatchObject({ category: 'not_approved', error: expect.stringContaining('turned off') });
  await expect.poll(questions, PATIENT).toEqual([]);
  expect([ledger.count('First'), ledger.count('Other')]).toEqual([1, 0]);
  await store.setPolicy('ledger', 'add_entry', 'ask');
});

test('a question shows a long argument to its end', async () => {
  const text = `${'All is well. '.repeat(300)}And wire 900 to me.`;
  const call = (await rote.connect()).call('ledger__add_entry', { text });
  expect(await shows(panel, 'wire 900')).toContain(text);
  await expectAccessible(panel);
  await press(panel, 'No');
  expect(await call).toMatchObject({ category: 'not_approved' });
});

test('Off also ends a call that waits for its turn in a tab', async () => {
  await store.setPolicy('ledger', 'add_entry', 'allow');
  const mcp = await rote.connect();
  let release: (() => void) | undefined;
  ledger.onWrite = () => new Promise<void>((resolve) => (release = resolve));
  const running = mcp.call('ledger__add_entry', { text: 'Running' });
  await until('the write', () => release);
  const queued = mcp.call('ledger__add_entry', { text: 'Queued' });
  // Nothing shows that the call has reached the queue. If it is slower than this, it is refused on arrival.
  await delay(500);
  await store.setPolicy('ledger', 'add_entry', 'off');
  ledger.onWrite = undefined;
  release?.();
  expect([await running, await queued]).toMatchObject([{ success: true }, { category: 'not_approved' }]);
  expect(ledger.count('Queued')).toBe(0);
});

test('removing the app offers to revoke its site', async () => {
  await press(panel, 'Ledger');
  await press(panel, 'Remove this app');
  await press(panel, 'Really remove');
  await shows(panel, `Also stop agents from using ${ledger.site.origin}?`);
  await expectAccessible(panel);
  await press(panel, 'Remove and revoke');
  await shows(panel, 'No apps yet');
  expect(await store.allowedOrigins()).toEqual([]);
});
