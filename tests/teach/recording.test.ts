import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import { tracesPath } from '../../host/store/traces.ts';
import { describeRecipe } from '../../shared/recipe/wording.ts';
import { expectAccessible } from '../support/accessibility.ts';
import { type ExtensionBrowser, launchExtension, until } from '../support/extension.ts';
import { approve, press, shows } from '../support/panel.ts';
import { startRecording, stopRecording } from '../support/teaching.ts';
import { type Shop, serveShop } from './shop.ts';

let shop: Shop;
let rote: ExtensionBrowser;
let page: Page;
let panel: Page;

beforeAll(async () => {
  shop = await serveShop();
  rote = await launchExtension();
  page = await rote.openPage(shop.url());
  panel = await rote.openSidePanel();
});
afterAll(async () => {
  await rote.close();
  await shop.close();
});

const follow = (selector) => Promise.all([page.waitForNavigation(), page.click(selector)]);
const stored = () => openStore(rote.home).findApp(shop.url());
const draftNamed = async (name) => (await stored()).drafts.find(({ recipe }) => recipe.name === name).recipe;

test('a form is recorded across a navigation and a frame, without stray clicks or the password', async () => {
  await startRecording(panel);
  await page.click('#motto');
  await follow('a[href="/new"]');
  await page.click('[name=name]');
  await page.keyboard.type('Stol');
  await page.click('h1');
  await page.type('[name=pin]', 'hunter2');
  await page.click('[name=name]', { count: 3 });
  await page.keyboard.type('Stool');
  await page.click('[role=combobox]');
  await page.click('[role=option]:nth-child(2)');
  await page.frames()[1].click('textarea');
  await page.keyboard.type('Fragile\nglass');
  await follow('form button');
  expect(await shows(panel, '"Save" button')).toContain('(not recorded)');
  const published = JSON.stringify(await panel.evaluate(() => chrome.storage.session.get(null)));
  await expectAccessible(panel);
  await stopRecording(panel);

  expect(describeRecipe(await draftNamed('create_order'))).toEqual([
    'Open /new',
    'Type {pin} into the "PIN" field',
    'Type {name} into the "Name" field',
    'Choose {carrier} in the "Carrier" dropdown',
    'Type {note} into the "Note" field',
    'Click the "Save" button',
    'Check that the app accepts POST /orders',
  ]);
  const traces = readFileSync(tracesPath(rote.home, (await stored()).app.name), 'utf8');
  expect(published + JSON.stringify(await stored()) + traces).not.toContain('hunter2');
  expect(JSON.parse(traces).traces[1].steps.at(-1).exchanges).toMatchObject([
    { method: 'POST', sent: { pin: '<secret>' } },
  ]);
  expect(shop.writes()).toHaveLength(1);
});

test('the row that was clicked becomes a parameter, which can be renamed and highlighted', async () => {
  await startRecording(panel);
  await page.click('summary');
  await page.click('summary');
  page.once('dialog', (dialog) => dialog.accept());
  await page.click('[data-id="2"]');
  await shows(panel, 'Accept the dialog');
  await stopRecording(panel);
  expect(describeRecipe(await draftNamed('archive_order')).slice(1, 3)).toEqual([
    'Click the "Archive" button in the row {name}',
    'Accept the dialog',
  ]);

  await press(panel, 'Highlight on the page');
  await shows(panel, 'Marked: step 1');
  expect(await page.$eval('rote-marks', (marks) => marks.matches(':popover-open'))).toBe(true);
  await press(panel, 'Edit archive_order');
  await panel.locator('[aria-label="Name of name"]').fill('Order name');
  await expectAccessible(panel);
  await press(panel, 'Save');
  // The closing form moves what lies below it.
  await panel.waitForSelector('input[name=name]', { hidden: true });
  await shows(panel, 'order_name');
});

test('a recording with no result goes on, and returns what is pointed at', async () => {
  await startRecording(panel);
  await panel.type('#recording-name', 'Open orders');
  await page.click('summary');
  await shows(panel, '"Help"');
  await press(panel, 'Remove');
  await press(panel, 'Stop');
  await shows(panel, 'The recording goes on');
  for (const [what, selector] of [
    ['list', '[data-id="0"]'],
    ['value', 'dd'],
  ]) {
    await press(panel, `Return a ${what}`);
    await shows(panel, `Click the ${what}`);
    await page.click(selector);
    await until('the step', async () => !(await shows(panel, 'Read')).includes('Click the'));
  }
  await stopRecording(panel);
  expect(await draftNamed('open_orders')).toMatchObject({ risk: 'safe', confidence: { proof: 'verified' } });
});

test('once approved, each works with other values', async () => {
  await approve(panel);
  expect(shop.writes()).toHaveLength(2);
  const mcp = await rote.connect();
  const order = { name: 'Desk "XL"', carrier: 'Pickup', pin: '4711', note: '<b>Ring</b> twice' };
  expect(await mcp.call('shop__create_order', order)).toMatchObject({ success: true });
  expect(await mcp.call('shop__archive_order', { order_name: 'Lamp' })).toMatchObject({ success: true });
  expect(shop.orders.at(-1)).toEqual(order);
  expect(shop.orders.filter(({ archived }) => archived).map(({ name }) => name)).toEqual(['Lamp', 'Rug']);
  const { items, item } = await mcp.call('shop__open_orders');
  expect([items.map(({ name }) => name), item]).toEqual([
    ['Lamp shade', 'Vase', 'Stool', 'Desk "XL"'],
    { open_orders: '4' },
  ]);
});

test("an agent needs the person's yes to see another site in their browser", async () => {
  const mcp = await rote.connect({ elicit: () => delay(1100, { action: 'decline' }) });
  const framing = shop.page(`<h1>Own</h1><iframe src="${shop.crossOrigin}/"></iframe>`);
  const { page: outline } = await mcp.call('page_snapshot', { url: framing });
  expect(outline).toContain(`from ${shop.crossOrigin}`);
  expect(outline).not.toContain('Vase');
  const region = Number(/(\d+) frame/.exec(outline)[1]);
  expect(await mcp.call('page_snapshot', { region })).toMatchObject({ category: 'not_approved' });
  expect(await mcp.call('page_snapshot', { url: shop.crossOrigin })).toMatchObject({ category: 'not_approved' });
});
