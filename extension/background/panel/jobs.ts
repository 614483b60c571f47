import browser from 'webextension-polyfill';
import { type Failure, RoteError, toFailure } from '../../../shared/result/result.ts';
import { isActive, type Job, type LiveState } from './api.ts';
import { announceChange, publish } from './publish.ts';

/** Does a job, reporting through `update`, and resolves with what the job ends on. */
export type Work = (update: (change: Partial<Job>) => void, signal: AbortSignal) => Promise<Partial<Job>>;

function interruptionOf({ order }: Job): Failure {
  const hint = order ? 'Learning can go on from where it was.' : 'Start it again.';
  return toFailure(new RoteError('browser_unavailable', 'The browser interrupted Rote.', hint));
}

export class Jobs {
  private jobs: Job[] = [];
  private readonly controllers = new Map<string, AbortController>();
  private readonly restored = this.restore();

  async start(
    about: Pick<Job, 'origin' | 'title' | 'app' | 'order' | 'recording' | 'watching'>,
    work: Work,
  ): Promise<void> {
    await this.restored;
    const busy = this.jobs.find((job) => job.origin === about.origin && isActive(job));
    if (busy) throw new RoteError('state_error', `Rote is busy: ${busy.title}.`, 'Let it finish, or stop it first.');
    const job: Job = { ...about, id: crypto.randomUUID(), status: 'running', message: 'Starting…', drafts: [] };
    const controller = new AbortController();
    this.controllers.set(job.id, controller);
    this.jobs = [...this.jobs.filter(({ origin }) => origin !== job.origin), job];
    await this.save();
    void this.run(job, work, controller.signal);
  }

  async end(id: string): Promise<void> {
    await this.restored;
    const job = this.jobs.find((other) => other.id === id);
    if (job && isActive(job)) job.status = 'stopping';
    else this.jobs = this.jobs.filter((other) => other !== job);
    this.controllers.get(id)?.abort();
    await this.save();
  }

  private async run(job: Job, work: Work, signal: AbortSignal): Promise<void> {
    const update = (change: Partial<Job>): void => {
      Object.assign(job, change);
      void this.save();
    };
    try {
      update({ ...(await work(update, signal)), status: 'done' });
    } catch (error) {
      const stopped = signal.aborted;
      update(stopped ? { status: 'done', remark: 'You stopped it.' } : { status: 'failed', failure: toFailure(error) });
    }
    this.controllers.delete(job.id);
    announceChange();
  }

  /** A job that an earlier worker left running died with it. */
  private async restore(): Promise<void> {
    const { jobs = [] }: Partial<LiveState> = await browser.storage.session.get('jobs');
    this.jobs = jobs.map((job) => (isActive(job) ? { ...job, status: 'failed', failure: interruptionOf(job) } : job));
    await this.save();
  }

  private save(): Promise<void> {
    return publish({ jobs: this.jobs });
  }
}
