import { readdir, readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { EXTENSION_ID } from '../../shared/bridge/extension-id.ts';
import { NATIVE_HOST_NAME } from '../../shared/bridge/messages.ts';
import type { KnownBrowser, Machine } from '../browser/known-browsers.ts';
import { type RunProgram, runProgram } from '../run-program.ts';

export type Policies = Record<string, unknown>;

export interface BlockingPolicy {
  name: string;
  blocks: string;
  /** What to ask the administrator for. */
  remedy: string;
}

const BLOCKING: (BlockingPolicy & { applies(value: unknown, all: Policies): boolean })[] = [
  {
    name: 'NativeMessagingUserLevelHosts',
    blocks: 'native hosts installed by a user',
    remedy: 'turn it on',
    applies: isOff,
  },
  {
    name: 'NativeMessagingBlocklist',
    blocks: "Rote's native host",
    remedy: `add ${NATIVE_HOST_NAME} to NativeMessagingAllowlist`,
    applies: (value, all) => isListed(NATIVE_HOST_NAME, value, all.NativeMessagingAllowlist),
  },
  {
    name: 'DeveloperToolsAvailability',
    blocks: 'the debugger',
    remedy: 'set it to 0 or 1',
    applies: (value) => value === 2,
  },
  {
    name: 'DeveloperToolsDisabled',
    blocks: 'the debugger',
    remedy: 'turn it off',
    applies: (value, all) => Boolean(value) && all.DeveloperToolsAvailability === undefined,
  },
  {
    name: 'RemoteDebuggingAllowed',
    blocks: 'the browsers that Rote launches',
    remedy: 'turn it on',
    applies: isOff,
  },
  {
    name: 'ExtensionInstallBlocklist',
    blocks: "Rote's extension",
    remedy: `add ${EXTENSION_ID} to ExtensionInstallAllowlist`,
    applies: (value, all) => isListed(EXTENSION_ID, value, all.ExtensionInstallAllowlist),
  },
  {
    name: 'ExtensionDeveloperModeSettings',
    blocks: 'unpacked extensions',
    remedy: 'set it to 0',
    applies: (value) => value === 1,
  },
  {
    name: 'ExtensionSettings',
    blocks: "Rote's extension, or its debugger or nativeMessaging permission",
    remedy: `allow ${EXTENSION_ID} there`,
    applies: blocksExtension,
  },
  {
    name: 'ExtensionSettings',
    blocks: 'the debugger on every site, since it has runtime_blocked_hosts',
    remedy: `give ${EXTENSION_ID} an entry of its own there, without that list`,
    applies: blocksHosts,
  },
  { name: 'DisableScreenshots', blocks: 'the debugger', remedy: 'turn it off', applies: Boolean },
];

export function blockingPolicies(policies: Policies): BlockingPolicy[] {
  return BLOCKING.filter(({ name, applies }) => applies(policies[name], policies));
}

/** The policies that an administrator has set on this computer. Those pushed from a cloud account leave no file. */
export async function readPolicies(
  browser: KnownBrowser,
  { system, userHome }: Machine,
  run: RunProgram = runProgram,
): Promise<Policies> {
  const place = browser.policies[system];
  const none = (): string => '';
  let sets: Promise<unknown>[];
  if (system === 'linux') {
    const files = await readdir(place).catch(() => []);
    sets = files.map((file) => readFile(posix.join(place, file), 'utf8').catch(none).then(parseLoosely));
  } else if (system === 'darwin') {
    sets = ['', posix.basename(userHome)]
      .map((user) => posix.join('/Library/Managed Preferences', user, `${place}.plist`))
      .map((file) => run('plutil', ['-convert', 'json', '-o', '-', file]).catch(none).then(parseLoosely));
  } else {
    sets = ['HKCU', 'HKLM'].map(async (hive) =>
      parseRegistry(await run('reg', ['query', `${hive}\\Software\\Policies\\${place}`, '/s']).catch(none), place),
    );
  }
  return Object.assign({}, ...(await Promise.all(sets)));
}

/** Chrome accepts comments, trailing commas and a byte order mark in policies. */
function parseLoosely(text: string): unknown {
  return parse(text.replace(/^\uFEFF/, ''), [], { allowTrailingComma: true });
}

/** In the registry a list is a key of its own, with numbered values. */
function parseRegistry(listing: string, root: string): Policies {
  const policies: Policies = {};
  let list: string[] | undefined;
  for (const line of listing.split(/\r?\n/)) {
    if (line.startsWith('HKEY_')) {
      const name = line.slice(line.toLowerCase().indexOf(root.toLowerCase()) + root.length + 1).trim();
      list = name ? [] : undefined;
      if (list) policies[name] = list;
    }
    const [, name, type, value] = /^\s+(.+?)\s+REG_(\w+)\s+(.*\S)/.exec(line) ?? [];
    if (!name || !value) continue;
    if (list) list.push(value);
    else policies[name] = type === 'DWORD' ? Number(value) : (parseLoosely(value) ?? value);
  }
  return policies;
}

function isOff(value: unknown): boolean {
  return value === false || value === 0;
}

function isListed(name: string, blocklist: unknown, allowlist: unknown): boolean {
  const has = (list: unknown, item: string): boolean => Array.isArray(list) && list.includes(item);
  return (has(blocklist, '*') || has(blocklist, name)) && !has(allowlist, name);
}

/** Rote's own entry of `ExtensionSettings` takes nothing but the mode from the one for all extensions. */
function ruleForRote(settings: unknown): Policies {
  const rules: Record<string, Policies | undefined> = Object(settings);
  return { installation_mode: rules['*']?.installation_mode, ...(rules[EXTENSION_ID] ?? rules['*']) };
}

function blocksExtension(settings: unknown): boolean {
  const { installation_mode: mode, blocked_permissions: blocked } = ruleForRote(settings);
  const lacksPermission = Array.isArray(blocked) && blocked.some((name) => /^(debugger|nativeMessaging)$/.test(name));
  return mode === 'blocked' || mode === 'removed' || lacksPermission;
}

function blocksHosts(settings: unknown): boolean {
  const hosts = ruleForRote(settings).runtime_blocked_hosts;
  return Array.isArray(hosts) && hosts.length > 0;
}
