import { afterAll, beforeAll, expect, test } from 'vitest';
import { mcpToolName } from '../../host/mcp/tool-name.ts';
import { openStore } from '../../host/store/store.ts';
import { until } from '../support/extension.ts';
import { installLedger, LEDGER_RECIPES, serveLedger } from '../support/ledger.ts';
import { connectMcp, makeHome, runRote, SANDBOX } from '../support/mcp.ts';
import { descendantsOf } from '../support/processes.ts';

const LONG_NAME = 'find_entries_of_the_ledger_by_their_whole_text_and_nothing_less';

let home;
let ledger;
let mcp;

beforeAll(async () => {
  home = makeHome();
  ledger = await serveLedger();
  const recipes = [...LEDGER_RECIPES, { ...LEDGER_RECIPES[2], id: LONG_NAME, name: LONG_NAME }];
  await installLedger(home.path, ledger.site.url(), { profile: 'sandbox', recipes });
  await installLedger(home.path, 'http://drafts.localhost/', { profile: 'sandbox', name: 'drafts', approve: false });
  mcp = await connectMcp({ home: home.path, env: SANDBOX });
}, 120_000);

afterAll(async () => {
  await mcp?.close();
  await ledger.site.close();
  home.remove();
});

test('drafts, unknown tools and wrong arguments are refused before any browser starts', async () => {
  expect((await mcp.toolNames()).filter((name) => name.startsWith('drafts'))).toEqual([]);
  const refusals = [
    ['drafts__add_entry', { text: 'x' }, 'not_approved', 'is a draft'],
    ['ledger__add_entri', { text: 'x' }, 'invalid_input', 'add_entri'],
    ['absent__add_entry', { text: 'x' }, 'invalid_input', 'absent'],
    ['../ledger__add_entry', { text: 'x' }, 'invalid_input', 'no tool'],
    ['ledger__add_entry', {}, 'invalid_input', 'text'],
    ['learn_app', { url: 'chrome://settings' }, 'invalid_input', 'http and https'],
    ['learn_app', { url: ledger.site.url() }, 'invalid_input', 'already learned'],
    ['validate_app', { app: 'drafts' }, 'not_approved', 'no approved tools'],
  ];
  for (const [name, args, category, words] of refusals) {
    expect(await mcp.call(name, args)).toMatchObject({ category, error: expect.stringContaining(words) });
  }
  expect(descendantsOf(mcp.pid)).toEqual([]);
});

test('list_apps shows tools and drafts, and finds the app of a URL typed without its scheme', async () => {
  expect((await mcp.call('list_apps')).items).toMatchObject([
    { name: 'drafts', tools: [], drafts: expect.arrayContaining(['add_entry']) },
    { name: 'ledger', tools: expect.arrayContaining(['ledger__add_entry']), drafts: [] },
  ]);
  expect(await mcp.call('list_apps', { url: 'Drafts.localhost/a' })).toMatchObject({ items: [{ name: 'drafts' }] });
  expect(await mcp.call('list_apps', { url: 'other.localhost' })).toMatchObject({ success: true, total: 0 });
});

test('a tool is called by its shortened name', async () => {
  const name = mcpToolName('ledger', LONG_NAME);
  expect(await mcp.toolNames()).toContain(name);
  expect(await mcp.call(name, { text: 'none' })).toMatchObject({ success: true, items: [] });
});

test('validate_app reports on each tool with progress, and writes nothing', async () => {
  const progress = [];
  const report = await mcp.call('validate_app', { app: 'Ledger' }, { onprogress: (update) => progress.push(update) });
  expect(report.tools).toContainEqual(expect.objectContaining({ tool: 'add_entry', passed: true, how: 'rehearsed' }));
  expect(progress).not.toEqual([]);
  expect(ledger.entries).toEqual([]);
});

test('a tool that is turned off leaves the list and cannot be called', async () => {
  const before = mcp.listChanges();
  await openStore(home.path).setPolicy('ledger', 'attach_file', 'off');
  await until('tools/list_changed', () => mcp.listChanges() > before);
  expect(await mcp.toolNames()).not.toContain('ledger__attach_file');
  expect(await mcp.call('ledger__attach_file', { file: {} })).toMatchObject({ category: 'not_approved' });
});

test('--apps hides the other apps from every tool', async () => {
  const narrow = await connectMcp({ home: home.path, env: SANDBOX, args: ['--apps', 'Drafts, absent'] });
  try {
    expect((await narrow.toolNames()).filter((name) => name.includes('__'))).toEqual([]);
    expect(await narrow.call('list_apps')).toMatchObject({ items: [{ name: 'drafts' }] });
    expect(await narrow.call('ledger__add_entry', { text: 'x' })).toMatchObject({ category: 'invalid_input' });
    expect(await narrow.call('validate_app', { app: 'ledger' })).toMatchObject({ category: 'invalid_input' });
    expect(narrow.stderr()).toContain('--apps names "absent"');
  } finally {
    await narrow.close();
  }
});

test('learn_app leaves drafts, which become tools only once a person approves them', async () => {
  const url = `${ledger.site.crossOrigin}/`;
  const { app, drafts } = await mcp.call('learn_app', { url, name: 'learned' });
  const { name } = drafts.find(({ parameters, risk }) => risk !== 'safe' && /^text/.test(parameters[0]));
  expect(await mcp.call(`${app}__${name}`, { text: 'early' })).toMatchObject({ category: 'not_approved' });
  expect(ledger.entries).toEqual([]);
  expect(await runRote(['approve', app, name], { home: home.path, env: SANDBOX })).toMatchObject({ code: 0 });
  expect(await mcp.call(`${app}__${name}`, { text: 'approved' })).toMatchObject({ success: true });
  expect(ledger.entries).toMatchObject([{ text: 'approved' }]);
}, 180_000);
