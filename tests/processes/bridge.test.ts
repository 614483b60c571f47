import { spawnSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listEndpoints } from '../../host/bridge/endpoints.ts';
import { Installation } from '../../host/install/installation.ts';
import { EXTENSION_FOLDER } from '../../host/package-paths.ts';
import { openStore } from '../../host/store/store.ts';
import { LIMITS } from '../../shared/result/limits.ts';
import { launchExtension, until } from '../support/extension.ts';
import { installLedger, serveLedger } from '../support/ledger.ts';
import { connectMcp, makeHome, runRote } from '../support/mcp.ts';
import { descendantsOf, survivors } from '../support/processes.ts';

let home;
let ledger;
let chrome;
let mcp;

beforeAll(async () => {
  home = makeHome();
  ledger = await serveLedger();
  // The client starts first, and finds the browser once that is there.
  mcp = await connectMcp({ home: home.path });
  await mcp.toolNames();
  chrome = await launchExtension({ home: home.path });
  await chrome.openPage(ledger.site.url('/login?user=ada'));
  await installLedger(home.path, ledger.site.url(), { profile: chrome.profile });
}, 120_000);

afterAll(async () => {
  await mcp?.close();
  await chrome?.close();
  await ledger.site.close();
  home.remove();
});

const add = (text, more = {}, client = mcp) => client.call('ledger__add_entry', { text, ...more });

test("an approved tool is announced, and runs in the person's browser as them", async () => {
  await until('tools/list_changed', () => mcp.listChanges() > 0);
  const { tools } = await mcp.client.listTools();
  const hints = (name) => tools.find((tool) => tool.name === name).annotations;
  expect(hints('ledger__add_entry')).toEqual({ readOnlyHint: false, destructiveHint: false });
  expect(hints('ledger__find_entries').readOnlyHint).toBe(true);
  expect(await add('first')).toMatchObject({ success: true });
  expect(ledger.entries).toEqual([{ text: 'first', user: 'ada' }]);
  expect(await mcp.call('ledger__find_entries', { text: 'first' })).toMatchObject({ items: ledger.entries });
});

test('health_check and doctor make a round trip to the extension', async () => {
  const link = expect.objectContaining({ link: 'extension', state: 'ok' });
  expect(await mcp.call('health_check')).toMatchObject({ healthy: true, links: expect.arrayContaining([link]) });
  const { stdout, code } = await runRote(['doctor', '--json'], { home: home.path, env: { HOME: home.path } });
  expect(JSON.parse(stdout)).toMatchObject({ success: true, checks: expect.arrayContaining([link]) });
  expect(code).toBe(0);
});

test('two clients call at once, and one quits and returns', async () => {
  let other = await chrome.connect();
  const results = await Promise.all([add('a1'), add('b1', {}, other)]);
  await other.close();
  results.push(await add('a2'));
  other = await chrome.connect();
  results.push(...(await Promise.all([add('a3'), add('b2', {}, other)])));
  expect(results.filter(({ success }) => !success)).toEqual([]);
  expect(['a1', 'a2', 'a3', 'b1', 'b2'].map(ledger.count)).toEqual([1, 1, 1, 1, 1]);
});

test.each([
  ['service worker', () => chrome.killWorker()],
  ['host', (pid) => process.kill(pid, 'SIGKILL')],
])('when the %s is killed in the middle of a write, it happens once and the next call works', async (part, kill) => {
  const { pid, id } = await chrome.endpoint();
  ledger.onWrite = async () => {
    ledger.onWrite = undefined;
    await kill(pid);
    await until('the host to go', () => listEndpoints(home.path).every((endpoint) => endpoint.id !== id));
  };
  expect(await add(part)).toMatchObject({ success: false, category: 'outcome_unknown' });
  expect(await add(`after the ${part}`)).toMatchObject({ success: true });
  expect(await add(part)).toMatchObject({ success: false, hint: expect.stringContaining('repeat') });
  expect(ledger.count(part)).toBe(1);
  expect(await add(part, { repeat: true })).toMatchObject({ success: true });
  expect(ledger.count(part)).toBe(2);
});

