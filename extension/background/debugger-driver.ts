import type { Connection, ConnectionListener, Driver, Entries, TabInfo } from '../../shared/driver/driver.ts';
import { exchangeSessionStorage } from '../../shared/driver/session-storage.ts';
import { within } from '../../shared/tab/waiting.ts';
import { Attachments } from './attachments.ts';
import { OwnTabs } from './own-tabs.ts';
import { blockWrites, dropWriteBlock } from './write-block.ts';

/** A page that is stuck in a script does not answer. */
const ANSWER_MS = 300;

/** Call it once, as the worker starts: Chrome wakes a worker only for listeners that it adds at that time. */
export function createDebuggerDriver(): Driver {
  const own = new OwnTabs();
  const attachments = new Attachments(own, (tabId) => own.isGuarded(tabId) && close(tabId));

  async function close(tabId: number): Promise<void> {
    // A tab that is already gone is as good as closed.
    await chrome.tabs.remove(tabId).catch(() => undefined);
  }

  /** A page that fears for unsaved changes would put its question to the person, and hold up every later call meanwhile. */
  async function closeUnasked(tabId: number): Promise<void> {
    const leave = (name: string, params: unknown): void => {
      if (name === 'Page.javascriptDialogOpening')
        connection
          ?.send('Page.handleJavaScriptDialog', { accept: (params as { type: string }).type === 'beforeunload' })
          .catch(() => undefined);
    };
    const connection = await attachments
      .connect(tabId, { event: leave, closed: (): void => undefined })
      .catch(() => undefined);
    if (connection)
      await within(
        connection.send('Page.enable').catch(() => undefined),
        ANSWER_MS,
      );
    await close(tabId);
  }

  async function forget(tabId: number): Promise<void> {
    if (own.isGuarded(tabId)) await dropWriteBlock(tabId);
    await own.forget(tabId);
  }

  /** A rehearsal dies with its worker. Its tab goes first, while the inherited attachment still guards it. */
  async function recover(): Promise<void> {
    const orphans = (await own.load()).filter(({ guarded }) => guarded);
    await Promise.all(orphans.map(({ id }) => close(id)));
    await attachments.dropInherited();
  }

  const ready = recover();
  chrome.tabs.onRemoved.addListener((tabId) => ready.then(() => forget(tabId)));
  // The guard keeps a page from opening tabs. One that gets past it would be outside the write block.
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId }) => {
    if (own.isGuarded(sourceTabId)) void close(tabId);
  });

  return {
    async listTabs(): Promise<TabInfo[]> {
      const [tabs] = await Promise.all([chrome.tabs.query({ discarded: false }), ready]);
      return tabs
        .filter(({ incognito }) => !incognito)
        .map((tab) => ({
          id: String(tab.id),
          url: tab.url || tab.pendingUrl || '',
          title: tab.title ?? '',
          active: tab.active,
          own: own.find(tab) !== undefined,
          key: own.find(tab)?.key,
          opener: tab.openerTabId?.toString(),
        }));
    },

    async openTab(key?: string): Promise<string> {
      await ready;
      return String(await own.open({ key }));
    },

    async openGuardedTab(): Promise<string> {
      await ready;
      const tabId = await own.open({ guarded: true });
      await blockWrites(tabId).catch(async (error: unknown) => {
        await close(tabId);
        throw error;
      });
      return String(tabId);
    },

    closeTab: (id: string): Promise<void> => (own.isGuarded(Number(id)) ? close : closeUnasked)(Number(id)),

    async showTab(id: string): Promise<void> {
      const tab = await chrome.tabs.update(Number(id), { active: true });
      if (tab) await chrome.windows.update(tab.windowId, { focused: true });
    },

    async attach(id: string, listener: ConnectionListener): Promise<Connection> {
      await ready;
      return attachments.connect(Number(id), listener);
    },

    // Not through the debugger, which would raise its bar over a tab that Rote only looks at.
    async sessionStorage(id: string, origin: string, changes: Entries = {}): Promise<Entries | undefined> {
      const [injection] = await chrome.scripting.executeScript({
        target: { tabId: Number(id) },
        func: exchangeSessionStorage,
        args: [origin, changes],
        injectImmediately: true,
      });
      return injection?.result ?? undefined;
    },
  };
}
