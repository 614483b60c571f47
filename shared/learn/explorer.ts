import type { Rehearsal } from '../guard/rehearsal.ts';
import { clip } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import { assessControl } from '../risk/control.ts';
import { abortable } from '../tab/waiting.ts';
import { awaitingReplay, replay, replayKey } from './drafts.ts';
import { type Exploration, hasJobs, type Job, takeJob } from './exploration.ts';
import { exploreControl } from './probes/control.ts';
import { exploreForm } from './probes/form.ts';
import type { Probe } from './probes/probe.ts';
import { exploreSearch } from './probes/search.ts';
import { exploreView } from './probes/view.ts';
import type { Tripwire } from './tripwire.ts';
import { Workbench } from './workbench.ts';

/** Much of a probe is waiting, so a few tabs get through more than one does, even on two cores. */
const TABS = 3;
const JOB_MS = 20_000;
/** A replay is a page load and then its steps. */
const REPLAY_STEPS_MS = 900;
/** Replays start by this share of the budget at the earliest, so that slow apps are still explored. */
const LEAST_EXPLORING_SHARE = 0.55;
/** Left at the end for closing tabs and storing the drafts. */
const WRAP_UP_MS = 2000;

export interface ExplorerOptions {
  exploration: Exploration;
  first: Workbench;
  openRehearsal(): Promise<Rehearsal>;
  allowed: string[];
  tripwire: Tripwire;
  startedAt: number;
  budgetMs: number;
  signal: AbortSignal;
  report(phase: 'exploring' | 'validating', message: string): void;
}

/** Works through the jobs, best first, then replays the drafts, within the budget. It rejects if a tab is lost. */
export async function explore(options: ExplorerOptions): Promise<void> {
  const lost = new AbortController();
  const timer = setTimeout(
    () => lost.abort(),
    options.startedAt + options.budgetMs - Math.min(WRAP_UP_MS, options.budgetMs / 10) - Date.now(),
  );
  const explorer = new Explorer({ ...options, signal: AbortSignal.any([options.signal, lost.signal]) });
  const others: Rehearsal[] = [];
  const helper = async (): Promise<void> => {
    const rehearsal = await options.openRehearsal();
    others.push(rehearsal);
    await explorer.work(new Workbench(rehearsal, options.exploration, options.first.loadMs));
  };
  const workers = [explorer.work(options.first), ...Array.from({ length: TABS - 1 }, helper)];
  try {
    await Promise.all(workers);
  } finally {
    clearTimeout(timer);
    lost.abort();
    await Promise.allSettled(workers);
    await Promise.allSettled(others.map((rehearsal) => rehearsal.close()));
  }
}

class Explorer {
  private readonly running = new Set<Promise<unknown>>();
  private readonly replaying = new Set<string>();
  private exploring = 0;
  private loadMs = 0;

  constructor(private readonly options: ExplorerOptions) {}

  async work(bench: Workbench): Promise<void> {
    const { exploration, allowed, tripwire, signal } = this.options;
    const probe: Probe = { exploration, bench, allowed, tripwire };
    while (!signal.aborted) {
      bench.tab.closed.throwIfAborted();
      const task = this.nextTask(probe);
      if (!task && this.running.size === 0) return;
      // Another tab's job may yet queue more.
      if (!task) await Promise.race(this.running);
      else await this.track(task);
      this.loadMs = bench.loadMs;
    }
  }

  private async track(task: Promise<void>): Promise<void> {
    const settled = task.finally(() => this.running.delete(settled));
    this.running.add(settled);
    await settled;
  }

  private nextTask(probe: Probe): Promise<void> | undefined {
    const { exploration, startedAt, budgetMs } = this.options;
    const elapsed = Date.now() - startedAt;
    const mayReplay = elapsed > budgetMs * LEAST_EXPLORING_SHARE || (!hasJobs(exploration) && this.exploring === 0);
    const waiting = mayReplay
      ? awaitingReplay(exploration).filter(({ recipe }) => !this.replaying.has(replayKey(recipe)))
      : [];
    const neededMs = (Math.ceil(waiting.length / TABS) + 2) * (this.loadMs + REPLAY_STEPS_MS) + WRAP_UP_MS;
    const isShort = mayReplay && budgetMs - elapsed < neededMs;
    const job = isShort ? undefined : takeJob(exploration, probe.bench.loadedUrl);
    if (job) return this.runJob(probe, job);
    const [proposal] = waiting;
    if (!proposal) return undefined;
    const key = replayKey(proposal.recipe);
    this.replaying.add(key);
    this.options.report('validating', `Replaying ${proposal.recipe.name}`);
    return this.guarded(probe, () => replay(probe, proposal)).then((error) => {
      if (!this.options.signal.aborted && !probe.bench.tab.closed.aborted) exploration.replays[key] = { error };
    });
  }

  private async runJob(probe: Probe, job: Job): Promise<void> {
    const { exploration, signal, report } = this.options;
    report(
      'exploring',
      job.kind === 'view'
        ? `Opening ${new URL(job.place.url).pathname}`
        : `Trying ${clip(job.label || 'a control', 60)}`,
    );
    this.exploring += 1;
    const started = Date.now();
    const found = await this.guarded(probe, async () => {
      const { bench, tripwire } = probe;
      await tripwire.arm(bench.guard, job.place.listing);
      const summary = await perform(probe, job);
      await tripwire.check(bench.guard, job.place.listing);
      await bench.tidyUp();
      return summary;
    });
    this.exploring -= 1;
    // A job that was cut off is taken up again when learning goes on.
    if (signal.aborted || probe.bench.tab.closed.aborted) return;
    exploration.started.splice(exploration.started.indexOf(job), 1);
    const risk =
      job.kind === 'form'
        ? 'cautious'
        : job.kind === 'control' && job.control
          ? assessControl(job.control, true).risk
          : 'safe';
    exploration.log.probes.push({
      view: job.place.url,
      action: `${job.kind}: ${clip(job.label, 80)}`,
      risk,
      found: clip(found ?? '', 300),
      ms: Date.now() - started,
    });
  }

  /** Runs one task under its own deadline. A failure is its finding, and costs only a reload. */
  private async guarded({ bench }: Probe, task: () => Promise<string | undefined>): Promise<string | undefined> {
    const ended = new AbortController();
    const timer = setTimeout(() => ended.abort(new Error('it took too long')), JOB_MS + bench.loadMs);
    const signal = AbortSignal.any([this.options.signal, ended.signal]);
    bench.begin(signal);
    try {
      return await abortable(task(), signal);
    } catch (error) {
      bench.forget();
      return `failed: ${messageOf(error)}`;
    } finally {
      clearTimeout(timer);
      ended.abort();
      // Another job's list would not show what these did.
      bench.guard.doubts.length = 0;
    }
  }
}

function perform(probe: Probe, job: Job): Promise<string> {
  switch (job.kind) {
    case 'view':
      return exploreView(probe, job);
    case 'control':
      return exploreControl(probe, job);
    case 'form':
      return exploreForm(probe, job);
    case 'search':
      return exploreSearch(probe, job);
  }
}
