import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Page } from 'puppeteer-core';
import type { RealApp, Server, Snapshot } from './real-app.ts';

const START_MS = 120_000;
const STOP_MS = 10_000;

export interface RunningApp extends Server, Pick<RealApp, 'name' | 'storedAs'> {
  startUrl: string;
  /** Signs in or seeds the browser, and leaves the page on `startUrl` with its data drawn. */
  signIn(page: Page): Promise<void>;
  /** `page` must be on the app's origin, here and in `isSignedIn`. */
  snapshot(page: Page): Promise<Snapshot>;
  isSignedIn(page: Page): Promise<boolean>;
  stop(): Promise<void>;
}

/** Installs the app if need be, and serves a freshly seeded copy on a free loopback port. */
export async function startApp(app: RealApp): Promise<RunningApp> {
  const { stop, ...server } = await launch(app);
  const startUrl = server.origin + app.startPath;
  return {
    ...server,
    name: app.name,
    storedAs: app.storedAs,
    startUrl,
    stop,
    async signIn(page: Page): Promise<void> {
      await app.prepare?.(page, server);
      await page.goto(startUrl);
      await page.waitForSelector(app.ready, { timeout: START_MS });
    },
    snapshot: (page: Page): Promise<Snapshot> => app.snapshot(server, page),
    async isSignedIn(page: Page): Promise<boolean> {
      const { privatePath, signedInMark } = app;
      if (privatePath)
        return page.evaluate(
          async (path) => (await fetch(path, { redirect: 'manual', cache: 'no-store' })).ok,
          privatePath,
        );
      if (!signedInMark) return true;
      await page.goto(startUrl);
      return page.waitForSelector(signedInMark, { timeout: START_MS }).then(Boolean, () => false);
    },
  };
}

function scriptOf(launcher: string): string {
  return fileURLToPath(new URL(`launchers/${launcher}.sh`, import.meta.url));
}

/** Installs an app unless it is there already, and gives its folder. */
export async function install(launcher: string): Promise<string> {
  await promisify(execFile)('bash', [scriptOf(launcher), 'install']);
  return join(process.env.APPS_HOME || join(homedir(), '.cache', 'real-apps'), launcher);
}

async function launch({ launcher, language }: RealApp): Promise<Server & { stop(): Promise<void> }> {
  await install(launcher);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const child = spawn('bash', [scriptOf(launcher), 'serve', String(port)], {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, APP_LANG: language },
  });
  const exited = once(child, 'exit');
  let state = '';
  let errors = '';
  createInterface(child.stdout).once('line', (line) => {
    state = /^state: (.+)/.exec(line)?.[1] ?? '';
  });
  child.stderr.on('data', (chunk) => {
    errors = `${errors}${chunk}`.slice(-2000);
  });

  async function stop(): Promise<void> {
    child.kill();
    const force = setTimeout(() => child.kill('SIGKILL'), STOP_MS);
    await exited;
    clearTimeout(force);
    if (state) await rm(state, { recursive: true, force: true, maxRetries: 3 });
  }

  const deadline = Date.now() + START_MS;
  while (!(await fetch(origin, { method: 'HEAD', redirect: 'manual' }).catch(() => undefined))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${launcher} did not start.\n${errors}`);
    }
    await delay(100);
  }
  return { origin, state, stop };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