describe('the limit on arguments', () => {
  const attach = (base64) => mcp.call('ledger__attach_file', { file: { name: 'a.bin', base64 } });

  test('just under it, an upload reaches the extension in chunks and arrives whole', async () => {
    const bytes = randomBytes((LIMITS.argumentBytes / 4) * 3 - 100);
    const { id } = await chrome.endpoint();
    expect(await attach(bytes.toString('base64'))).toMatchObject({ success: true });
    expect(ledger.entries.at(-1).text).toBe(createHash('sha256').update(bytes).digest('hex'));
    expect((await chrome.endpoint()).id).toBe(id);
  }, 180_000);

  test.each([
    ['just', 1],
    ['far', 4],
  ])('%s over it, the call is refused by name and the client stays connected', async (_how, times) => {
    const before = ledger.entries.length;
    expect(await attach('A'.repeat(LIMITS.argumentBytes * times))).toMatchObject({
      category: 'invalid_input',
      error: expect.stringContaining('limit of 25 MB'),
    });
    expect(ledger.entries).toHaveLength(before);
    expect(await mcp.call('list_apps')).toMatchObject({ total: 1 });
  });
});

test.runIf(process.platform === 'linux')('a web page has no port to connect to', async () => {
  const listening = ['tcp', 'tcp6']
    .flatMap((table) => readFileSync(`/proc/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    // 0A is the state of a listening socket.
    .filter((columns) => columns[3] === '0A')
    .map((columns) => `socket:[${columns[9]}]`);
  const portsOf = (pid) => {
    // A file that closes while it is being listed makes `ls` fail, so its exit code is ignored.
    const open = spawnSync('ls', ['-l', `/proc/${pid}/fd/`], { encoding: 'utf8' }).stdout;
    return listening.filter((socket) => open.includes(socket));
  };
  // The ledger's own port shows that a port would be found.
  expect(portsOf(process.pid)).toHaveLength(1);
  expect([mcp.pid, (await chrome.endpoint()).pid].flatMap(portsOf)).toEqual([]);
  const page = await chrome.openPage(ledger.site.url('/search'));
  expect(await page.evaluate('typeof chrome.runtime')).toBe('undefined');
  await page.close();
});

test('with two profiles, each app runs in its own, and never in the other', async () => {
  const second = await launchExtension({ home: home.path, userDataDir: join(home.path, 'second') });
  const started = descendantsOf(second.browser.process().pid);
  let name;
  try {
    await second.openPage(ledger.site.url('/login?user=bo'));
    name = await installLedger(home.path, ledger.site.url(), { profile: second.profile, name: 'other' });
    await Promise.all([add('by ada'), mcp.call(`${name}__add_entry`, { text: 'by bo' })]);
    expect(ledger.entries).toContainEqual({ text: 'by ada', user: 'ada' });
    expect(ledger.entries).toContainEqual({ text: 'by bo', user: 'bo' });
  } finally {
    await second.close();
  }
  expect(await mcp.call(`${name}__add_entry`, { text: 'closed' })).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining('profile that this app was learned in'),
  });
  expect(ledger.count('closed')).toBe(0);
  expect(started.some(({ command }) => command.includes('native-host.js'))).toBe(true);
  await expect.poll(() => survivors(started), { timeout: 20_000 }).toEqual([]);
  await openStore(home.path).removeApp(name);
});

test('an extension from another folder has the same id, and says so when it is of another version', async () => {
  const elsewhere = makeHome('rote é copy ');
  const folder = join(elsewhere.path, 'extension');
  cpSync(EXTENSION_FOLDER, folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, version: '99.0.0' }));
  const newer = await launchExtension({ home: elsewhere.path, folder });
  try {
    await installLedger(elsewhere.path, ledger.site.url(), { profile: newer.profile });
    expect(await add('mismatch', {}, await newer.connect())).toMatchObject({
      category: 'browser_unavailable',
      error: expect.stringContaining('the extension is 99.0.0'),
    });
    await (await newer.openPopup()).waitForFunction('document.body.innerText.includes("99.0.0")');
    expect(ledger.count('mismatch')).toBe(0);
  } finally {
    await newer.close();
    elsewhere.remove();
  }
});

test.runIf(process.platform !== 'win32')(
  'the extension tries again where the launcher eats its first message',
  async () => {
    const other = makeHome();
    const installation = new Installation(other.path);
    await installation.registerInProfile(join(other.path, 'test-browser'));
    const eatOnce = `[ -e "$0.ate" ] || { touch "$0.ate"; cat >/dev/null; exit; }`;
    const launcher = readFileSync(installation.launcher, 'utf8');
    writeFileSync(
      installation.launcher,
      launcher.replace('\n', () => `\n${eatOnce}\n`),
    );
    const browser = await launchExtension({ home: other.path, host: false });
    try {
      await until('the second host', () => listEndpoints(other.path).length > 0);
      expect(existsSync(`${installation.launcher}.ate`)).toBe(true);
    } finally {
      await browser.close();
      other.remove();
    }
  },
);
