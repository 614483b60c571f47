import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { NATIVE_HOST_NAME } from '../../shared/bridge/messages.ts';
import { RoteError } from '../../shared/result/result.ts';
import { dataFolder } from '../browser/data-folders.ts';
import { isProgram, programPaths } from '../browser/find-browser.ts';
import { KNOWN_BROWSERS, type KnownBrowser, type Machine } from '../browser/known-browsers.ts';

export const MANIFEST_NAME = `${NATIVE_HOST_NAME}.json`;

/** Where a browser looks for the host: the path of a manifest, or on Windows a registry key that names one. */
export function hostLocations(browser: KnownBrowser, machine: Machine): string[] {
  // Brave is reported to read Chrome's location on macOS and Windows, so there it gets both.
  const alsoChrome = browser.name === 'brave' && machine.system !== 'linux';
  return [browser, ...(alsoChrome ? [browserNamed('chrome')] : [])].map((owner) =>
    machine.system === 'win32'
      ? `HKCU\\Software\\${owner.data.win32}\\NativeMessagingHosts\\${NATIVE_HOST_NAME}`
      : profileLocation(dataFolder(owner, machine)),
  );
}

/** A browser with its own `--user-data-dir` looks only inside that, except on Windows. */
export function profileLocation(userDataDirectory: string): string {
  return posix.join(userDataDirectory, 'NativeMessagingHosts', MANIFEST_NAME);
}

export function installedBrowsers(machine: Machine): KnownBrowser[] {
  return KNOWN_BROWSERS.filter(
    (browser) =>
      programPaths(browser, machine).some(isProgram) ||
      // A browser in an unusual place still leaves its data in the usual one.
      (machine.system !== 'win32' && existsSync(posix.join(dataFolder(browser, machine), 'Local State'))),
  );
}

export function browserNamed(typed: string): KnownBrowser {
  const words = typed.toLowerCase().split(/[^a-z]+/);
  const browser = KNOWN_BROWSERS.find(({ name }) => words.includes(name) || words.includes(`ms${name}`));
  if (browser) return browser;
  const names = KNOWN_BROWSERS.map(({ name }) => name).join(', ');
  throw new RoteError('invalid_input', `Rote does not know the browser "${typed}".`, `Use one of ${names}.`);
}
