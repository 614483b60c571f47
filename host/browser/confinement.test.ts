import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { makeHome } from '../../tests/support/mcp.ts';
import { confinementOf } from './confinement.ts';
import { findBrowser } from './find-browser.ts';

let folder;
beforeEach(() => {
  folder = makeHome();
});
afterEach(() => {
  folder.remove();
  vi.unstubAllEnvs();
});

function file(name, text = '', mode = 0o755) {
  const path = join(folder.path, name);
  writeFileSync(path, text);
  chmodSync(path, mode);
  return path;
}

test('a snap is told by its link, and by the script that stands in for it', async () => {
  mkdirSync(join(folder.path, 'bin'));
  symlinkSync(file('bin/snap'), join(folder.path, 'chromium'));
  for (const program of [join(folder.path, 'chromium'), file('chromium-browser', 'exec /snap/bin/chromium "$@"')])
    expect(await confinementOf(program)).toMatchObject({ message: expect.stringContaining('is a snap') });
});

test.runIf(process.platform === 'linux')('another browser is preferred to a snap', async () => {
  vi.stubEnv('PATH', folder.path);
  vi.stubEnv('CHROME_PATH', '');
  file('google-chrome', 'exec /snap/bin/chromium "$@"');
  const packaged = file('google-chrome-stable');
  expect(await findBrowser()).toBe(packaged);
});

test.each([
  ['a download on a system that restricts', 0o755, '1\n', 'no sandbox'],
  ['a download elsewhere', 0o755, '0\n', undefined],
  ['a package on a system that restricts', 0o4755, '1\n', undefined],
])('the lack of a sandbox, for %s', async (_kind, helperMode, restriction, cause) => {
  file('chrome_sandbox', '', helperMode);
  const error = await confinementOf(file('chrome'), file('restriction', restriction));
  expect(error?.message).toEqual(cause && expect.stringContaining(cause));
});
