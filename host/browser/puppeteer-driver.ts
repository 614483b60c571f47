import { type Browser, type CDPSession, CDPSessionEvent, type Connection as RootConnection } from 'puppeteer-core';
import type { Connection, ConnectionListener, Driver, Entries, TabInfo } from '../../shared/driver/driver.ts';
import { exchangeSessionStorage } from '../../shared/driver/session-storage.ts';
import { messageOf, RoteError } from '../../shared/result/result.ts';
import { Watchdog } from './watchdog.ts';

/** Speaks plain CDP and never makes a puppeteer `Page`, which would enable domains that slow every load. */
export function createPuppeteerDriver(browser: Browser): Driver {
  const own = new Map<string, string | undefined>();
  const watchdog = new Watchdog(browser.wsEndpoint());
  let root: Promise<CDPSession> | undefined;
  const browserSession = async (): Promise<CDPSession> => {
    if (!browser.connected) throw new RoteError('browser_unavailable', 'The browser has closed.', 'Call again.');
    root ??= browser.target().createCDPSession();
    return root;
  };

  const driver: Driver = {
    async listTabs(): Promise<TabInfo[]> {
      const { targetInfos } = await (await browserSession()).send('Target.getTargets');
      return targetInfos
        .filter(({ type, subtype }) => type === 'page' && !subtype)
        .map(({ targetId, url, title, openerId }) => ({
          id: targetId,
          url,
          title,
          // CDP does not tell which tab is in front.
          active: false,
          own: own.has(targetId) || own.has(openerId ?? ''),
          key: own.get(targetId),
          opener: openerId,
        }));
    },

    async openTab(key?: string): Promise<string> {
      const session = await browserSession();
      const { targetId } = await session.send('Target.createTarget', { url: 'about:blank', background: true });
      own.set(targetId, key);
      return targetId;
    },

    async openGuardedTab(): Promise<string> {
      const id = await driver.openTab();
      await watchdog.watch(id).catch(async (error: unknown) => {
        await driver.closeTab(id);
        throw error;
      });
      return id;
    },

    async closeTab(id: string): Promise<void> {
      own.delete(id);
      if (!browser.connected) return watchdog.forget(id);
      // A tab that is already gone is as good as closed.
      await (await browserSession()).send('Target.closeTarget', { targetId: id }).catch(() => undefined);
      watchdog.forget(id);
    },

    async showTab(id: string): Promise<void> {
      await (await browserSession()).send('Target.activateTarget', { targetId: id });
    },

    async attach(id: string, listener: ConnectionListener): Promise<Connection> {
      return connect(await browserSession(), id, listener);
    },

    async sessionStorage(id: string, origin: string, changes: Entries = {}): Promise<Entries | undefined> {
      const connection = await driver.attach(id, { event: (): void => {}, closed: (): void => {} });
      try {
        const { result } = await connection.send('Runtime.evaluate', {
          expression: `(${exchangeSessionStorage})(...${JSON.stringify([origin, changes])})`,
          returnByValue: true,
        });
        return result.value ?? undefined;
      } finally {
        await connection.detach();
      }
    },
  };
  return driver;
}

async function connect(root: CDPSession, targetId: string, listener: ConnectionListener): Promise<Connection> {
  const { sessionId: tabSessionId } = await root
    .send('Target.attachToTarget', { targetId, flatten: true })
    .catch((error: unknown): never => {
      throw new RoteError('browser_unavailable', `Could not attach to the tab: ${messageOf(error)}.`, 'Call again.');
    });
  const connection = root.connection() as RootConnection;
  const tab = connection.session(tabSessionId) as CDPSession;

  const forward = (session: CDPSession, sessionId?: string): void => {
    // The wildcard hands over the event's name and then its parameters, which puppeteer's types leave out.
    session.on('*', (name: unknown, params?: unknown): void => {
      if (typeof name === 'string') listener.event(name, params, sessionId);
    });
    session.on(CDPSessionEvent.SessionAttached, (child) => forward(child, child.id()));
  };
  forward(tab);
  tab.on('*', (name: unknown): void => {
    if (typeof name === 'symbol' && tab.detached) listener.closed('it was closed');
  });

  return {
    async send(name, params, sessionId): Promise<never> {
      const session = sessionId ? connection.session(sessionId) : tab;
      if (!session) throw new Error('Session with given id not found.');
      // Callers set their own deadlines, and a page's tool may take longer than puppeteer's.
      return session.send(name, params as never, { timeout: 0 }) as Promise<never>;
    },
    async detach(): Promise<void> {
      await root.send('Target.detachFromTarget', { sessionId: tabSessionId }).catch(() => undefined);
    },
  };
}
