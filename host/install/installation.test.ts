import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { EXTENSION_ID, EXTENSION_KEY } from '../../shared/bridge/extension-id.ts';
import { makeHome } from '../../tests/support/mcp.ts';
import { saveRegistry } from '../../tests/support/registry.ts';
import { programPaths } from '../browser/find-browser.ts';
import { KNOWN_BROWSERS } from '../browser/known-browsers.ts';
import { guardedFolderOf } from './host-copy.ts';
import { Installation } from './installation.ts';
import { launcherText } from './launcher.ts';
import { browserNamed, hostLocations } from './locations.ts';

let user;
beforeEach(() => {
  user = makeHome("rote é 'user' $HOME ");
});
afterEach(() => user.remove());

const FILE = '/NativeMessagingHosts/dev.rote.host.json';
const KEY = '\\NativeMessagingHosts\\dev.rote.host';
const MAC = '/u/Library/Application Support';

test.each([
  ['linux', 'chrome', [`/u/.config/google-chrome${FILE}`]],
  ['linux', 'chromium', [`/u/.config/chromium${FILE}`]],
  ['linux', 'edge', [`/u/.config/microsoft-edge${FILE}`]],
  ['linux', 'brave', [`/u/.config/BraveSoftware/Brave-Browser${FILE}`]],
  ['darwin', 'chrome', [`${MAC}/Google/Chrome${FILE}`]],
  ['darwin', 'chromium', [`${MAC}/Chromium${FILE}`]],
  ['darwin', 'edge', [`${MAC}/Microsoft Edge${FILE}`]],
  ['darwin', 'brave', [`${MAC}/BraveSoftware/Brave-Browser${FILE}`, `${MAC}/Google/Chrome${FILE}`]],
  ['win32', 'chrome', [`HKCU\\Software\\Google\\Chrome${KEY}`]],
  ['win32', 'chromium', [`HKCU\\Software\\Chromium${KEY}`]],
  ['win32', 'edge', [`HKCU\\Software\\Microsoft\\Edge${KEY}`]],
  ['win32', 'brave', [`HKCU\\Software\\BraveSoftware\\Brave-Browser${KEY}`, `HKCU\\Software\\Google\\Chrome${KEY}`]],
])('on %s, %s is given the host where it looks', (system, name, locations) => {
  expect(hostLocations(browserNamed(name), { system, userHome: '/u', variables: {} })).toEqual(locations);
});

test('browsers are looked for where each system installs them', () => {
  const edge = browserNamed('Microsoft Edge');
  const variables = { PATH: '/a:/b', 'PROGRAMFILES(X86)': 'C:\\Program Files (x86)' };
  const paths = (system) => programPaths(edge, { system, userHome: '/u', variables });
  expect(paths('linux')).toContain('/b/microsoft-edge');
  expect(paths('darwin')).toContain('/u/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge');
  expect(paths('win32')).toEqual(['C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe']);
});

/** Stands in for `reg.exe`. */
function registry(keys = new Map()) {
  const files = new Map();
  return async (_program, [verb, key, ...rest]) => {
    if (verb === 'import') keys.set(...files.get(key));
    else if (verb === 'add') keys.set(key, rest[rest.indexOf('/d') + 1]);
    else if (!keys.has(key)) throw new Error('The system was unable to find the specified registry key or value.');
    else if (verb === 'delete') keys.delete(key);
    else if (verb === 'export') files.set(rest[0], [key, keys.get(key)]);
    return `\r\n${key}\r\n    (Default)    REG_SZ    ${keys.get(key)?.replace('é', '\uFFFD')}\r\n`;
  };
}

/** A `dist` in Documents, whose host says where it runs from. */
function builtFolder() {
  const dist = join(user.path, 'Documents', 'dist');
  for (const part of ['host', 'templates']) mkdirSync(join(dist, part), { recursive: true });
  writeFileSync(join(dist, 'host', 'native-host.js'), 'process.stdout.write(import.meta.url)');
  return dist;
}

