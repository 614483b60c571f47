import { EventEmitter, once } from 'node:events';
import type { LearnOutcome } from '../../shared/lifecycle/learn.ts';
import type { Call, Progress } from '../../shared/protocol/call.ts';
import type { LearnProgress } from '../../shared/protocol/learning.ts';
import { within } from '../../shared/tab/waiting.ts';
import { isTimedOut } from './client-limits.ts';
import { KeptWork } from './kept-work.ts';

export type SoFar = Pick<LearnProgress, 'checkpoint' | 'gaps'> & Omit<Progress, 'data'>;

/** One learning, which outlasts the calls that wait for it. */
class Learning {
  readonly outcome: Promise<LearnOutcome>;
  soFar: SoFar = { message: 'Starting' };
  private readonly waiting = new Set<Call>();
  private readonly events = new EventEmitter();
  private readonly stop = new AbortController();
  private question?: Promise<unknown>;

  constructor(first: Call, learn: (call: Call) => Promise<LearnOutcome>) {
    this.outcome = learn({
      ...first,
      signal: this.stop.signal,
      progress: (progress: Progress): void => {
        const { data, ...said } = progress;
        const { checkpoint, gaps } = (data ?? {}) as Partial<LearnProgress>;
        this.soFar = { ...this.soFar, ...said, ...(checkpoint && { checkpoint, gaps }) };
        for (const call of this.waiting) call.progress(progress);
      },
      ask: async (question, withdrawn): Promise<boolean | undefined> => {
        // Between two calls there is no one to ask through, so a question waits for the next.
        if (this.waiting.size === 0) await once(this.events, 'joined', { signal: withdrawn }).catch(() => undefined);
        const answer = [...this.waiting].at(-1)?.ask(question, withdrawn);
        this.question = answer;
        return answer;
      },
    });
  }

  /** Undefined while it goes on. Cancelling the last call that waits stops it, unless that call has only timed out. */
  async join(call: Call, waitMs?: number): Promise<LearnOutcome | undefined> {
    const cancel = (): void => {
      if (this.waiting.delete(call) && this.waiting.size === 0 && !isTimedOut(call.signal)) this.stop.abort();
    };
    this.waiting.add(call);
    call.signal.addEventListener('abort', cancel);
    if (call.signal.aborted) cancel();
    this.events.emit('joined');
    try {
      const outcome = await (waitMs === undefined ? this.outcome : within(this.outcome, waitMs));
      // A client may take its question down once the call that brought it has ended.
      await this.question;
      return outcome;
    } finally {
      this.waiting.delete(call);
      call.signal.removeEventListener('abort', cancel);
    }
  }
}

/** The learnings that are under way, or have ended and not been asked for since. */
export class Learnings {
  private readonly kept = new KeptWork<Learning>();

  /** Starts the learning with this key, or joins it. After `waitMs` it gives what has been found so far. */
  async run(
    key: string,
    learn: (call: Call) => Promise<LearnOutcome>,
    call: Call,
    waitMs?: number,
  ): Promise<{ outcome?: LearnOutcome; soFar: SoFar }> {
    const learning = this.kept.find(key) ?? this.start(key, new Learning(call, learn));
    const outcome = await learning.join(call, waitMs).catch((error: unknown) => {
      this.kept.drop(learning);
      throw error;
    });
    // A call that has timed out hears nothing, so the outcome waits for the next.
    if (outcome && !isTimedOut(call.signal)) this.kept.drop(learning);
    return { outcome, soFar: learning.soFar };
  }

  private start(key: string, learning: Learning): Learning {
    this.kept.keep(key, learning, learning.outcome);
    return learning;
  }
}
