import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { listEndpoints } from '../../host/bridge/endpoints.ts';
import { profileHolder } from '../../host/browser/launch.ts';
import { ROTE_PROGRAM } from '../../host/package-paths.ts';
import { launchBrowser, TEST_BROWSER_ARGS } from '../support/browser.ts';
import { until } from '../support/extension.ts';
import { installLedger, serveLedger } from '../support/ledger.ts';
import { connectMcp, makeHome, runRote, SANDBOX, testVariables } from '../support/mcp.ts';
import { PATIENT } from '../support/patience.ts';
import { descendantsOf, survivors } from '../support/processes.ts';

const HEADLESS = { BROWSER_MODE: 'headless' };
/** Lets `rote open` run where there is no display. */
const WINDOWLESS = { CHROME_ARGS: [...TEST_BROWSER_ARGS, '--headless'].join(' ') };

let ledger;
let home;
let closers;

beforeAll(async () => {
  ledger = await serveLedger();
}, 120_000);
afterAll(() => ledger.site.close());
beforeEach(async () => {
  home = makeHome();
  closers = [];
  await installLedger(home.path, ledger.site.url(), { profile: 'rote' });
});
afterEach(async () => {
  for (const close of closers.reverse()) await close();
  home.remove();
});

async function serve(env = {}, program = undefined) {
  const mcp = await connectMcp({ home: home.path, env, program });
  closers.push(mcp.close);
  return mcp;
}

/** Adds an entry, and returns who the server took its author to be. */
async function authorOf(mcp, text) {
  const result = await mcp.call('ledger__add_entry', { text });
  expect(result, JSON.stringify(result)).toMatchObject({ success: true });
  expect(ledger.count(text)).toBe(1);
  return ledger.entries.at(-1).user;
}

async function roteOpen(args) {
  const child = spawn(process.execPath, [ROTE_PROGRAM, 'open', ...args], { env: testVariables(home.path, WINDOWLESS) });
  const exited = once(child, 'exit');
  const close = () => child.kill('SIGINT') && exited;
  closers.push(close);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (data) => {
      output += data;
    });
  }
  await until('rote open', () => output.includes('Ctrl-C') || child.exitCode !== null);
  expect(output).toMatch(/^Opened /);
  return { close, url: /Opened (\S+)/.exec(output)[1] };
}

test('a login made in `rote open` serves calls while it is open, and headless afterwards, but not a sandbox', async () => {
  const mcp = await serve(HEADLESS);
  expect(await authorOf(mcp, 'before')).toBe('nobody');
  const window = await roteOpen([ledger.site.url('/login?user=ada').replace('http://', '')]);
  await until('the login', () => ledger.site.requests.some(({ path }) => path === '/login'));
  expect(listEndpoints(home.path)).toMatchObject([{ kind: 'extension', profile: 'rote' }]);
  expect(await authorOf(mcp, 'while open')).toBe('ada');
  expect(await runRote(['open'], { home: home.path, env: WINDOWLESS })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already open'),
  });
  expect(await window.close()).toEqual([0, null]);
  expect(await authorOf(mcp, 'afterwards')).toBe('ada');
  expect(await authorOf(await serve(SANDBOX), 'in a sandbox')).toBe('nobody');
  expect(ledger.site.requests.filter(({ path }) => path === '/login')).toHaveLength(1);
}, 120_000);

test('`rote open` with no URL serves the demo', async () => {
  const { url } = await roteOpen([]);
  expect(await (await fetch(url)).text()).toContain('Bookshelf');
});

test('two servers share the persistent profile, and one goes on when the other quits', async () => {
  const servers = await Promise.all([serve(), serve()]);
  await Promise.all(servers.map((mcp, index) => authorOf(mcp, `shared ${index}`)));
  const [{ pid }, ...more] = listEndpoints(home.path);
  expect(more).toEqual([]);
  const [holder, guest] = servers[0].pid === pid ? servers : servers.toReversed();
  ledger.onWrite = async () => {
    ledger.onWrite = undefined;
    void holder.close();
    await until('the holder to be leaving', () => listEndpoints(home.path).length === 0);
  };
  await authorOf(guest, 'as the holder quits');
  await authorOf(guest, 'alone');
});

