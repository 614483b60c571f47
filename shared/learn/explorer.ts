import { awaitingReplay, type Proposal, replayKey } from '../draft/drafts.ts';
import type { AppModel } from '../model/model.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { writesSince } from '../rehearse/tracing.ts';
import { clip } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import { assessControl } from '../risk/control.ts';
import { reachesServer } from '../trace/trace.ts';
import { type Exploration, hasJobs, type Job, takeJob } from './exploration.ts';
import { outageOf } from './outage.ts';
import { type Probe, unusualWrites } from './probe.ts';
import { PROMPT_ANSWER } from './probes/act.ts';
import { exploreControl } from './probes/control.ts';
import { exploreForm } from './probes/form.ts';
import { exploreSearch } from './probes/search.ts';
import { exploreView } from './probes/view.ts';
import { replay } from './replay.ts';

const BUDGET = {
  /** Much of a probe is waiting, so a few tabs get through more than one does, even on two cores. */
  tabs: 3,
  /** A job's deadline, on top of its page's load time multiplied by the number of tabs. */
  jobMs: 20_000,
  /** Most probes that fail do so by waiting for something that will not come, so the wait is short. */
  stepMs: 2500,
  /** A replay is a page load and then its steps. */
  replayStepsMs: 900,
  /** Rounds of time that are kept back for the jobs under way, and for the replays of what they find. */
  spareRounds: 2,
  /** Replays start by this share of the budget at the earliest, so that slow apps are still explored. */
  exploringShare: 0.55,
  /** Left at the end for closing tabs and storing the drafts, unless that is much of a short budget. */
  wrapUpMs: 2000,
  wrapUpShare: 0.1,
};
const LOGGED = { labelCharacters: 60, findingCharacters: 300 };

export interface ExplorerOptions {
  exploration: Exploration;
  first: Rehearser;
  allowed: string[];
  startedAt: number;
  budgetMs: number;
  signal: AbortSignal;
  /** Restricts exploring to the jobs that it accepts, and to one tab. */
  admits?(job: Job): boolean;
  model(): AppModel;
  proposals(): Proposal[];
  report(phase: 'exploring' | 'validating', message: string): void;
}

/** Works through the jobs, best first, then replays the drafts, within the budget. It rejects if a tab or the app is lost. */
export async function explore(options: ExplorerOptions): Promise<void> {
  const { first, startedAt, budgetMs } = options;
  const lost = new AbortController();
  const timer = setTimeout(
    () => lost.abort(),
    startedAt + budgetMs - Math.min(BUDGET.wrapUpMs, budgetMs * BUDGET.wrapUpShare) - Date.now(),
  );
  const explorer = new Explorer({ ...options, signal: AbortSignal.any([options.signal, lost.signal]) });
  const others: Rehearser[] = [];
  const helper = async (): Promise<void> => {
    const other = await first.crew.open(false);
    others.push(other);
    other.loaded.tookMs = first.loaded.tookMs;
    await explorer.work(other);
  };
  const workers = [explorer.work(first), ...Array.from({ length: options.admits ? 0 : BUDGET.tabs - 1 }, helper)];
  try {
    await Promise.all(workers);
  } finally {
    clearTimeout(timer);
    lost.abort();
    await Promise.allSettled(workers);
    await Promise.all(others.map((other) => other.close()));
  }
}

class Explorer {
  private readonly running = new Set<Promise<unknown>>();
  private readonly replaying = new Set<string>();
  private exploring = 0;

  constructor(private readonly options: ExplorerOptions) {}

  async work(rehearser: Rehearser): Promise<void> {
    const { exploration, allowed, signal } = this.options;
    while (!signal.aborted) {
      rehearser.tab.closed.throwIfAborted();
      const task = this.nextTask({ exploration, rehearser, allowed, dialogs: [] })?.finally(() =>
        this.running.delete(task as Promise<void>),
      );
      if (!task && this.running.size === 0) return;
      if (task) this.running.add(task);
      // Another tab's job may yet queue more.
      await (task ?? Promise.race(this.running));
    }
  }

