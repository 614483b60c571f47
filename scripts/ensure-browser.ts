import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { Browser, BrowserTag, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { refusesSandboxes, sandboxError } from '../host/browser/confinement.ts';
import { DOWNLOADED_BROWSERS, findBrowser } from '../host/browser/find-browser.ts';

/** Finds a browser, or installs one: Debian's Chromium where apt can be used, else Chrome for Testing. */
export async function ensureBrowser(): Promise<string> {
  try {
    return await findBrowser();
  } catch (error) {
    if (process.env.CHROME_PATH) throw error;
  }
  console.error('No browser found. Installing one…');
  if (!(await installWithApt('chromium'))) await download();
  return findBrowser();
}

/** Ubuntu's chromium is a snap, whose confinement keeps it from starting a native host, so only Debian's is taken. */
async function installWithApt(name: string): Promise<boolean> {
  const release = await readFile('/etc/os-release', 'utf8').catch(() => '');
  if (!/^ID="?debian"?$/m.test(release)) return false;
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '--non-interactive'];
  return [['update'], ['install', '--yes', '--no-install-recommends', name]].every((words) => {
    const [program = '', ...args] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', ...words];
    return spawnSync(program, args, { stdio: ['ignore', 2, 2] }).status === 0;
  });
}

async function download(): Promise<void> {
  if (process.getuid?.() !== 0 && (await refusesSandboxes())) throw sandboxError();
  const platform = detectBrowserPlatform();
  if (!platform)
    throw new Error('Chrome for Testing has no build for this system. Install Chromium, or set CHROME_PATH.');
  const buildId = await resolveBuildId(Browser.CHROME, platform, BrowserTag.STABLE);
  await install({
    browser: Browser.CHROME,
    buildId,
    cacheDir: DOWNLOADED_BROWSERS,
    downloadProgressCallback: 'default',
  });
}
