import type { Driver } from '../driver/driver.ts';
import type { HeldBook } from '../requests/held-book.ts';
import { Queues } from '../tab/queues.ts';
import type { Tab } from '../tab/tab.ts';
import { openRehearsal, type Rehearsal } from './rehearsal.ts';

export interface Visit {
  url: string;
  book: HeldBook;
  /** The tab whose `sessionStorage` it starts from, where that is not the person's. */
  sourceTab?: string;
  /** A kept tab's copy of `sessionStorage` will not do. */
  afresh?: boolean;
}

/** Guarded tabs that stay open from one call to the next. Calls with one key queue, and an idle tab is closed. */
export class KeptRehearsals {
  private readonly kept = new Map<string, { rehearsal: Rehearsal; idle?: ReturnType<typeof setTimeout> }>();
  private readonly queues = new Queues<string>();

  constructor(
    private readonly driver: Driver,
    private readonly idleMs: number,
  ) {}

  /** `work` is told whether its tab has served an earlier call. */
  use<Result>(key: string, visit: Visit, work: (tab: Tab, isKept: boolean) => Promise<Result>): Promise<Result> {
    return this.queues.run(key, async () => {
      const known = this.kept.get(key);
      clearTimeout(known?.idle);
      const isKept = known !== undefined && !visit.afresh && (await this.renew(known.rehearsal, visit.book));
      if (!isKept) await this.drop(key);
      const rehearsal = isKept ? known.rehearsal : await openRehearsal(this.driver, visit);
      this.kept.set(key, { rehearsal });
      try {
        return await work(rehearsal.tab, isKept);
      } finally {
        // A login that was copied into the tab goes out of date, so such a tab is not kept.
        const { closed, traffic } = rehearsal.tab;
        if (rehearsal.carriesLogin || closed.aborted || traffic.isGreedy) await this.drop(key);
        else if (this.kept.has(key))
          this.kept.set(key, { rehearsal, idle: setTimeout(() => this.drop(key), this.idleMs) });
      }
    });
  }

  async drop(key: string): Promise<void> {
    const entry = this.kept.get(key);
    this.kept.delete(key);
    clearTimeout(entry?.idle);
    await entry?.rehearsal.close().catch(() => undefined);
  }

  async close(): Promise<void> {
    await Promise.all([...this.kept.keys()].map((key) => this.drop(key)));
  }

  private async renew(rehearsal: Rehearsal, book: HeldBook): Promise<boolean> {
    await rehearsal.reset(book).catch(() => rehearsal.close());
    return !rehearsal.tab.closed.aborted;
  }
}
