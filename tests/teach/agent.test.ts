import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import { tracesPath } from '../../host/store/traces.ts';
import { connectMcp, type McpClient, makeHome, SANDBOX } from '../support/mcp.ts';
import { ScriptedAgent } from '../support/teaching.ts';
import { type Shop, serveShop } from './shop.ts';

const home = makeHome();
const DECLINE = { action: 'decline' };
const accept = (content = {}) => ({ action: 'accept', content });
let shop: Shop;
let mcp: McpClient;
let agent: ScriptedAgent;
/** The person's answers to the coming questions. Any further question is declined. */
let answers = [];
const asked: string[] = [];

beforeAll(async () => {
  shop = await serveShop();
  const elicit = ({ message }) => {
    asked.push(message);
    return answers.shift() ?? DECLINE;
  };
  mcp = await connectMcp({ home: home.path, env: SANDBOX, elicit });
  agent = new ScriptedAgent(mcp);
});
afterAll(async () => {
  await mcp.close();
  await shop.close();
  home.remove();
});

const act = (steps, more = {}) => mcp.call('page_act', { steps: agent.withRefs(steps), ...more });
const archiveButtonOf = async (name) => Number(/(\d+) button Archive/.exec(await agent.look({ text: name }))[1]);

test('both prompts carry their arguments', async () => {
  const text = async (name, args) => JSON.stringify(await mcp.client.getPrompt({ name, arguments: args }));
  expect(await text('learn-webapp', { url: 'notes.example' })).toMatch(/notes\.example.*learn_app.*propose_tool/);
  expect(await text('add-tool', { app: 'shop', description: 'archive an order' })).toMatch(
    /archive an order.*page_act/,
  );
  expect(await text('add-tool', { app: 'shop' })).toContain('ask me first');
  expect(await text('add-tool', { app: 'shop', description: 'archive' })).toMatch(/archive.*ask me first/);
});

test('a snapshot has a ref for each control, narrows, and lets no page text pass for a ref', async () => {
  const page = await agent.look({ url: shop.url() });
  expect(page.match(/\d+ button Archive/g)).toHaveLength(4);
  expect(page).not.toContain('[7 button Pay]');
  expect(await agent.look({ text: 'rug' })).toMatch(/^\[\d+ row\] .*Rug \| Post .*Archive\]$/);
  expect(await agent.look({ region: agent.ref('nav') })).not.toContain('Archive');
});

test('a bad step stops the whole call, and a dangerous control needs a yes', async () => {
  const open = { do: 'click', on: /\w+ Help/ };
  expect(await act([open, { do: 'click', ref: 9999 }])).toMatchObject({ category: 'invalid_input' });
  expect(await act([open, { do: 'fill', on: 'link Orders' }])).toMatchObject({ category: 'invalid_input' });
  expect(await act([{ do: 'open', value: shop.crossOrigin }])).toMatchObject({ category: 'invalid_input' });
  expect(await agent.look({})).not.toContain('Guide');
  expect(await act([{ do: 'click', on: 'button Publish' }])).toMatchObject({ category: 'not_approved', steps: [] });
  expect(asked.at(-1)).toContain('"Publish"');
});

test('a row action is taught in rehearsal and replayed on another row', async () => {
  const click = { do: 'click', ref: await archiveButtonOf('Vase'), row: 'order' };
  expect(await act([click])).toMatchObject({ success: false, dialog: 'Archive it?', steps: [] });
  expect(await agent.act(click, { do: 'answer_dialog', value: true })).toMatchObject({
    held_back: ['POST /orders/3/archive'],
    gone: expect.stringContaining(String(click.ref)),
  });
  expect(await act([click])).toMatchObject({ category: 'selector_not_found' });

  const failed = await mcp.call('propose_tool', { name: 'archive', parameters: { order: { example: 'Sofa' } } });
  expect(failed).toMatchObject({ success: false, step: 1, page: expect.stringContaining('Lamp shade') });
  expect(await mcp.call('propose_tool', { name: 'archive' })).toMatchObject({
    app: 'shop',
    risk: 'cautious',
    validation: { proof: 'rehearsed', tried: { order: 'Lamp' } },
  });
  expect(await mcp.call('shop__archive', { order: 'Rug' })).toMatchObject({ category: 'not_approved' });
  expect(shop.writes()).toEqual([]);
});

test('a form is taught across a link, a dropdown and a frame, and its password is kept nowhere', async () => {
  await agent.look({ url: shop.url() });
  await agent.act({ do: 'click', on: 'link New order' });
  expect((await agent.act({ do: 'click', on: 'dropdown Carrier' })).appeared).toContain('option Courier');
  const result = await agent.act(
    { do: 'select', on: 'dropdown Carrier', value: 'Courier', param: 'carrier' },
    { do: 'fill', on: 'field Name', value: 'Stool', param: 'name' },
    { do: 'fill', on: 'field PIN', value: 'hunter2-secret', param: 'pin' },
    { do: 'fill', on: 'field Note', value: 'Fragile', param: 'note' },
    { do: 'click', on: 'button Save' },
  );
  const proposed = await agent.succeed('propose_tool', { name: 'create_order' });
  expect(proposed.steps[0]).toBe('Open /new');
  expect(proposed.validation.tried.carrier).toBe('Pickup');
  const everything = [result, proposed, await agent.look({}), await openStore(home.path).getApp('shop')];
  const traces = readFileSync(tracesPath(home.path, 'shop'), 'utf8');
  expect(JSON.stringify(everything) + traces).not.toContain('hunter2');
  expect(traces).toContain('"name":"Stool"');
});

