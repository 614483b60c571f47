import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chunked } from '../../shared/bridge/chunks.ts';
import { VERSION, versionMismatch } from '../../shared/bridge/messages.ts';
import { Peer } from '../../shared/bridge/peer.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';
import { streamChannel } from '../bridge/frames.ts';
import { isSnap, snapError } from '../browser/confinement.ts';
import { refuseEverydayProfile } from '../browser/data-folders.ts';
import { findBrowser } from '../browser/find-browser.ts';
import type { Machine } from '../browser/known-browsers.ts';
import { connectBrowser, launchBrowser } from '../browser/launch.ts';
import { type Environment, usesExtension } from '../environment.ts';
import { type Check, check, checkLinkedBrowsers, checkStore } from '../install/checks.ts';
import { guardedFolderOf } from '../install/host-copy.ts';
import { Installation } from '../install/installation.ts';
import { hostLocations, installedBrowsers, profileLocation } from '../install/locations.ts';
import { blockingPolicies, readPolicies } from '../install/policies.ts';
import { listOwnTools } from '../mcp/self-check.ts';
import { EXTENSION_FOLDER } from '../package-paths.ts';
import type { CommandContext } from './command.ts';

const SET_UP_AGAIN = 'Run `rote setup`, then restart the browser.';

/** Tries each link, from the MCP server to the page, and reports each as soon as it is known. */
export async function* diagnose({ store, browsers, environment }: CommandContext): AsyncGenerator<Check> {
  const installation = new Installation(environment.home);
  yield checkStore(store);
  yield check('MCP server', async () => `\`rote serve\` listed ${await listOwnTools()} tools`);
  yield* await checkPolicies(installation.machine);
  yield check('browser', () => tryBrowser(environment, installation.machine));

  const isNeeded = usesExtension(environment);
  const linked = await checkLinkedBrowsers(browsers, true);
  const registrations = await checkRegistrations(installation, environment);
  const absent: Check = {
    link: 'extension',
    state: 'failed',
    detail: 'No browser with the extension is connected.',
    fix: `Open your browser, and at chrome://extensions turn on Developer mode and load ${EXTENSION_FOLDER} unpacked. Or run \`rote open\`.`,
  };
  for (const result of [
    ...(await checkConfinement(installation.machine, environment)),
    ...registrations,
    ...linked,
    ...(linked.some(({ link }) => link === 'extension') ? [] : [absent]),
  ]) {
    yield result.state === 'failed' && !isNeeded ? { ...result, state: 'unused' } : result;
  }
}

async function checkPolicies(machine: Machine): Promise<Check[]> {
  const found: Check[] = [];
  for (const browser of installedBrowsers(machine)) {
    for (const { name, blocks, remedy } of blockingPolicies(await readPolicies(browser, machine))) {
      const detail = `${browser.title}'s policy ${name} blocks ${blocks}.`;
      found.push({ link: 'policies', state: 'failed', detail, fix: `Ask your administrator to ${remedy}.` });
    }
  }
  return found.length > 0 ? found : [{ link: 'policies', state: 'ok', detail: 'none on this computer blocks Rote' }];
}

/** What keeps a browser from starting a host that starts well from a terminal. */
async function checkConfinement(machine: Machine, { home, chromePath }: Environment): Promise<Check[]> {
  const failed = (detail: string, fix: string): Check[] => [{ link: 'native host', state: 'failed', detail, fix }];
  const program = await findBrowser(chromePath).catch(() => undefined);
  const snap = program && (await isSnap(program)) && snapError(program);
  if (snap) return failed(snap.message, snap.hint);
  const guarded = guardedFolderOf(home, machine);
  if (!guarded) return [];
  return failed(
    `ROTE_HOME lies in ${guarded}, which macOS may keep the browser from reading.`,
    'Move it to another folder, and run `rote setup`.',
  );
}

async function tryBrowser(environment: Environment, machine: Machine): Promise<string> {
  if (!environment.remoteBrowser && environment.dataMode === 'user')
    refuseEverydayProfile(environment.profileDirectory, machine);
  const { browser, close } = await (environment.remoteBrowser
    ? connectBrowser(environment.remoteBrowser)
    : launchBrowser({ environment, profile: 'temporary', headless: true }));
  try {
    return `${await browser.version()} answered, ${environment.remoteBrowser ? 'remotely' : `from ${browser.process()?.spawnfile}`}`;
  } finally {
    await close();
  }
}

/** One check for each place where the host is registered. A browser that was never set up is no fault by itself. */
async function checkRegistrations(installation: Installation, environment: Environment): Promise<Check[]> {
  const { machine } = installation;
  const places = [
    ...installedBrowsers(machine).map((browser) => ({
      title: browser.title,
      // Where Brave has two, it reads the last.
      location: hostLocations(browser, machine).at(-1) ?? '',
      fix: `Run \`rote setup --browser ${browser.name}\`.`,
    })),
    ...(await installation.profileLocations()).filter(existsSync).map((location) => ({
      title: location === profileLocation(environment.profileDirectory) ? "Rote's own profile" : location,
      location,
      fix: SET_UP_AGAIN,
    })),
  ];
  const checks: Check[] = [];
  const missing: Check[] = [];
  for (const { title, location, fix } of places) {
    if (await installation.isRegistered(location)) {
      const launcher = await installation.launcherAt(location);
      checks.push(await check('native host', async () => `${title}: ${await tryHost(launcher, environment.home)}`));
    } else missing.push({ link: 'native host', state: 'unused', detail: `${title}: not registered.`, fix });
  }
  if (checks.length > 0) return [...checks, ...missing];
  return [
    { link: 'native host', state: 'failed', detail: 'It is registered with no browser.', fix: 'Run `rote setup`.' },
  ];
}

/** Starts the host as a desktop browser would, with a bare PATH, and waits for its answer. */
async function tryHost(launcher: string | undefined, home: string): Promise<string> {
  if (!launcher || !existsSync(launcher)) {
    const problem = launcher ? `The host's launcher ${launcher} is gone.` : "The host's manifest is damaged.";
    throw new RoteError('browser_unavailable', problem, SET_UP_AGAIN);
  }
  const child =
    process.platform === 'win32'
      ? spawn(`"${launcher}"`, { shell: true, windowsHide: true })
      : spawn(launcher, { env: { PATH: '/usr/bin:/bin', HOME: process.env.HOME } });
  const peer = new Peer(chunked(streamChannel(child.stdout, child.stdin)), async (): Promise<void> => undefined);
  let complaint = '';
  child.stderr.on('data', (data: Buffer) => {
    complaint += data;
  });
  child.stdin.on('error', () => undefined);
  child.on('error', (error) => peer.close(error.message));
  child.on('close', () => peer.close(/^Error: .*/m.exec(complaint)?.[0] ?? (complaint.trim() || 'It exited.')));
  try {
    const answer = await peer.request<{ version: string; home: string }>('ping', null).catch((error: Error) => {
      throw new RoteError('browser_unavailable', `The host does not start. ${clip(error.message, 300)}`, SET_UP_AGAIN);
    });
    const mismatch = versionMismatch({ 'this command': VERSION, 'the native host': answer.version });
    if (mismatch) throw mismatch;
    if (answer.home === home) return `version ${answer.version} started and answered`;
    throw new RoteError(
      'browser_unavailable',
      `The host keeps its apps in ${answer.home}, and this command in ${home}.`,
      'Give both the same ROTE_HOME, by setting it here or by running `rote setup` again.',
    );
  } finally {
    child.stdin.end();
  }
}
