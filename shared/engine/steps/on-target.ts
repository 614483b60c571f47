import type { Target } from '../../recipe/target.ts';
import { describeTarget } from '../../recipe/wording.ts';
import type { Handle, Run } from '../context.ts';
import { find } from '../find.ts';
import { ElementGone } from '../pointer.ts';

const MOST_REDRAWS = 4;

/** Finds a step's target and acts on it, finding it anew if the page redraws it before the input. */
export async function onTarget<Result>(
  run: Run,
  step: { target: Target; commits?: boolean },
  act: (handle: Handle, description: string) => Promise<Result>,
  hidden = false,
): Promise<Result> {
  for (let redraws = 0; ; redraws += 1) {
    const handle = await find(run, step.target, { commits: step.commits, slot: 'target', hidden });
    try {
      return await act(handle, describeTarget(step.target));
    } catch (error) {
      if (!(error instanceof ElementGone) || redraws === MOST_REDRAWS) throw error;
    }
  }
}
