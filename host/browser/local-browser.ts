import { createBrowserHandler } from '../../shared/protocol/bridge/browser-handler.ts';
import { BROWSER, ROTE_PROFILE } from '../../shared/protocol/bridge/messages.ts';
import { createBrowserService } from '../../shared/service/browser-service.ts';
import { TabPool } from '../../shared/tab/pool.ts';
import { offerBrowser } from '../bridge/socket-server.ts';
import { lookupHost } from '../webmcp/lookup.ts';
import type { BrowsersOptions } from './browsers.ts';
import type { BrowserHandle } from './handle.ts';
import { connectBrowser, hasDisplay, launchBrowser } from './launch.ts';
import { createPuppeteerDriver } from './puppeteer-driver.ts';

export type LocalKind = Exclude<BrowserHandle['kind'], 'extension'>;

/** A browser that this process drives through puppeteer. */
export interface LocalBrowser extends BrowserHandle {
  isOpen(): boolean;
  close(): Promise<void>;
}

export async function startLocalBrowser(
  kind: LocalKind,
  wantsWindow: boolean,
  { authority, environment, shareProfile }: BrowsersOptions,
): Promise<LocalBrowser> {
  const { remoteBrowser, stepMs, home } = environment;
  const visible = wantsWindow && hasDisplay();
  const started = remoteBrowser
    ? await connectBrowser(remoteBrowser)
    : await launchBrowser({
        environment,
        profile: kind === 'sandbox' ? 'temporary' : 'persistent',
        headless: !visible,
      });
  const driver = createPuppeteerDriver(started.browser);
  const tabs = new TabPool(driver);
  const browser = kind === 'persistent' ? 'personal' : kind;
  const service = createBrowserService({ driver, tabs, authority, browser, stepMs, lookup: lookupHost });
  const handler = createBrowserHandler(service, driver);
  let withdraw: (() => void) | undefined;
  let closing: Promise<void> | undefined;

  function close(): Promise<void> {
    closing ??= started.close(() => tabs.close()).finally(() => withdraw?.());
    return closing;
  }

  started.browser.once('disconnected', () => void close().catch(() => undefined));
  if (kind === 'persistent' && shareProfile) {
    // Only one process can have a profile open, so that one serves the others, and gives way to `rote open`.
    withdraw = await offerBrowser(home, { profile: ROTE_PROFILE, kind: 'launched' }, (method, request, call) =>
      method === `${BROWSER}release` ? close() : handler(method, request, call),
    ).catch(async (error: unknown) => {
      await close();
      throw error;
    });
  }
  const profile = kind === 'persistent' ? ROTE_PROFILE : kind;
  return { service, profile, kind, visible, close, isOpen: (): boolean => !closing && started.browser.connected };
}
