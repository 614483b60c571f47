import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import puppeteer, { type Browser, type Page, type Target, type WebWorker } from 'puppeteer-core';
import { type Endpoint, listEndpoints } from '../../host/bridge/endpoints.ts';
import { findBrowser } from '../../host/browser/find-browser.ts';
import { Installation } from '../../host/install/installation.ts';
import { EXTENSION_FOLDER } from '../../host/package-paths.ts';
import { EXTENSION_ID } from '../../shared/bridge/extension-id.ts';
import { TEST_BROWSER_ARGS } from './browser.ts';
import { connectMcp, type McpClient, type McpOptions, makeHome, testVariables, type Variables } from './mcp.ts';

export { EXTENSION_ID };

export interface ExtensionOptions {
  /** A `ROTE_HOME` to use. Without one, a temporary one is made, and removed by `close`. */
  home?: string;
  /** The browser's profile folder. The default is inside the home, so the same home is the same profile again. */
  userDataDir?: string;
  /** False leaves the native host unregistered. */
  host?: boolean;
  /** The extension's folder, if not the built one. */
  folder?: string;
  args?: string[];
  env?: Variables;
  headless?: boolean;
}

export interface ExtensionBrowser {
  browser: Browser;
  home: string;
  userDataDir: string;
  /** The id that the store knows this browser profile by. Empty when there is no host. */
  profile: string;
  /** The running native host, waited for if it is restarting. */
  endpoint(): Promise<Endpoint>;
  worker(): Promise<WebWorker>;
  /** Ends the service worker, as Chrome may at any time. */
  killWorker(): Promise<void>;
  /** A tab of the person's own, in front. */
  openPage(url: string): Promise<Page>;
  /** The real popup, over the tab that is in front. */
  openPopup(): Promise<Page>;
  /** The real side panel, once a click in the popup has opened it. */
  sidePanel(): Promise<Page>;
  /** Opens the real side panel without the popup's help. */
  openSidePanel(): Promise<Page>;
  /** An MCP client on `rote serve` with the same home. `close` closes it too. */
  connect(options?: Partial<McpOptions>): Promise<McpClient>;
  close(): Promise<void>;
}

/** Real Chromium with the built extension, and the real native host registered for it. */
export async function launchExtension(options: ExtensionOptions = {}): Promise<ExtensionBrowser> {
  const temporary = options.home ? undefined : makeHome();
  const home = options.home ?? (temporary?.path as string);
  const userDataDir = options.userDataDir ?? join(home, 'test-browser');
  if (options.host !== false) await new Installation(home).registerInProfile(userDataDir);
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    userDataDir,
    headless: options.headless ?? true,
    pipe: true,
    defaultViewport: null,
    enableExtensions: true,
    env: testVariables(home, options.env),
    args: [...TEST_BROWSER_ARGS, ...(options.args ?? [])],
  });
  await browser.installExtension(options.folder ?? EXTENSION_FOLDER);
  const clients: McpClient[] = [];
  const find = (isIt: (target: Target) => boolean) =>
    browser.waitForTarget((target) => target.url().startsWith(`chrome-extension://${EXTENSION_ID}/`) && isIt(target));
  const page = async (name: string) => (await find((target) => target.url().includes(`/${name}/index.html`))).asPage();
  // A worker can be reached a moment before its script has run, and an ended one is listed for a moment longer.
  const worker = () =>
    until('the service worker', async () => {
      const found = await (await find((target) => target.type() === 'service_worker')).worker().catch(() => undefined);
      return (await found?.evaluate('chrome.alarms.onAlarm.hasListeners()').catch(() => false)) ? found : undefined;
    }) as Promise<WebWorker>;
  const readProfile = async () =>
    (await worker()).evaluate(async () => (await chrome.storage.local.get('profile')).profile as string);
  const profile = options.host === false ? '' : await until('the profile id', readProfile);
  const endpoint = () =>
    until('the native host', async () => listEndpoints(home).find((found) => found.profile === profile));
  if (profile) await endpoint();

  async function openPopup(): Promise<Page> {
    await (await worker()).evaluate(() => chrome.action.openPopup());
    return page('popup');
  }

  return {
    browser,
    home,
    userDataDir,
    profile,
    endpoint,
    worker,
    openPopup,
    sidePanel: () => page('sidepanel'),
    killWorker: async () => (await worker()).close(),
    async openPage(url) {
      const opened = await browser.newPage();
      await opened.goto(url);
      return opened;
    },
    async openSidePanel() {
      const open = () =>
        void chrome.windows.getCurrent().then(({ id }) => chrome.sidePanel.open({ windowId: id as number }));
      await (await openPopup()).evaluate(open);
      return page('sidepanel');
    },
    async connect(more = {}) {
      const client = await connectMcp({ home, ...more });
      clients.push(client);
      return client;
    },
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await browser.close();
      temporary?.remove();
    },
  };
}

/** Polls for something in another process, and resolves with the first value that is truthy. */
export async function until<Value>(
  what: string,
  look: () => Promise<Value | undefined | false> | Value | undefined | false,
  ms = 45_000,
): Promise<Value> {
  for (const deadline = Date.now() + ms; Date.now() < deadline; await delay(25)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Waited ${ms} ms for ${what}.`);
}
