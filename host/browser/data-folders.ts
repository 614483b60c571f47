import { existsSync, realpathSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { RoteError } from '../../shared/result/result.ts';
import { KNOWN_BROWSERS, type KnownBrowser, type Machine } from './known-browsers.ts';

/** Where a browser keeps its profiles when it is given no `--user-data-dir`. */
export function dataFolder({ data }: KnownBrowser, { system, userHome, variables }: Machine): string {
  if (system === 'win32')
    return win32.join(variables.LOCALAPPDATA ?? win32.join(userHome, 'AppData\\Local'), data.win32, 'User Data');
  return system === 'darwin'
    ? posix.join(userHome, 'Library/Application Support', data.darwin)
    : posix.join(variables.XDG_CONFIG_HOME || posix.join(userHome, '.config'), data.linux);
}

/** Chrome lets no debugger into that folder, and a second browser in it puts the person's logins at risk. */
export function refuseEverydayProfile(directory: string, machine: Machine): void {
  const paths = machine.system === 'win32' ? win32 : posix;
  const plain = (path: string): string => {
    const real = paths.join(existsSync(path) ? realpathSync(path) : path, paths.sep);
    return machine.system === 'linux' ? real : real.toLowerCase();
  };
  const owner = KNOWN_BROWSERS.find((browser) => plain(directory).startsWith(plain(dataFolder(browser, machine))));
  if (!owner) return;
  throw new RoteError(
    'browser_unavailable',
    `CHROME_USER_DATA_DIR is in ${owner.title}'s everyday profile folder, on which Rote launches no browser.`,
    'Unset it. To use those logins, run `rote setup` and load the extension in that browser.',
  );
}