test('a draft is reworded with its steps kept, and a reading tool is drafted from written steps', async () => {
  const parameters = { order: { rename: 'name' } };
  await agent.succeed('propose_tool', { app: 'shop', revises: 'archive', name: 'archive_order', parameters });
  const { in_words } = await agent.succeed('get_tool', { app: 'shop', name: 'archive_order' });
  expect(in_words).toContain('Click the "Archive" button in the row {name}');

  const list = { rows: 'tbody tr', key: 'name', fields: [{ name: 'name', label: 'Name' }] };
  const written = { app: 'shop', name: 'list_orders', view: '/' };
  expect(await mcp.call('propose_tool', { ...written, steps: [{ do: 'read', rows: 1 }] })).toMatchObject({
    category: 'invalid_input',
  });
  expect(await mcp.call('propose_tool', { ...written, steps: [{ do: 'read', list }] })).toMatchObject({
    risk: 'safe',
    validation: { total: 4 },
  });
});

test('only the person approves, in a form that loops, and the tools then work with other values', async () => {
  expect(await mcp.call('review_drafts', { app: 'shop' })).toMatchObject({ category: 'not_approved' });
  for (const unseen of [accept(), accept({ archive_order: true, create_order: true })]) {
    answers = [unseen];
    expect(await mcp.call('review_drafts', { app: 'shop' })).toMatchObject({
      error: expect.stringContaining('No answer came'),
    });
  }
  expect((await openStore(home.path).getApp('shop')).tools).toEqual([]);
  answers = [accept({ _add: 'counts orders' })];
  expect(await mcp.call('review_drafts', { app: 'shop' })).toMatchObject({ approved: [], wanted: 'counts orders' });
  answers = [
    accept({ _open: 'create_order', list_orders: false }),
    accept({ name: 'add order', try_with: '{"name": "Tried", "pin": "1", "carrier": "Post"}' }),
    accept({ _yes: true }),
  ];
  expect(await mcp.call('review_drafts', { app: 'shop' })).toMatchObject({
    approved: ['shop__archive_order', 'shop__add_order'],
    validation: { passRate: 1 },
  });
  expect(asked.at(-1)).toContain('"held_back":["POST');
  expect(shop.writes()).toEqual([]);

  const order = { name: 'Desk "XL"', carrier: 'Post', pin: '4711', note: '<b>Ring</b> twice' };
  await agent.succeed('shop__add_order', order);
  await agent.succeed('shop__archive_order', { name: 'Lamp' });
  expect(shop.orders.slice(4)).toEqual([order]);
  expect(shop.orders.filter(({ archived }) => archived).map(({ name }) => name)).toEqual(['Lamp']);
});

test('written steps make a new app of a page that none serves', async ({ onTestFinished }) => {
  const other = await serveShop();
  onTestFinished(() => other.close());
  await agent.look({ url: other.url() });
  const steps = [{ do: 'read', fields: [{ name: 'open', label: 'Open orders' }] }];
  expect(await mcp.call('propose_tool', { app: 'Depot', name: 'count_orders', view: '/', steps })).toMatchObject({
    app: 'depot',
    validation: { item: { open: '4' } },
  });
});

test('acting for real needs a yes, takes the typing along, and writes once', async () => {
  await agent.look({ url: shop.url('/new') });
  await agent.act({ do: 'fill', on: 'field Name', value: 'Live one' });
  const save = [{ do: 'click', on: 'button Save' }];
  expect(await act(save, { live: true })).toMatchObject({ category: 'not_approved' });
  expect(asked.at(-1)).toMatch(/for real.*Live one.*"Save"/s);
  answers = [accept({ _yes: true })];
  const saved = await act(save, { live: true });
  expect(saved).toMatchObject({ success: true, sent: ['POST /orders'] });
  agent.shown = saved.page;
  expect(JSON.stringify((await agent.act({ do: 'read_list', on: 'button Archive' })).items)).toContain('Live one');
  expect(shop.orders.filter(({ name }) => name === 'Live one')).toHaveLength(1);
});

test("Enter in a field is judged as the form's button that it presses", async () => {
  const url = shop.page(
    '<form method=post action=/notes><label>Name <input name=name></label><button>Vorpen</button></form>',
  );
  await agent.look({ url });
  await agent.act(
    { do: 'fill', on: 'field Name', value: 'Lamp', param: 'name' },
    { do: 'press', on: 'field Name', value: 'Enter' },
  );
  await agent.succeed('propose_tool', { app: 'shop', name: 'enter_name' });
  const { drafts } = await openStore(home.path).getApp('shop');
  expect(drafts.find(({ recipe }) => recipe.name === 'enter_name')).toMatchObject({
    ticked: false,
    caution: 'Rote does not understand what it does',
  });
});
