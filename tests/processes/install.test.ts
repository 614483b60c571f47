import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { listEndpoints } from '../../host/bridge/endpoints.ts';
import { DIST } from '../../host/package-paths.ts';
import { ROOT } from '../../scripts/root.ts';
import { launchExtension, until } from '../support/extension.ts';
import { makeHome, runRote, testVariables } from '../support/mcp.ts';

let user;
let home;
let env;

beforeEach(() => {
  user = makeHome("rote Zoë's ");
  home = join(user.path, 'data');
  env = { HOME: user.path, XDG_CONFIG_HOME: join(user.path, 'config') };
});
afterEach(() => user.remove());

const rote = (args, more = {}) => runRote(args, { home, cwd: user.path, env: { ...env, ...more } });
const failures = async () =>
  JSON.parse((await rote(['doctor', '--json'])).stdout).checks.filter(({ state }) => state === 'failed');

test.runIf(process.platform === 'linux').each([
  ['chromium', 'chromium'],
  ['brave-browser', 'BraveSoftware/Brave-Browser'],
])('with %s on the PATH, the host is registered there, and uninstall removes it', async (program, folder) => {
  writeFileSync(join(user.path, program), '', { mode: 0o755 });
  const manifest = join(env.XDG_CONFIG_HOME, folder, 'NativeMessagingHosts', 'dev.rote.host.json');
  const { code, stdout } = await rote(['setup'], { PATH: user.path });
  expect(code).toBe(0);
  for (const words of [manifest, join(DIST, 'extension'), 'claude mcp add rote']) expect(stdout).toContain(words);
  expect(existsSync(JSON.parse(readFileSync(manifest, 'utf8')).path)).toBe(true);
  expect((await rote(['uninstall'])).stdout).toContain(manifest);
  expect(existsSync(manifest)).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'setup writes an entry for each client named, and keeps the rest',
  async () => {
    const files = [
      '.claude.json',
      'config/Claude/claude_desktop_config.json',
      '.cursor/mcp.json',
      'config/Code/User/mcp.json',
    ];
    const [code, desktop, cursor, editor] = files.map((file) => join(user.path, file));
    const read = (file) => readFileSync(file, 'utf8');
    const kept = '{\r\n\t// Mine\r\n\t"servers": {\r\n\t\t"other": { "command": "other" },';
    const pinnedEntry = '{ "mcpServers": { "rote": { "command": "npx", "args": ["rote", "serve", "--compact"] } } }';
    for (const file of [cursor, editor]) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(code, '{ "projects": {} }', { mode: 0o600 });
    writeFileSync(cursor, pinnedEntry);
    writeFileSync(editor, `${kept}\r\n\t}\r\n}\r\n`);
    const setUp = (...args) => rote(['setup', '--browser', 'chromium', ...args], { CLAUDE_CONFIG_DIR: '' });

    expect((await setUp()).stdout).toContain(`${editor}:\n  {"servers":{"rote":{"type":"stdio"`);
    expect((await setUp('--client', 'cursor,emacs')).stderr).toContain('Use one of claude-code');
    expect(existsSync(desktop)).toBe(false);

    const all = ['--client', 'Claude Code,claude-desktop', '--client', 'cursor, VS Code'];
    expect((await setUp(...all)).stdout).toContain('has another "rote" entry');
    const entry = { command: process.execPath, args: [join(DIST, 'host/rote.js'), 'serve'], env: { ROTE_HOME: home } };
    expect(JSON.parse(read(code))).toEqual({ projects: {}, mcpServers: { rote: entry } });
    expect(statSync(code).mode & 0o777).toBe(0o600);
    expect(JSON.parse(read(desktop))).toEqual({ mcpServers: { rote: entry } });
    expect(read(cursor)).toBe(pinnedEntry);
    const written = read(editor);
    expect(written.startsWith(kept)).toBe(true);
    expect(parse(written).servers.rote).toEqual({ type: 'stdio', ...entry });
    expect((await setUp(...all)).stdout).toContain('VS Code has Rote already');
    expect(read(editor)).toBe(written);
  },
);

test('installed under spaces and accents, it works with a bare PATH; once it has moved, doctor names the fix', async () => {
  const installed = join(user.path, 'my prögrams');
  mkdirSync(installed);
  for (const path of [DIST, join(ROOT, 'package.json')])
    cpSync(path, path.replace(ROOT, `${installed}/`), { recursive: true });
  const userDataDir = join(user.path, 'browser');
  // The browser is already running, and has no ROTE_HOME of its own.
  const chrome = await launchExtension({
    home,
    userDataDir,
    host: false,
    folder: join(installed, 'dist', 'extension'),
    env: { ...env, PATH: '/usr/bin:/bin', ROTE_HOME: undefined },
  });
  try {
    const setUp = [join(installed, 'dist/host/rote.js'), 'setup', '--user-data-dir', userDataDir];
    execFileSync(process.execPath, setUp, { env: testVariables(home, env) });
    await chrome.openPopup();
    await until('the host', () => listEndpoints(home).length === 1);
    expect(await failures()).toEqual([]);
  } finally {
    await chrome.close();
  }
  renameSync(installed, `${installed} 2`);
  expect(await failures()).toMatchObject([
    {
      link: 'native host',
      detail: expect.stringContaining('Cannot find module'),
      fix: expect.stringContaining('rote setup'),
    },
    { link: 'extension', fix: expect.stringContaining('chrome://extensions') },
  ]);
}, 120_000);

test('before any set-up, doctor fails and names the command', async () => {
  const { code, stdout } = await rote(['doctor'], { CHROME_PATH: '/no/such/chrome' });
  expect(code).toBe(1);
  expect(stdout).toMatch(/failed +native host .*\n +Fix: Run `rote setup`/);
  expect(stdout).toMatch(/failed +browser +CHROME_PATH is/);
});

test.each([
  [['frobnicate'], 2, 'unknown command'],
  [['setup', '--browser', 'firefox'], 2, 'chrome, chromium, edge, brave'],
  [['serve', '--port', '80x'], 2, 'A port is a number'],
  [['serve', '--transport', 'ws'], 2, 'stdio, sse, http'],
  [['open', 'chrome://settings'], 1, 'http and https'],
])('rote %j exits with %i, says why and stores nothing', async (args, code, words) => {
  expect(await rote(args)).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(words) });
  expect(readdirSync(user.path)).toEqual([]);
});
