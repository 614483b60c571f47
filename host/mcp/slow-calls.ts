import { hashData } from '../../shared/recipe/hash.ts';
import type { Failure } from '../../shared/result/result.ts';
import { within } from '../../shared/tab/waiting.ts';
import { KeptWork } from './kept-work.ts';

export const STILL_RUNNING: Failure = {
  success: false,
  error: "The call has not ended yet, and goes on. It may be waiting for the person's answer in Rote's side panel.",
  category: 'timeout',
  hint: 'Make the same call again to get its result. That does not run it twice.',
  running: true,
};

/** One client's calls that have outlasted its deadline, until their results are fetched. */
export class SlowCalls<Reply> {
  private readonly left = new KeptWork<Promise<Reply>>();

  /** Starts the call, or joins the same one that was left running. Undefined where it has not ended in time. */
  async run(
    tool: string,
    args: Record<string, unknown>,
    start: () => Promise<Reply>,
    answerMs: number,
  ): Promise<Reply | undefined> {
    // An agent may take the first answer for a lost outcome, and add `repeat`.
    const key = hashData([tool, { ...args, ...(args.repeat === true && { repeat: undefined }) }]);
    const reply = this.left.find(key) ?? start();
    this.left.drop(reply);
    const ended = await within(reply, answerMs);
    if (ended === undefined) this.left.keep(key, reply, reply);
    return ended;
  }
}
