import type { TabInfo } from '../driver/driver.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Tab } from '../tab/tab.ts';
import { ownOrigin } from './frames.ts';
import { Recorder, type RecorderOptions } from './recorder.ts';

export interface FollowingOptions extends Omit<RecorderOptions, 'count'> {
  firstTab: string;
  /** Hears of each tab, once its recorder runs. */
  onTab?(recorder: Recorder): void;
  /** A tab was closed, or the person has cancelled the browser's debugging bar. */
  onLost(id: string, isCancelled: boolean): void;
}

/** A driver tells of no new tab, so the list is looked at this often. A person takes longer to begin in one. */
const LOOK_MS = 150;

/** Records in each of the person's tabs on one origin that they turn to, or that the app opens, until the signal ends. */
export class FollowedTabs {
  readonly recorders: Recorder[] = [];
  /** The hosts of the tabs that the app has opened, and in which nothing is recorded. */
  readonly unrecorded = new Set<string>();
  private readonly count = { last: 0 };
  private readonly following = new Map<string, Promise<void>>();
  private readonly failed = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly options: FollowingOptions,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves once the first tab is being recorded. */
  async start(): Promise<void> {
    const earlier = new Set((await this.runtime.driver.listTabs()).map(({ id }) => id));
    await this.follow(this.options.firstTab);
    const timer = setInterval(() => this.look(earlier).catch(() => undefined), LOOK_MS);
    if (this.signal.aborted) clearInterval(timer);
    this.signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** Resolves once the signal has ended and every tab has been let go. */
  async ended(): Promise<void> {
    await Promise.allSettled(this.following.values());
  }

  private async look(earlier: Set<string>): Promise<void> {
    const tabs = (await this.runtime.driver.listTabs()).filter(({ own, url }) => !own && ownOrigin({ url }));
    for (const tab of tabs.filter(
      ({ id }) => !this.following.has(id) && !this.failed.has(id) && !this.signal.aborted,
    )) {
      const isNew = !earlier.has(tab.id);
      if (ownOrigin(tab) !== this.options.origin) {
        if (isNew && this.following.has(tab.opener ?? '')) this.noteUnrecorded(tab);
      } else if (isNew || tab.active)
        this.follow(tab.id).catch(() => {
          this.failed.add(tab.id);
          this.noteUnrecorded(tab);
        });
    }
  }

  private noteUnrecorded({ url }: TabInfo): void {
    const { size } = this.unrecorded;
    if (this.unrecorded.add(new URL(url).host).size > size) this.options.onChange();
  }

  /** The tab is held throughout, so that no tool's input is taken for the person's. */
  private follow(id: string): Promise<void> {
    return new Promise((started, failed) => {
      const holding = this.runtime.tabs.withTab(id, (tab) => this.record(tab, started));
      this.following.set(
        id,
        holding.catch(failed).finally(() => this.following.delete(id)),
      );
    });
  }

  private async record(tab: Tab, started: () => void): Promise<void> {
    const { origin, isWatching, onChange, onTab, onLost } = this.options;
    const left = new AbortController();
    const signal = AbortSignal.any([this.signal, left.signal, tab.closed]);
    const recorder = new Recorder(tab, signal, { origin, isWatching, onChange, count: this.count });
    // A watch lets go of a tab that leaves the origin, since other sites are private. A recording stays, to wait
    // through a sign-on.
    if (isWatching) tab.on('Page.frameNavigated', () => ownOrigin(tab.mainFrame) !== origin && left.abort(), signal);
    try {
      await recorder.start();
      this.recorders.push(recorder);
      onTab?.(recorder);
      started();
      if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    } finally {
      left.abort();
      await recorder.stop();
    }
    if (!tab.closed.aborted || this.signal.aborted) return;
    this.failed.add(tab.id);
    onLost(tab.id, await this.isStillOpen(tab.id));
  }

  /** A tab that is being closed is listed for a moment longer. */
  private async isStillOpen(id: string): Promise<boolean> {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS * 2));
    return (await this.runtime.driver.listTabs()).some((tab) => tab.id === id);
  }
}
