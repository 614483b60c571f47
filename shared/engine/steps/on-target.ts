import type { Step } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { describeTarget } from '../../recipe/wording.ts';
import { RoteError } from '../../result/result.ts';
import { braceFor } from '../brace.ts';
import type { Handle, Run } from '../context.ts';
import { type FindOptions, find } from '../find.ts';
import { ElementGone } from '../pointer.ts';

const MOST_REDRAWS = 4;

/** Finds a step's target and acts on it, finding it anew if the page redraws it before the input. */
export async function onTarget<Result>(
  run: Run,
  step: Step & { target: Target },
  act: (handle: Handle, description: string) => Promise<Result>,
  options: FindOptions = {},
): Promise<Result> {
  const description = describeTarget(step.target);
  for (let redraws = 0; redraws <= MOST_REDRAWS; redraws += 1) {
    const commits = step.commits || run.step.committing;
    const handle = await find(run, step.target, { commits, slot: 'target', ...options });
    await run.runner.beforeAct?.();
    await braceFor(run, step, handle);
    try {
      return await act(handle, description);
    } catch (error) {
      if (!(error instanceof ElementGone)) throw error;
    }
  }
  throw new RoteError(
    'state_error',
    `Did not act: the page keeps redrawing ${description}.`,
    'Call again once the page is at rest.',
  );
}
