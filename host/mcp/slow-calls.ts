import { hashData } from '../../shared/recipe/hash.ts';
import type { Failure } from '../../shared/result/result.ts';
import { within } from '../../shared/tab/waiting.ts';

/** After this long, the same call means to run again and not to fetch a result. */
export const RESULT_KEPT_MS = 600_000;

export const STILL_RUNNING: Failure = {
  success: false,
  error: "The call has not ended yet, and goes on. It may be waiting for the person's answer in Rote's side panel.",
  category: 'timeout',
  hint: 'Make the same call again to get its result. That does not run it twice.',
  running: true,
};

/** One client's calls that have outlasted its deadline, until their results are fetched. */
export class SlowCalls<Reply> {
  private readonly left = new Set<{ key: string; reply: Promise<Reply> }>();

  /** Starts the call, or joins the same one that was left running. Undefined where it has not ended in time. */
  async run(
    tool: string,
    args: Record<string, unknown>,
    start: () => Promise<Reply>,
    answerMs: number,
  ): Promise<Reply | undefined> {
    // An agent may take the first answer for a lost outcome, and add `repeat`.
    const key = hashData([tool, { ...args, ...(args.repeat === true && { repeat: undefined }) }]);
    const reply = this.take(key) ?? start();
    const ended = await within(reply, answerMs);
    if (ended === undefined) this.keep(key, reply);
    return ended;
  }

  private take(key: string): Promise<Reply> | undefined {
    const call = [...this.left].find((each) => each.key === key);
    if (call) this.left.delete(call);
    return call?.reply;
  }

  private keep(key: string, reply: Promise<Reply>): void {
    const call = { key, reply };
    const expire = (): void => void setTimeout(() => this.left.delete(call), RESULT_KEPT_MS).unref();
    this.left.add(call);
    reply.then(expire, expire);
  }
}
