import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix, win32 } from 'node:path';
import envPaths from 'env-paths';
import { RoteError } from '../../shared/result/result.ts';
import { readEnvironment } from '../environment.ts';
import { isSnap } from './confinement.ts';
import { KNOWN_BROWSERS, type KnownBrowser, type Machine } from './known-browsers.ts';

/** Where `npm start` leaves Chrome for Testing on a machine with no browser. */
export const DOWNLOADED_BROWSERS = join(envPaths('rote', { suffix: '' }).cache, 'browsers');

export function thisMachine(): Machine {
  const system = process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  return { system, userHome: homedir(), variables: process.env };
}

/** The program of `CHROME_PATH`, else of the first installed browser, with snaps last. */
export async function findBrowser(chromePath: string | undefined = readEnvironment().chromePath): Promise<string> {
  const machine = thisMachine();
  if (chromePath) {
    const program = [chromePath, ...onPath(chromePath, machine)].find(isProgram);
    if (program) return program;
    throw new RoteError(
      'browser_unavailable',
      `CHROME_PATH is "${chromePath}", and no program is there.`,
      "Point it at the browser's executable, or unset it.",
    );
  }
  const installed = KNOWN_BROWSERS.flatMap((browser) => programPaths(browser, machine)).filter(isProgram);
  const snaps = await Promise.all(installed.map(isSnap));
  const program = installed[snaps.indexOf(false)] ?? installed[0] ?? (await findDownloaded());
  if (program) return program;
  throw new RoteError(
    'browser_unavailable',
    'Looked for Chrome, Chromium, Edge and Brave, and found none.',
    "Install one of them, or set CHROME_PATH to the browser's executable.",
  );
}

export function programPaths(browser: KnownBrowser, machine: Machine): string[] {
  const { system, userHome, variables } = machine;
  return browser.programs[system].flatMap((program) => {
    if (system === 'linux') return posix.isAbsolute(program) ? [program] : onPath(program, machine);
    if (system === 'darwin') return ['/', userHome].map((root) => posix.join(root, 'Applications', program));
    const roots = [variables.PROGRAMFILES, variables['PROGRAMFILES(X86)'], variables.LOCALAPPDATA];
    return roots.flatMap((root) => (root ? [win32.join(root, program)] : []));
  });
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(command: string, { system, variables }: Machine): string[] {
  const paths = system === 'win32' ? win32 : posix;
  // Some MCP clients start their servers with no PATH at all.
  const folders = (variables.PATH ?? '/usr/local/bin:/usr/bin').split(paths.delimiter);
  return folders.filter(Boolean).map((folder) => paths.join(folder, command));
}

async function findDownloaded(): Promise<string | undefined> {
  const { getInstalledBrowsers } = await import('@puppeteer/browsers');
  const downloaded = await getInstalledBrowsers({ cacheDir: DOWNLOADED_BROWSERS });
  return downloaded.map(({ executablePath }) => executablePath).findLast(isProgram);
}