test("a server waits for a killed one's browser, which is slow to close", async () => {
  const [killed, next] = await Promise.all([serve(), serve()]);
  await authorOf(killed, 'before the slow close');
  const browserPid = profileHolder(join(home.path, 'profile'));
  process.kill(browserPid, 'SIGSTOP');
  process.kill(killed.pid, 'SIGKILL');
  const closing = delay(7000).then(() => process.kill(browserPid, 'SIGCONT'));
  closers.push(() => closing);
  await until('the server to be gone', () => listEndpoints(home.path).length === 0);
  await authorOf(next, 'after the slow close');
});

test('generated servers, which trust only their own tools, take turns with the persistent profile', async () => {
  const other = await installLedger(home.path, ledger.site.url(), { profile: 'rote', name: 'other' });
  const servers = await Promise.all(
    ['ledger', other].map((app) => serve(HEADLESS, join(home.path, 'MCPs', app, 'server', 'index.mjs'))),
  );
  const results = await Promise.all(servers.map((mcp, index) => mcp.call('add_entry', { text: `turn ${index}` })));
  expect(results, JSON.stringify(results)).toMatchObject([{ success: true }, { success: true }]);
  expect(['turn 0', 'turn 1'].map(ledger.count)).toEqual([1, 1]);
});

test.runIf(process.platform === 'linux')('no browser is launched on an everyday profile', async () => {
  const everyday = join(home.path, 'chromium');
  const mcp = await serve({ ...HEADLESS, XDG_CONFIG_HOME: home.path, CHROME_USER_DATA_DIR: everyday });
  expect(await mcp.call('ledger__add_entry', { text: 'everyday' })).toMatchObject({
    error: expect.stringContaining("Chromium's everyday profile"),
  });
  expect([existsSync(everyday), ledger.count('everyday')]).toEqual([false, 0]);
});

test('a profile that another browser has open is named', async () => {
  const directory = join(home.path, 'my profile');
  const other = await launchBrowser({ userDataDir: directory });
  closers.push(other.close);
  const mcp = await serve({ ...HEADLESS, CHROME_USER_DATA_DIR: directory });
  expect(await mcp.call('ledger__add_entry', { text: 'in use' })).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining(`${directory} is in use`),
  });
  await other.close();
  await authorOf(mcp, 'in use');
});

test.each([
  ['is missing', { CHROME_PATH: '/no/such/chrome' }, 'CHROME_PATH is "/no/such/chrome"'],
  ['is no browser', { CHROME_PATH: 'false' }, 'did not start'],
])('a browser that %s is named, and leaves no temporary profile', async (_what, env, words) => {
  const mcp = await serve({ ...SANDBOX, ...env, TMPDIR: home.path });
  expect(await mcp.call('ledger__find_entries', { text: 'x' })).toMatchObject({
    category: 'browser_unavailable',
    error: expect.stringContaining(words),
  });
  expect(readdirSync(home.path).filter((name) => name.includes('sandbox'))).toEqual([]);
});

test('a browser that crashes in a write is relaunched, and the write is not sent again', async () => {
  const mcp = await serve(HEADLESS);
  ledger.onWrite = async () => {
    ledger.onWrite = undefined;
    process.kill(descendantsOf(mcp.pid)[0].pid, 'SIGKILL');
  };
  expect(await mcp.call('ledger__add_entry', { text: 'crash' })).toMatchObject({ category: 'outcome_unknown' });
  await authorOf(mcp, 'after the crash');
  expect(ledger.count('crash')).toBe(1);
});

