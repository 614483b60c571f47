import { existsSync, mkdirSync, mkdtempSync, readdirSync, readlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { EXTENSION_ID } from '../../shared/bridge/extension-id.ts';
import { clip } from '../../shared/result/limits.ts';
import { messageOf, RoteError } from '../../shared/result/result.ts';
import { isRunning } from '../bridge/endpoints.ts';
import { defaultProfile, type Environment } from '../environment.ts';
import { confinementOf } from './confinement.ts';
import { refuseEverydayProfile } from './data-folders.ts';
import { findBrowser, thisMachine } from './find-browser.ts';
import { launchFlags } from './flags.ts';

const SANDBOX_FOLDER = 'rote-sandbox-';
const OWN_PROFILE_MARK = 'Made by Rote';
const CLOSE_MS = 5000;
const CONNECT_MS = 15_000;
const REMOVING = { recursive: true, force: true, maxRetries: 10 };

/** Puts Rote's icon on the toolbar. */
const FIRST_PREFERENCES = { extensions: { pinned_extensions: [EXTENSION_ID] } };

export interface StartedBrowser {
  browser: Browser;
  /** Closes a launched browser and removes its temporary profile, or lets go of a remote one. `tidy` runs first. */
  close(tidy?: () => Promise<void>): Promise<void>;
}

export interface LaunchOptions {
  environment: Environment;
  profile: 'persistent' | 'temporary';
  headless: boolean;
  /** The folder of an unpacked extension to load. */
  extension?: string;
  variables?: Record<string, string>;
}

export class ProfileInUse extends RoteError {
  constructor(directory: string, pid?: number) {
    super(
      'browser_unavailable',
      `The browser profile ${directory} is in use by another browser${pid ? ` (process ${pid})` : ''}.`,
      'Close that browser, point CHROME_USER_DATA_DIR at another folder, or set DATA_MODE=sandbox.',
    );
  }
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** It is driven over a pipe, so no port is open, and the browser ends when this process does, however that is. */
export async function launchBrowser(options: LaunchOptions): Promise<StartedBrowser> {
  const { environment, profile, headless, extension, variables } = options;
  const executablePath = await findBrowser(environment.chromePath);
  const { default: puppeteer } = await import('puppeteer-core');
  const isTemporary = profile === 'temporary';
  const userDataDir = isTemporary
    ? makeTemporaryProfile()
    : await preparePersistentProfile(environment.profileDirectory);
  const removeProfile = async (): Promise<void> => {
    if (isTemporary) await rm(userDataDir, REMOVING);
  };
  // The default folder is Rote's own, with its mark or without.
  const isOwn = isMadeByRote(userDataDir) || userDataDir === defaultProfile(environment.home);
  const { added, dropped } = launchFlags({
    system: thisMachine().system,
    headless,
    profile: isTemporary ? 'temporary' : isOwn ? 'own' : 'foreign',
    isRoot: process.getuid?.() === 0,
  });
  let browser: Browser | undefined;
  try {
    browser = await puppeteer.launch({
      executablePath,
      userDataDir,
      headless,
      pipe: true,
      defaultViewport: null,
      enableExtensions: extension !== undefined,
      ignoreDefaultArgs: dropped,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      env: { ...process.env, ...variables },
      args: [...added, ...environment.chromeArguments],
    });
    if (extension) await browser.installExtension(extension);
  } catch (error) {
    if (browser) await closeOrKill(browser);
    await removeProfile();
    if (error instanceof Error && /already running/.test(error.message)) throw new ProfileInUse(userDataDir);
    const holder = isTemporary ? undefined : profileHolder(userDataDir);
    if (holder && !browser) throw new ProfileInUse(userDataDir, holder);
    const problem = `${executablePath} did not start: ${clip(messageOf(error), 400)}`;
    const cause = await confinementOf(executablePath);
    throw new RoteError(
      'browser_unavailable',
      cause ? `${problem} ${cause.message}` : problem,
      cause?.hint ?? 'Run `rote doctor`, or set CHROME_PATH to another browser.',
    );
  }
  const launched = browser;
  return { browser, close: afterTidying(() => closeOrKill(launched).then(removeProfile)) };
}

export async function connectBrowser(address: string): Promise<StartedBrowser> {
  const { default: puppeteer } = await import('puppeteer-core');
  try {
    const browserWSEndpoint = address.startsWith('ws') ? address : await findSocket(address);
    const connecting = puppeteer.connect({ browserWSEndpoint, defaultViewport: null });
    if (!(await settlesWithin(connecting, CONNECT_MS))) throw new Error(`no answer in ${CONNECT_MS / 1000} s`);
    const browser = await connecting;
    return { browser, close: afterTidying(() => browser.disconnect()) };
  } catch (error) {
    // Only the host is named: a browser farm's address often holds its key.
    const reason = messageOf(Reflect.get(Object(error), 'cause') ?? Reflect.get(Object(error), 'error') ?? error);
    throw new RoteError(
      'browser_unavailable',
      `No browser answers at ${new URL(address).host}: ${clip(reason.replaceAll(address, '…'), 200)}`,
      'Start it with --remote-debugging-port, or unset CHROME_CDP_URL and BROWSER_WS_ENDPOINT.',
    );
  }
}

/** Puppeteer's own look-up drops the address's path and query, where a farm expects its key. */
async function findSocket(address: string): Promise<string> {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/(\/json(\/version)?)?\/?$/, '/json/version');
  const response = await fetch(url, { signal: AbortSignal.timeout(CONNECT_MS) });
  const { webSocketDebuggerUrl } = await response.json().catch(() => ({}));
  if (typeof webSocketDebuggerUrl === 'string') return webSocketDebuggerUrl;
  throw new Error(`it answered ${response.status}, with no DevTools address`);
}

/** The process that has a profile open. Windows leaves no such trace, and there the launch itself tells. */
export function profileHolder(directory: string): number | undefined {
  try {
    const [, host, pid] = /^(.*)-(\d+)$/.exec(readlinkSync(join(directory, 'SingletonLock'))) ?? [];
    return host === hostname() && isRunning(Number(pid)) && readlinkSync(join(directory, 'SingletonSocket'))
      ? Number(pid)
      : undefined;
  } catch {
    return undefined;
  }
}

export function isMadeByRote(directory: string): boolean {
  return existsSync(join(directory, OWN_PROFILE_MARK));
}

async function preparePersistentProfile(directory: string): Promise<string> {
  refuseEverydayProfile(directory, thisMachine());
  const holder = profileHolder(directory);
  // Launching would open a window in that browser.
  if (holder) throw new ProfileInUse(directory, holder);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (!existsSync(join(directory, 'Default'))) {
    mkdirSync(join(directory, 'Default'), { recursive: true });
    writeFileSync(join(directory, 'Default', 'Preferences'), JSON.stringify(FIRST_PREFERENCES));
    writeFileSync(join(directory, OWN_PROFILE_MARK), '');
  }
  // The flag that keeps session cookies also reopens the last tabs. Those of a profile made elsewhere are left alone.
  // A browser that is closing gives up its lock first, and may still be writing them.
  if (isMadeByRote(directory)) await rm(join(directory, 'Default', 'Sessions'), REMOVING);
  return directory;
}

function makeTemporaryProfile(): string {
  for (const name of readdirSync(tmpdir())) {
    const owner = name.startsWith(SANDBOX_FOLDER) && Number.parseInt(name.slice(SANDBOX_FOLDER.length), 10);
    // A process that was killed could not remove its own. Another user's cannot be removed, and stays.
    if (owner && !isRunning(owner)) rm(join(tmpdir(), name), { recursive: true, force: true }).catch(() => undefined);
  }
  return mkdtempSync(join(tmpdir(), `${SANDBOX_FOLDER}${process.pid}-`));
}

/** A browser that hangs cannot be tidied, and must be closed all the same. */
function afterTidying(close: () => Promise<void>): StartedBrowser['close'] {
  return async (tidy?: () => Promise<void>): Promise<void> => {
    if (tidy) await settlesWithin(tidy(), CLOSE_MS);
    await close();
  };
}

async function closeOrKill(browser: Browser): Promise<void> {
  const closing = browser.close().catch(() => undefined);
  if (!(await settlesWithin(closing, CLOSE_MS))) browser.process()?.kill('SIGKILL');
  await closing;
}

function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const settled = (): void => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(settled, settled);
  });
}
