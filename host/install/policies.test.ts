import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXTENSION_ID } from '../../shared/bridge/extension-id.ts';
import { makeHome } from '../../tests/support/mcp.ts';
import { browserNamed } from './locations.ts';
import { blockingPolicies, readPolicies } from './policies.ts';

const chrome = browserNamed('chrome');
const on = (system) => ({ system, userHome: '/Users/al', variables: {} });
const names = (policies) => blockingPolicies(policies).map(({ name }) => name);

test.each([
  [{ NativeMessagingUserLevelHosts: false }],
  [{ NativeMessagingBlocklist: ['*'] }],
  [{ DeveloperToolsAvailability: 2 }],
  [{ DeveloperToolsDisabled: true }],
  [{ RemoteDebuggingAllowed: false }],
  [{ ExtensionInstallBlocklist: [EXTENSION_ID] }],
  [{ ExtensionDeveloperModeSettings: 1 }],
  [{ ExtensionSettings: { '*': { blocked_permissions: ['debugger'] } } }],
  [{ ExtensionSettings: { '*': { runtime_blocked_hosts: ['*://bank.test'] } } }],
  [{ DisableScreenshots: true }],
])('%j is named', (policies) => {
  expect(names(policies)).toEqual(Object.keys(policies));
});

test('policies that make an exception for Rote are not', () => {
  expect(
    names({
      NativeMessagingBlocklist: ['*'],
      NativeMessagingAllowlist: ['dev.rote.host'],
      DeveloperToolsDisabled: true,
      DeveloperToolsAvailability: 1,
      ExtensionSettings: {
        '*': { installation_mode: 'blocked', runtime_blocked_hosts: ['*://bank.test'] },
        [EXTENSION_ID]: { installation_mode: 'allowed', runtime_blocked_hosts: [] },
      },
      DisableScreenshots: false,
    }),
  ).toEqual([]);
});

test('on Linux they are read from files as administrators save them', async () => {
  const folder = makeHome();
  writeFileSync(join(folder.path, 'a.json'), '\uFEFF{\r\n// By IT\r\n"DeveloperToolsAvailability": 2,\r\n}');
  writeFileSync(join(folder.path, 'b.json'), '');
  const policies = await readPolicies({ ...chrome, policies: { linux: folder.path } }, on('linux'));
  folder.remove();
  expect(names(policies)).toEqual(['DeveloperToolsAvailability']);
});

test('on macOS they are read from the managed preferences', async () => {
  const run = async (_program, args) => {
    if (args.at(-1) !== '/Library/Managed Preferences/al/com.google.Chrome.plist') throw new Error('No such file.');
    return '{"NativeMessagingUserLevelHosts":false}';
  };
  expect(names(await readPolicies(chrome, on('darwin'), run))).toEqual(['NativeMessagingUserLevelHosts']);
});

test('on Windows they are read from the registry', async () => {
  const listing = [
    'HKEY_LOCAL_MACHINE\\Software\\Policies\\Google\\Chrome',
    '    DeveloperToolsAvailability    REG_DWORD    0x2',
    '    ExtensionSettings    REG_SZ    {"*": {"blocked_permissions": ["nativeMessaging"]}}',
    '',
    'HKEY_LOCAL_MACHINE\\Software\\Policies\\Google\\Chrome\\NativeMessagingBlocklist',
    '    1    REG_SZ    *',
  ].join('\r\n');
  const run = async (_program, [, key]) => (key.startsWith('HKLM') ? listing : Promise.reject(new Error('No key.')));
  expect(names(await readPolicies(chrome, on('win32'), run))).toEqual([
    'NativeMessagingBlocklist',
    'DeveloperToolsAvailability',
    'ExtensionSettings',
  ]);
});
