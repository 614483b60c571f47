import type { Driver } from '../driver/driver.ts';
import { Tab } from './tab.ts';

/** Long enough to span an agent's run of calls, short enough that the debugging bar goes away. */
const IDLE_DETACH_MS = 15_000;

type Work<Result> = (tab: Tab) => Promise<Result>;

/** Hands out attached tabs. Calls on one tab queue, and an idle tab is let go. */
export class TabPool {
  private readonly attached = new Map<string, { tab: Tab; idle?: ReturnType<typeof setTimeout> }>();
  private readonly ownTabs = new Map<string, string>();
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(private readonly driver: Driver) {}

  withTab<Result>(id: string, work: Work<Result>): Promise<Result> {
    return this.enqueue(`tab ${id}`, async () => {
      const known = this.attached.get(id);
      clearTimeout(known?.idle);
      const tab = known && !known.tab.closed.aborted ? known.tab : await Tab.attach(this.driver, id);
      this.attached.set(id, { tab });
      try {
        return await work(tab);
      } finally {
        this.attached.set(id, { tab, idle: setTimeout(() => this.release(id), IDLE_DETACH_MS) });
      }
    });
  }

  /** Works in Rote's own background tab for `key`, opening one if there is none. */
  withOwnTab<Result>(key: string, work: Work<Result>): Promise<Result> {
    return this.enqueue(`own ${key}`, async () => {
      const known = this.ownTabs.get(key);
      const isOpen = known && (await this.driver.listTabs()).some(({ id }) => id === known);
      const id = isOpen ? known : await this.driver.openTab();
      this.ownTabs.set(key, id);
      return this.withTab(id, work);
    });
  }

  /** Detaches from every tab and closes Rote's own. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.attached.keys()].map((id) => this.release(id)));
    await Promise.allSettled([...this.ownTabs.values()].map((id) => this.driver.closeTab(id)));
    this.ownTabs.clear();
  }

  private async release(id: string): Promise<void> {
    const entry = this.attached.get(id);
    this.attached.delete(id);
    clearTimeout(entry?.idle);
    await entry?.tab.detach();
  }

  private enqueue<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.queues.get(key) ?? Promise.resolve()).then(work);
    const tail: Promise<unknown> = result
      .catch(() => undefined)
      .then(() => this.queues.get(key) === tail && this.queues.delete(key));
    this.queues.set(key, tail);
    return result;
  }
}
