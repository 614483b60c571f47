import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../host/store/store.ts';
import { type ExtensionBrowser, launchExtension, until } from '../support/extension.ts';
import { installLedger, type Ledger, serveLedger } from '../support/ledger.ts';
import type { McpClient } from '../support/mcp.ts';
import { press, shows } from '../support/panel.ts';

let rote: ExtensionBrowser;
let ledger: Ledger;
let mcp: McpClient;

beforeAll(async () => {
  [rote, ledger] = await Promise.all([launchExtension(), serveLedger()]);
  await installLedger(rote.home, ledger.site.url('/'), { profile: rote.profile });
  mcp = await rote.connect({ args: ['--compact'] });
});
beforeEach(() => {
  ledger.entries.length = 0;
  ledger.onWrite = undefined;
});
afterAll(async () => {
  await rote.close();
  await ledger.site.close();
});

const add = (text: unknown) => ({ tool: 'ledger__add_entry', args: { text } });
const find = (text: string) => ({ tool: 'ledger__find_entries', args: { text } });
const stored = () => ledger.entries.map(({ text }) => text);

async function makeAddingAsk() {
  await openStore(rote.home).setPolicy('ledger', 'add_entry', 'ask');
  onTestFinished(async () => void (await openStore(rote.home).setPolicy('ledger', 'add_entry', 'allow')));
}

test('a compact server lists no learned tool, and finds and calls them', async () => {
  const names = await mcp.toolNames();
  expect(names).toEqual(expect.arrayContaining(['find_tools', 'run_tools', 'read_result']));
  expect(names.filter((name) => name.includes('__'))).toEqual([]);
  const [best] = (await mcp.call('find_tools', { query: 'make a new entry', app: 'Ledger' })).items;
  expect(best).toMatchObject({ name: 'ledger__add_entry', input_schema: { required: ['text'] }, read_only: false });
  await mcp.call(best.name, { text: 'Alone' });
  expect(stored()).toEqual(['Alone']);
  expect(await mcp.call('find_tools', { query: 'zebra' })).toMatchObject({ items: [], hint: expect.any(String) });
  expect(await mcp.call('find_tools', { query: 'entry', app: 'absent' })).toMatchObject({ category: 'invalid_input' });
});

test('writes run in order, also one given twice, and a read sees those before it', async () => {
  const calls = [
    add('One'),
    add('Two'),
    add('One'),
    find('One'),
    { ...find('Two'), tool: 'mcp__rote__ledger__find_entries' },
  ];
  const { success, results } = await mcp.call('run_tools', { calls });
  expect([success, results.map(({ total }) => total)]).toEqual([true, [undefined, undefined, undefined, 2, 1]]);
  await mcp.call('run_tools', { calls: [add('Two')] });
  expect(stored()).toEqual(['One', 'Two', 'One', 'Two']);
});

test.each([
  ['wrong arguments', { tool: 'ledger__add_entry' }],
  ['an unknown tool', { tool: 'learn_app' }],
])('%s stop the rest', async (_what, wrong) => {
  expect(await mcp.call('run_tools', { calls: [add('First'), wrong, add('Third')] })).toMatchObject({
    error: expect.stringContaining('Call 2 of 3'),
    results: [{ success: true }, { category: 'invalid_input' }, { success: false, not_run: true }],
  });
  expect(stored()).toEqual(['First']);
});

test('a batch that is given up and sent again repeats no write', async () => {
  const calls = [add('Early'), add('Late')];
  const giveUp = new AbortController();
  ledger.onWrite = async () => {
    if (ledger.entries.length < 2) return;
    giveUp.abort();
    // The write's answer must not overtake the cancellation.
    await delay(2000);
  };
  await expect(mcp.call('run_tools', { calls }, { signal: giveUp.signal })).rejects.toThrow();
  expect(await mcp.call('run_tools', { calls })).toMatchObject({ category: 'outcome_unknown' });
  expect(stored()).toEqual(['Early', 'Late']);
});

test('one question shows all the calls that would ask, and a no runs none', async () => {
  await makeAddingAsk();
  const panel = await rote.openSidePanel();
  const answered = async (answer: string) => {
    const result = mcp.call('run_tools', { calls: [add('Pears'), add('Plums')] });
    expect(await shows(panel, 'Run these 2 calls?')).toMatch(/Pears.*Plums/s);
    await press(panel, answer, '[role=alert]');
    await until('the question to go', async () => !(await panel.$('[role=alert] h2')));
    return result;
  };
  expect([await answered('No'), stored()]).toMatchObject([{ category: 'not_approved' }, []]);
  expect([await answered('Yes'), stored()]).toMatchObject([{ success: true }, ['Pears', 'Plums']]);
});
