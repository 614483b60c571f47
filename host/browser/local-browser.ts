import { createBrowserHandler } from '../../shared/bridge/browser-handler.ts';
import { BROWSER, ROTE_PROFILE } from '../../shared/bridge/messages.ts';
import { callMethod, type Handler, remoteObject } from '../../shared/bridge/peer.ts';
import { RoteError } from '../../shared/result/result.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { type BrowserService, createBrowserService } from '../../shared/service/browser-service.ts';
import { type Offer, offerBrowser } from '../bridge/socket-server.ts';
import type { BrowsersOptions } from './browsers.ts';
import type { BrowserHandle } from './handle.ts';
import { connectBrowser, hasDisplay, launchBrowser } from './launch.ts';
import { lookupHost } from './lookup.ts';
import { createPuppeteerDriver } from './puppeteer-driver.ts';

export type LocalKind = Exclude<BrowserHandle['kind'], 'extension'>;

/** A browser that this process drives through puppeteer. */
export interface LocalBrowser extends BrowserHandle {
  isOpen(): boolean;
  drain(): Promise<void>;
  close(): Promise<void>;
}

/** With `idleMs`, it closes itself once no call has run for that long. */
export async function startLocalBrowser(
  kind: LocalKind,
  wantsWindow: boolean,
  { authority, environment, shareProfile }: BrowsersOptions,
  idleMs?: number,
): Promise<LocalBrowser> {
  const { remoteBrowser, stepMs, byPage, downloads, home } = environment;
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
  const running = new Set<Promise<unknown>>();
  const service = tracked(
    createBrowserService({ driver, tabs, authority, browser, stepMs, byPage, downloads, lookup: lookupHost }),
    running,
    closeWhenIdle,
  );
  const handler = createBrowserHandler(service, driver);
  let offer: Offer | undefined;
  let isLeaving = false;
  let idle: NodeJS.Timeout | undefined;
  let closing: Promise<void> | undefined;

  /** Takes no further calls, and resolves once those under way have ended. */
  async function drain(): Promise<void> {
    isLeaving = true;
    offer?.withdraw();
    while (running.size > 0) await Promise.allSettled(running);
  }

  function close(): Promise<void> {
    closing ??= started.close(() => drain().then(() => tabs.close())).finally(() => offer?.close());
    return closing;
  }

  function closeWhenIdle(): void {
    clearTimeout(idle);
    if (idleMs) idle = setTimeout(() => running.size > 0 || close().catch(() => undefined), idleMs).unref();
  }

  started.browser.once('disconnected', () => void close().catch(() => undefined));
  if (kind === 'persistent') {
    const answer: Handler = async (method, request, call) => {
      if (method === `${BROWSER}release`) return drain().then(close);
      if (shareProfile || method.startsWith(BROWSER)) return handler(method, request, call);
      throw new RoteError('browser_unavailable', 'This server does not share its browser.', 'Call again.');
    };
    try {
      offer = await offerBrowser(home, { profile: ROTE_PROFILE, kind: shareProfile ? 'shared' : 'exclusive' }, answer);
    } catch (error) {
      await close();
      throw error;
    }
  }
  const profile = kind === 'persistent' ? ROTE_PROFILE : kind;
  return {
    service,
    profile,
    kind,
    visible,
    close,
    drain,
    isOpen: (): boolean => !isLeaving && started.browser.connected,
  };
}

/** The service, with each call kept in `running` until it ends. */
function tracked(service: BrowserService, running: Set<Promise<unknown>>, onEnd: () => void): BrowserService {
  return remoteObject<BrowserService>((method, args) => {
    const work: Promise<unknown> = callMethod(service, method, args).finally(() => {
      running.delete(work);
      onEnd();
    });
    running.add(work);
    return work;
  });
}