test('when the client closes stdin, the server exits and leaves no browser or temporary profile', async () => {
  const env = testVariables(home.path, { ...SANDBOX, TMPDIR: home.path });
  const server = spawn(process.execPath, [ROTE_PROGRAM, 'serve'], { env });
  closers.push(() => server.kill());
  const params = { name: 'ledger__find_entries', arguments: { text: 'x' } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\r\n`);
  expect(String(await once(server.stdout, 'data'))).toContain('\\"success\\":true');
  const sandboxes = () => readdirSync(home.path).filter((name) => name.startsWith('rote-sandbox-'));
  const started = descendantsOf(server.pid);
  expect([sandboxes().length, started.length > 0]).toEqual([1, true]);
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect(sandboxes()).toEqual([]);
  await expect.poll(() => survivors(started), { timeout: 20_000 }).toEqual([]);
});

test('a killed server takes its browser with it, and the next removes its temporary profile', async () => {
  const env = { ...SANDBOX, TMPDIR: home.path };
  const killed = await serve(env);
  await authorOf(killed, 'before the kill');
  const started = descendantsOf(killed.pid);
  process.kill(killed.pid, 'SIGKILL');
  await expect.poll(() => survivors(started), { timeout: 20_000 }).toEqual([]);
  const next = await serve(env);
  await authorOf(next, 'after the kill');
  await expect
    .poll(() => readdirSync(home.path).filter((name) => name.startsWith('rote-sandbox-')), PATIENT)
    .toEqual([expect.stringContaining(`-${next.pid}-`)]);
});

test('a remote browser wins over the modes, and is left as it was found', async () => {
  const userDataDir = join(home.path, 'remote');
  const { browser, close } = await launchBrowser({ userDataDir, pipe: false });
  closers.push(close);
  await (await browser.newPage()).goto(ledger.site.url('/login?user=cy'));
  const tabs = async () => (await browser.pages()).map((page) => page.url());
  const before = await tabs();
  const [port] = readFileSync(join(userDataDir, 'DevToolsActivePort'), 'utf8').split('\n');
  for (const env of [{ CHROME_CDP_URL: `127.0.0.1:${port}` }, { BROWSER_WS_ENDPOINT: browser.wsEndpoint() }]) {
    const mcp = await serve({ ...SANDBOX, ...env });
    expect(await authorOf(mcp, Object.keys(env)[0])).toBe('cy');
    await mcp.close();
    await expect.poll(tabs, PATIENT).toEqual(before);
  }
});

test('servers on one remote browser share no tab, neither the person’s nor their own', async () => {
  const { browser, close } = await launchBrowser({ userDataDir: join(home.path, 'shared'), pipe: false });
  closers.push(close);
  await (await browser.newPage()).goto(ledger.site.url());
  const servers = await Promise.all([1, 2, 3].map(() => serve({ BROWSER_WS_ENDPOINT: browser.wsEndpoint() })));
  const texts = servers.map((_mcp, server) => [1, 2, 3, 4].map((turn) => `shared-${server}-${turn}`));
  await Promise.all(
    servers.map(async (mcp, server) => {
      for (const text of texts[server])
        expect(await mcp.call('ledger__add_entry', { text })).toMatchObject({ success: true });
    }),
  );
  const stored = ledger.entries.map(({ text }) => text).filter((text) => text.includes('shared-'));
  expect(stored.sort()).toEqual(texts.flat());
});

test.each(['CHROME_CDP_URL', 'BROWSER_WS_ENDPOINT'])(
  '%s with no browser behind it is named, without its key',
  async (name) => {
    const host = new URL(ledger.site.origin).host;
    const mcp = await serve({ [name]: `${host}/farm?key=hunter2` });
    const result = await mcp.call('ledger__find_entries', { text: 'x' });
    expect(result).toMatchObject({ category: 'browser_unavailable', error: expect.stringContaining(host) });
    expect(JSON.stringify(result)).not.toContain('hunter2');
  },
);
