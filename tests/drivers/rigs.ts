import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createBirpc } from 'birpc';
import { build } from 'esbuild';
import type { Browser } from 'puppeteer-core';
import { type WebSocket, WebSocketServer } from 'ws';
import { HOST_PERMISSIONS, PERMISSIONS } from '../../manifest.config.ts';
import type { ConnectionListener, Driver } from '../../shared/driver/driver.ts';
import { within } from '../../shared/tab/waiting.ts';
import { launchBrowser } from '../support/browser.ts';
import type { WorkerFunctions } from './driver-worker.ts';

export interface Rig {
  /** Puppeteer stands for the person. */
  browser: Browser;
  driver: Driver;
  close(): Promise<void>;
}

/** Puppeteer turns these off, but a person's browser has them on. */
const AS_A_PERSON_HAS_IT = {
  ignoreDefaultArgs: [
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
  ],
  args: ['--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
};

export function puppeteerRig(): Promise<Rig> {
  return launchBrowser(AS_A_PERSON_HAS_IT);
}

/** The debugger driver in an extension with the product's permissions, installed once `beforeInstall` is done. */
export async function debuggerRig(beforeInstall?: (browser: Browser) => Promise<unknown>) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const folder = await buildExtension(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const { browser } = await launchBrowser({ ...AS_A_PERSON_HAS_IT, pipe: true, enableExtensions: true });
  await beforeInstall?.(browser);

  const listeners: ConnectionListener[] = [];
  const answer = (socket: WebSocket) =>
    createBirpc<WorkerFunctions, object>(
      {
        event: (handle: number, name: string, params: unknown, sessionId: string) =>
          listeners[handle]?.event(name, params, sessionId || undefined),
        closed: (handle: number, reason: string) => listeners[handle]?.closed(reason),
      },
      {
        post: (data) => socket.send(data),
        on: (receive) => socket.on('message', receive),
        timeout: -1,
        serialize: JSON.stringify,
        deserialize: (data) =>
          JSON.parse(data, (key, value) => (key === 'e' && typeof value === 'string' ? new Error(value) : value)),
      },
    );
  const nextWorker = async () => answer((await once(server, 'connection'))[0]);
  let [worker] = await Promise.all([nextWorker(), browser.installExtension(folder)]);

  const driver: Driver = {
    listTabs: () => worker.listTabs(),
    openTab: (...args) => worker.openTab(...args),
    openGuardedTab: () => worker.openGuardedTab(),
    closeTab: (id) => worker.closeTab(id),
    showTab: (id) => worker.showTab(id),
    sessionStorage: (id, origin, changes = {}) => worker.sessionStorage(id, origin, changes),
    async attach(id, listener) {
      const handle = listeners.push(listener) - 1;
      const owner = worker;
      await owner.attach(id, handle);
      return {
        send: (name, params, sessionId = '') => owner.send(handle, name, (params ?? {}) as never, sessionId) as never,
        detach: async () => void (await owner.detach(handle)),
      };
    },
  };
  return {
    browser,
    driver,
    worker: () => worker,
    /** Resolves once `wake` has made Chrome start the next worker. */
    async restartWorker(wake: () => Promise<unknown>) {
      const next = nextWorker();
      const target = await browser.waitForTarget((found) => found.url().endsWith('/driver-worker.js'));
      await (await target.worker())?.close();
      // An event that still reaches the ending worker starts no other.
      do await wake();
      while (!(await within(next.then(Boolean), 2000)));
      worker = await next;
    },
    async close() {
      await browser.close();
      server.close();
      await rm(folder, { recursive: true });
    },
  };
}

async function buildExtension(socketUrl: string) {
  const folder = await mkdtemp(join(tmpdir(), 'rote-driver-'));
  await build({
    entryPoints: [fileURLToPath(new URL('driver-worker.ts', import.meta.url))],
    bundle: true,
    outdir: folder,
    define: { TEST_SOCKET: JSON.stringify(socketUrl) },
  });
  const manifest = {
    manifest_version: 3,
    name: 'Driver under test',
    version: '1',
    background: { service_worker: 'driver-worker.js' },
    permissions: Object.keys(PERMISSIONS),
    host_permissions: Object.keys(HOST_PERMISSIONS),
  };
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
  return folder;
}

export const RIGS: [string, () => Promise<Rig>][] = [
  ['puppeteer', puppeteerRig],
  ['debugger', debuggerRig],
];