  private nextTask(probe: Probe): Promise<void> | undefined {
    const { exploration, startedAt, budgetMs, model, proposals, report, admits } = this.options;
    const { rehearser } = probe;
    if (admits) exploration.jobs.push(...exploration.jobs.splice(0).filter(admits));
    const elapsed = Date.now() - startedAt;
    const mayReplay = elapsed > budgetMs * BUDGET.exploringShare || (!hasJobs(exploration) && this.exploring === 0);
    const waiting = mayReplay
      ? awaitingReplay(proposals()).filter(({ recipe }) => !this.replaying.has(replayKey(recipe)))
      : [];
    const neededMs =
      (Math.ceil(waiting.length / BUDGET.tabs) + BUDGET.spareRounds) *
        (rehearser.loaded.tookMs + BUDGET.replayStepsMs) +
      BUDGET.wrapUpMs;
    const job =
      mayReplay && budgetMs - elapsed < neededMs ? undefined : takeJob(exploration, model(), rehearser.showing);
    if (job) return this.runJob(probe, job);
    const [proposal] = waiting;
    if (!proposal) return undefined;
    const key = replayKey(proposal.recipe);
    this.replaying.add(key);
    report('validating', `Replaying ${proposal.recipe.name}`);
    return this.guarded(probe, () => replay(rehearser, proposal)).then(async (error) => {
      if (error) await this.checkOutage(probe);
      if (!this.isCutOff(probe)) exploration.replays[key] = { error };
    });
  }

  private async runJob(probe: Probe, job: Job): Promise<void> {
    const { exploration, rehearser } = probe;
    const { kind, place } = job;
    const label = clip(job.label || 'a control', LOGGED.labelCharacters);
    this.options.report('exploring', kind === 'view' ? `Opening ${new URL(place.url).pathname}` : `Trying ${label}`);
    this.exploring += 1;
    if (job.isPlain) probe.widgets = 'left';
    const started = Date.now();
    const found = await this.guarded(probe, async () => {
      const { tripwire } = rehearser.crew;
      await tripwire.arm(rehearser.guard, place.listing);
      const summary = await perform(probe, job);
      await tripwire.check(rehearser.guard, place.listing);
      await rehearser.tidyUp(unusualWrites(probe, writesSince(rehearser, 0)).some(reachesServer));
      return summary;
    });
    await this.checkOutage(probe);
    this.exploring -= 1;
    // A job that was cut off is taken up again when learning goes on.
    if (this.isCutOff(probe)) return;
    exploration.started.splice(exploration.started.indexOf(job), 1);
    // One widget that Rote cannot work must not cost the whole form.
    if (probe.widgets === 'tried') exploration.jobs.push({ ...job, isPlain: true, isResumed: true });
    const risk =
      kind === 'control' && job.control ? assessControl(job.control, true).risk : kind === 'form' ? 'cautious' : 'safe';
    const ms = Date.now() - started;
    exploration.log.probes.push({
      view: place.url,
      action: `${kind}: ${label}`,
      risk,
      found: clip(found ?? '', LOGGED.findingCharacters),
      ms,
    });
  }

  /** Ends learning where the app is gone, before a probe's failure is taken for its finding. */
  private async checkOutage(probe: Probe): Promise<void> {
    const { rehearser } = probe;
    const outage =
      !this.isCutOff(probe) &&
      (await rehearser.withRun(this.options.signal, () => outageOf(rehearser)).catch(() => undefined));
    if (outage) throw new Error(outage);
  }

  private isCutOff({ rehearser }: Probe): boolean {
    return this.options.signal.aborted || rehearser.tab.closed.aborted;
  }

  /** Runs one task under its own deadline. A failure is returned as its finding, and the page is then reloaded. */
  private async guarded(
    { rehearser, dialogs }: Probe,
    task: () => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const late = new AbortController();
    const timer = setTimeout(
      () => late.abort(new Error('it took too long')),
      BUDGET.jobMs + rehearser.loaded.tookMs * BUDGET.tabs,
    );
    const work = ({ signal }: { signal: AbortSignal }): ReturnType<typeof task> => {
      rehearser.tab.dialogs.answerWith((dialog) => {
        dialogs.push(dialog);
        return { accept: true, promptText: PROMPT_ANSWER };
      }, signal);
      return task();
    };
    try {
      return await rehearser.withRun(
        AbortSignal.any([this.options.signal, late.signal]),
        work,
        BUDGET.stepMs + rehearser.loaded.tookMs,
      );
    } catch (error) {
      rehearser.forget();
      return `failed: ${messageOf(error)}`;
    } finally {
      clearTimeout(timer);
      // The doubts are dropped, since the next job's list would not show what those requests did.
      rehearser.guard.doubts.length = 0;
    }
  }
}

function perform(probe: Probe, job: Job): Promise<string> {
  if (job.kind === 'view') return exploreView(probe, job);
  if (job.kind === 'control') return exploreControl(probe, job);
  return job.kind === 'form' ? exploreForm(probe, job) : exploreSearch(probe, job);
}
