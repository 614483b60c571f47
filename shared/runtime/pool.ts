import type { Driver } from '../driver/driver.ts';
import { KeptRehearsals } from '../guard/kept-rehearsals.ts';
import { keepTab } from '../tab/claim.ts';
import { Queues } from '../tab/queues.ts';
import { Tab } from '../tab/tab.ts';
import { navigate } from '../tab/waiting.ts';

/** Long enough to span an agent's run of calls, short enough that the debugging bar goes away. */
const IDLE_DETACH_MS = 15_000;
/** One of Rote's own tabs is closed after this many times the idle time at which it is detached. */
const CLOSING = { afterTool: 2, afterPageTool: 20 };
const REMEMBERED_CLIENTS = 200;

/** What a client's next page tool acts in. */
export interface CurrentPage {
  url: string;
  /** Absent for a page that was read under the guard, where nothing that follows could write. */
  id?: string;
  /** Brings an ordinary tab to such a page. */
  reopen?(tab: Tab, signal: AbortSignal): Promise<unknown>;
}

type Work<Result> = (tab: Tab) => Promise<Result>;

/** Whether an own tab that is idle may be closed. */
type MayClose = (id: string) => Promise<boolean>;

export interface OwnTabUse {
  /** A page tool works in it, and the next may go on from there. */
  isPage?: boolean;
  mayClose?: MayClose;
}

/** Hands out attached tabs. Calls on one tab queue, an idle tab is let go, and Rote's own are then closed. */
export class TabPool {
  private readonly attached = new Map<string, { tab: Tab; idle?: ReturnType<typeof setTimeout> }>();
  private readonly ownTabs = new Map<string, string>();
  private readonly closings = new Map<string, { mayClose: MayClose; timer?: ReturnType<typeof setTimeout> }>();
  private readonly queues = new Queues<string>();
  private readonly currentTabs = new Map<string, string | CurrentPage>();
  readonly guarded: KeptRehearsals;

  constructor(
    private readonly driver: Driver,
    private readonly idleMs: number = IDLE_DETACH_MS,
  ) {
    this.guarded = new KeptRehearsals(driver, idleMs);
  }

  /** Whether work is running or waiting on the tab. */
  isBusy(id: string): boolean {
    return this.queues.has(`tab ${id}`);
  }

  isOwnBusy(key: string): boolean {
    return this.queues.has(`own ${key}`);
  }

  /** Each client has one current tab, which its next page tool acts in. */
  setCurrentTab(client: string, current: string | CurrentPage): void {
    this.currentTabs.delete(client);
    this.currentTabs.set(client, current);
    const [oldest = ''] = this.currentTabs.keys();
    if (this.currentTabs.size > REMEMBERED_CLIENTS) this.currentTabs.delete(oldest);
  }

  async currentTab(client: string): Promise<CurrentPage | undefined> {
    const current = this.currentTabs.get(client);
    return typeof current === 'string' ? (await this.driver.listTabs()).find(({ id }) => id === current) : current;
  }

  /** An agent that works in a page step by step may pause for long, so `patience` is high unless a tool has ended. */
  withTab<Result>(id: string, work: Work<Result>, patience: number = CLOSING.afterPageTool): Promise<Result> {
    return this.queues.run(`tab ${id}`, async () => {
      clearTimeout(this.closings.get(id)?.timer);
      const known = this.attached.get(id);
      clearTimeout(known?.idle);
      this.attached.delete(id);
      const tab = known && !known.tab.closed.aborted ? known.tab : await Tab.attach(this.driver, id);
      this.attached.set(id, { tab });
      try {
        return await work(tab);
      } finally {
        if (this.attached.has(id)) {
          this.attached.set(id, { tab, idle: setTimeout(() => this.release(id), this.idleMs) });
        }
        this.closeLater(id, tab.url, patience);
      }
    });
  }

  /** Works in Rote's own background tab for `key`, opening one if there is none. */
  withOwnTab<Result>(
    key: string,
    work: Work<Result>,
    { isPage, mayClose = async () => true }: OwnTabUse = {},
  ): Promise<Result> {
    return this.queues.run(`own ${key}`, async () => {
      const known = (await this.driver.listTabs()).find((tab) => tab.key === key)?.id;
      let started = false;
      const run = (id: string): Promise<Result> => {
        this.ownTabs.set(key, id);
        this.closings.set(id, { ...this.closings.get(id), mayClose });
        const use = async (tab: Tab): Promise<Result> => {
          await keepTab(tab);
          started = true;
          try {
            return await work(tab);
          } finally {
            // A tab that crashed or threw the debugger off would do the same to the next call.
            if (tab.closed.aborted || tab.traffic.isGreedy) await this.driver.closeTab(id);
          }
        };
        return this.withTab(id, use, isPage ? CLOSING.afterPageTool : CLOSING.afterTool);
      };
      if (known) {
        try {
          return await run(known);
        } catch (error) {
          if (started) throw error;
          await this.driver.closeTab(known);
        }
      }
      return run(await this.driver.openTab(key));
    });
  }

  /** Detaches from every tab and closes Rote's own. */
  async close(): Promise<void> {
    await this.guarded.close();
    await Promise.allSettled([...this.attached.keys()].map((id) => this.release(id)));
    await Promise.allSettled([...this.ownTabs.values()].map((id) => this.driver.closeTab(id)));
    this.ownTabs.clear();
    for (const { timer } of this.closings.values()) clearTimeout(timer);
    this.closings.clear();
  }

  private closeLater(id: string, url: string, patience: number): void {
    const closing = this.closings.get(id);
    const [key] = [...this.ownTabs].find(([, own]) => own === id) ?? [];
    if (!closing) return;
    const close = async (): Promise<void> => {
      const isShown = (await this.driver.listTabs()).some((tab) => tab.id === id && tab.active);
      if (isShown || !(await closing.mayClose(id)) || this.isBusy(id)) return;
      for (const [client, current] of this.currentTabs)
        if (current === id) this.currentTabs.set(client, { url, reopen: (tab) => navigate(tab, url) });
      this.closings.delete(id);
      await this.driver.closeTab(id);
    };
    closing.timer = setTimeout(
      () => this.queues.run(`own ${key}`, close).catch(() => undefined),
      this.idleMs * patience,
    );
    // In Node, an idle tab is no reason to stay alive.
    closing.timer.unref?.();
  }

  private async release(id: string): Promise<void> {
    const entry = this.attached.get(id);
    this.attached.delete(id);
    clearTimeout(entry?.idle);
    await entry?.tab.detach();
  }
}
