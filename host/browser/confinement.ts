import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { RoteError } from '../../shared/result/result.ts';

/** Ubuntu confines browsers in two ways that Rote cannot work with. */

const RESTRICTION = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const VENDORS_PACKAGE = "Install Google Chrome's .deb package from google.com/chrome, or that of Edge or Brave.";
/** Ubuntu's `chromium-browser` is a script of less than this, which only starts the snap. */
const WRAPPER_BYTES = 10_000;
const SET_USER_ID = 0o4000;

export async function isSnap(program: string): Promise<boolean> {
  const real = await realpath(program);
  if ([program, real].some((path) => /^\/snap\/|\/bin\/snap$/.test(path))) return true;
  return (await stat(real)).size < WRAPPER_BYTES && (await readFile(real, 'utf8')).includes('/snap/bin/');
}

export function snapError(program: string): RoteError {
  return new RoteError(
    'browser_unavailable',
    `${program} is a snap, which can neither start Rote's native host nor read a profile in a hidden folder.`,
    VENDORS_PACKAGE,
  );
}

/** From Ubuntu 23.10, only a browser that a package has installed may set up its sandbox. */
export async function refusesSandboxes(restriction: string = RESTRICTION): Promise<boolean> {
  return (await readFile(restriction, 'utf8').catch(() => '')).trim() === '1';
}

export function sandboxError(): RoteError {
  return new RoteError(
    'browser_unavailable',
    'This system lets a downloaded browser have no sandbox, and the browser does not start without one.',
    VENDORS_PACKAGE,
  );
}

/** Why a browser did not start, where the system's confinement explains it. */
export async function confinementOf(program: string, restriction?: string): Promise<RoteError | undefined> {
  if (await isSnap(program)) return snapError(program);
  const folder = dirname(await realpath(program));
  const helpers = ['chrome-sandbox', 'chrome_sandbox'].map((name) => stat(join(folder, name)).catch(() => undefined));
  // A package installs this helper to run as root, which a download cannot.
  const isDownloaded = (await Promise.all(helpers)).some((helper) => helper && !(helper.mode & SET_USER_ID));
  return isDownloaded && (await refusesSandboxes(restriction)) ? sandboxError() : undefined;
}