test('on macOS the host runs from a copy, and a home in a guarded folder is noticed', async () => {
  const machine = { system: 'darwin', userHome: user.path, variables: {} };
  const installation = new Installation(join(user.path, 'rote'), machine, registry(), builtFolder());
  await installation.register([browserNamed('chrome')]);
  rmSync(join(user.path, 'Documents'), { recursive: true });
  expect(execFileSync(installation.launcher, { encoding: 'utf8' })).toContain('/rote/native-host/package/dist/host/');
  const guarded = ['documents/rote', 'Documents 2'].map((home) => guardedFolderOf(join(user.path, home), machine));
  expect(guarded).toEqual([join(user.path, 'Documents'), undefined]);
});

test('Brave with a profile of its own gets the host in its standard location too', async () => {
  const installation = new Installation(user.path, { system: 'linux', userHome: user.path, variables: {} });
  const [profile, standard] = ['own', '.config/BraveSoftware/Brave-Browser'].map((name) => join(user.path, name));
  expect(await installation.registerInProfile(profile, 'chromium')).toEqual([profile + FILE]);
  expect(await installation.registerInProfile(profile, 'brave-browser')).toEqual([profile + FILE, standard + FILE]);
  expect(await installation.launcherAt(standard + FILE)).toBe(installation.launcher);
});

test("on Windows, a test run leaves the everyday browser's keys as they were", async () => {
  const machine = { system: 'win32', userHome: user.path, variables: {} };
  const keys = new Map([[`HKCU\\Software\\Chromium${KEY}`, 'C:\\everyday.json']]);
  const [before, run] = [[...keys], registry(keys)];
  const restore = await saveRegistry(machine, run);
  await new Installation(user.path, machine, run).registerInProfile(user.path);
  expect(keys.size).toBe(4);
  await restore();
  expect([...keys]).toEqual(before);
});

test.each(['linux', 'darwin', 'win32'])('on %s, uninstalling undoes the set-up and keeps the apps', async (system) => {
  const home = join(user.path, 'rote');
  mkdirSync(join(home, 'MCPs', 'notes'), { recursive: true });
  const installation = new Installation(
    home,
    { system, userHome: user.path, variables: {} },
    registry(),
    builtFolder(),
  );
  const written = new Set([
    ...(await installation.register(KNOWN_BROWSERS)),
    ...(await installation.registerInProfile(join(user.path, 'custom'))),
  ]);
  expect(written.size).toBe(system === 'win32' ? 4 : 5);
  for (const location of written) expect(await installation.launcherAt(location)).toBe(installation.launcher);
  expect(readFileSync(installation.launcher, 'utf8')).toContain('native-host.js');

  expect(new Set(await installation.unregister())).toEqual(written);
  for (const location of written) expect(await installation.isRegistered(location)).toBe(false);
  expect(existsSync(installation.launcher)).toBe(false);
  expect(existsSync(join(home, 'MCPs', 'notes'))).toBe(true);
  expect(await installation.unregister()).toEqual([]);
});

test.each([
  ['where it was', process.execPath],
  ['moved by an upgrade', '/gone/bin/node'],
])('the launcher runs with a bare PATH and odd paths, with Node %s', (_where, node) => {
  const program = join(user.path, 'host.js');
  const launcher = join(user.path, 'launcher');
  writeFileSync(program, 'process.stdout.write(process.env.ROTE_HOME)');
  const facts = { home: user.path, node, program, searchPath: dirname(process.execPath) };
  writeFileSync(launcher, launcherText(facts, 'linux'), { mode: 0o700 });
  expect(execFileSync(launcher, { env: { PATH: '/nowhere' }, encoding: 'utf8' })).toBe(user.path);
});

test('the Windows launcher keeps percent signs and accents as they are', () => {
  const text = launcherText(
    { home: 'C:\\Zoë\\100% a&b', node: 'C:\\n.exe', program: 'C:\\h.js', searchPath: '' },
    'win32',
  );
  expect(text).toContain('chcp 65001 >nul <nul\r\nset "ROTE_HOME=C:\\Zoë\\100%% a&b"\r\n');
});

test("the extension's id follows from its key", () => {
  const digits = createHash('sha256').update(Buffer.from(EXTENSION_KEY, 'base64')).digest('hex').slice(0, 32);
  expect(digits.replace(/./g, (digit) => 'abcdefghijklmnop'[Number.parseInt(digit, 16)])).toBe(EXTENSION_ID);
});
