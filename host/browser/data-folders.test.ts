import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeHome } from '../../tests/support/mcp.ts';
import { refuseEverydayProfile } from './data-folders.ts';

test.each([
  ['linux', '/home/zoe', '/home/zoe/.config/google-chrome', 'Chrome'],
  ['linux', '/home/zoe', '/home/zoe/.config/chromium/Default/', 'Chromium'],
  ['darwin', '/Users/zoe', '/Users/zoe/library/application support/Microsoft Edge', 'Edge'],
  ['win32', 'C:\\Users\\zoe', 'c:/users/zoe/AppData/Local/BraveSoftware/Brave-Browser/User Data', 'Brave'],
])('on %s of %s, %s is refused', (system, userHome, folder, title) => {
  expect(() => refuseEverydayProfile(folder, { system, userHome, variables: {} })).toThrow(`${title}'s everyday`);
});

test.skipIf(process.platform === 'win32')('a link to it is refused, and a copy beside it is not', () => {
  const user = makeHome();
  onTestFinished(() => user.remove());
  const machine = { system: 'linux', userHome: user.path, variables: {} };
  const folder = join(user.path, '.config/chromium');
  mkdirSync(folder, { recursive: true });
  symlinkSync(folder, join(user.path, 'link'));
  expect(() => refuseEverydayProfile(join(user.path, 'link'), machine)).toThrow('everyday');
  expect(() => refuseEverydayProfile(`${folder}-copy`, machine)).not.toThrow();
});
