import type { Connection, ConnectionListener } from '../../shared/driver/driver.ts';
import { Queues } from '../../shared/tab/queues.ts';
import { explainDetach, explainRefusal } from './debugger-errors.ts';

const PROTOCOL_VERSION = '1.3';

/** Chrome gives an extension one attachment per tab. Connections to the same tab share it, and the last one ends it. */
export class Attachments {
  private readonly listeners = new Map<number, Set<ConnectionListener>>();
  private readonly changes = new Queues<number>();

  constructor(onLost: (tabId: number) => void) {
    chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, name, params) => {
      for (const listener of this.listeners.get(tabId) ?? []) listener.event(name, params, sessionId);
    });
    chrome.debugger.onDetach.addListener(async ({ tabId = -1 }, reason) => {
      const listeners = this.listeners.get(tabId) ?? [];
      this.listeners.delete(tabId);
      onLost(tabId);
      const tab = await chrome.tabs.get(tabId).catch(() => undefined);
      for (const listener of listeners) listener.closed(explainDetach(reason, tab !== undefined));
    });
  }

  /** An attachment outlives the worker that made it, and keeps the debugging bar up. */
  async dropInherited(): Promise<void> {
    const attached = (await chrome.debugger.getTargets()).filter(({ attached, tabId }) => attached && tabId);
    // Those of other debuggers are refused.
    await Promise.allSettled(attached.map(({ tabId }) => chrome.debugger.detach({ tabId })));
  }

  async connect(tabId: number, listener: ConnectionListener): Promise<Connection> {
    const sharing = await this.changes.run(tabId, async () => {
      if (!this.listeners.has(tabId)) await attach(tabId);
      const listeners = (this.listeners.get(tabId) ?? new Set()).add(listener);
      this.listeners.set(tabId, listeners);
      return listeners;
    });
    const isOpen = (): boolean => this.listeners.get(tabId) === sharing && sharing.has(listener);
    return {
      send: async (name, params, sessionId): Promise<never> => {
        if (!isOpen()) throw explainRefusal('the debugger has detached');
        try {
          return (await chrome.debugger.sendCommand({ tabId, sessionId }, name, params as never)) as never;
        } catch (error) {
          if (!(error instanceof Error) || error.message.startsWith('{')) throw error;
          // Not an answer of the page but Chrome's own: the attachment is gone, though no event may say so.
          if (!sessionId && /not attached|^Detached while/.test(error.message) && isOpen()) {
            this.listeners.delete(tabId);
            for (const other of sharing) other.closed(explainDetach('target_closed', true));
          }
          throw explainRefusal(error);
        }
      },
      detach: (): Promise<void> =>
        this.changes.run(tabId, async () => {
          if (!isOpen() || !sharing.delete(listener) || sharing.size > 0) return;
          this.listeners.delete(tabId);
          await chrome.debugger.detach({ tabId }).catch(() => undefined);
        }),
    };
  }
}

async function attach(tabId: number): Promise<void> {
  try {
    await chrome.debugger.attach({ tabId }, PROTOCOL_VERSION);
  } catch (error) {
    throw explainRefusal(error);
  }
}
