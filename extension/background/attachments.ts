import type { Connection, ConnectionListener } from '../../shared/driver/driver.ts';
import { Queues } from '../../shared/tab/queues.ts';
import { Attachment } from './attachment.ts';
import { explainRefusal } from './debugger-errors.ts';
import type { OwnTabs } from './own-tabs.ts';

/** Chrome gives an extension one attachment per tab. Connections to the same tab share it, and the last one ends it. */
export class Attachments {
  private readonly byTab = new Map<number, Attachment>();
  private readonly changes = new Queues<number>();

  constructor(
    private readonly own: OwnTabs,
    private readonly onLost: (tabId: number) => void,
  ) {
    chrome.debugger.onEvent.addListener(({ tabId = -1, sessionId }, name, params) => {
      for (const listener of this.byTab.get(tabId)?.listeners ?? []) listener.event(name, params, sessionId);
    });
    chrome.debugger.onDetach.addListener(({ tabId = -1 }, reason) => {
      const attachment = this.byTab.get(tabId);
      if (attachment) attachment.onDetach(reason);
      else onLost(tabId);
    });
  }

  /** An attachment outlives the worker that made it, and keeps the debugging bar up. */
  async dropInherited(): Promise<void> {
    const attached = (await chrome.debugger.getTargets()).filter(({ attached, tabId }) => attached && tabId);
    // Those of other debuggers are refused.
    await Promise.allSettled(attached.map(({ tabId }) => chrome.debugger.detach({ tabId })));
  }

  async connect(tabId: number, listener: ConnectionListener): Promise<Connection> {
    const attachment = await this.changes.run(tabId, async () => {
      const shared = this.byTab.get(tabId) ?? (await this.attach(tabId));
      shared.listeners.add(listener);
      return shared;
    });
    const isOpen = (): boolean => this.byTab.get(tabId) === attachment && attachment.listeners.has(listener);
    return {
      send: async (name, params, sessionId): Promise<never> => {
        if (!isOpen()) throw explainRefusal('the debugger has detached');
        return attachment.send(name, params as never, sessionId) as Promise<never>;
      },
      detach: (): Promise<void> =>
        this.changes.run(tabId, async () => {
          if (!isOpen() || !attachment.listeners.delete(listener) || attachment.listeners.size > 0) return;
          this.byTab.delete(tabId);
          await attachment.detach();
        }),
    };
  }

  private async attach(tabId: number): Promise<Attachment> {
    const attachment = new Attachment(tabId, {
      isOwnTab: (): boolean => this.own.has(tabId),
      onLost: (): void => {
        this.byTab.delete(tabId);
        this.onLost(tabId);
      },
    });
    await attachment.attach();
    this.byTab.set(tabId, attachment);
    return attachment;
  }
}
