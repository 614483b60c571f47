import type { StepOf } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { describeTarget } from '../../recipe/wording.ts';
import { RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import { until } from '../../tab/waiting.ts';
import { inPage, noteChoice, type Run, resolveValue } from '../context.ts';
import { lookExactly } from '../find.ts';
import { click } from '../pointer.ts';
import { onTarget } from './on-target.ts';

export async function setChecked(run: Run, step: StepOf<'set_checked'>): Promise<void> {
  const wanted = String(resolveValue(run, step.value)) === 'true';
  if (step.whenOn) return setByLabel(run, step, step.whenOn, wanted);
  await onTarget(run, step, async (handle, description) => {
    const page = inPage(handle.frame);
    const [state] = await Promise.all([page.stateOf(handle.ref), noteChoice(run, step, handle)]);
    if (state === undefined)
      throw new RoteError(
        'state_error',
        `Did not act: ${description} does not say whether it is on.`,
        'Learn the app again in repair mode.',
      );
    const [other] = step.alone && step.target.row ? await page.othersTicked(step.target.row.list, handle.ref) : [];
    if (other !== undefined)
      throw new RoteError(
        'state_error',
        `Did not act: the row "${other}" is ticked already, and the app would change it too.`,
        'Untick it in the app, then call again.',
      );
    if (state === wanted) return;
    await click(run, handle, description);
    const hasTurned = async (): Promise<boolean> => {
      // A redrawn control is looked up again; one whose row has left the view is judged by the outcome check.
      const redrawn = async (): Promise<boolean | undefined> => {
        const again = await lookExactly(run, step.target);
        return again && inPage(again.frame).stateOf(again.ref);
      };
      return ((await unlessGone(page.stateOf(handle.ref))) ?? (await redrawn()) ?? wanted) === wanted;
    };
    if (!(await until(run.tab, async () => leftToOutcome(run) || hasTurned(), run.stepMs)))
      throw notTurned(description, wanted);
  });
}

async function setByLabel(run: Run, step: StepOf<'set_checked'>, whenOn: Target, wanted: boolean): Promise<void> {
  const [from, to] = wanted ? [step.target, whenOn] : [whenOn, step.target];
  await until(
    run.tab,
    async () => !run.tab.loading && ((await lookExactly(run, from)) ?? lookExactly(run, to)),
    run.stepMs / 2,
  );
  if ((await lookExactly(run, to)) && !(await lookExactly(run, from))) return;
  // It is sought as strictly as a committing control, so that its label must still say which way it turns.
  await onTarget(
    run,
    { ...step, target: from, commits: true },
    (handle, description) => click(run, handle, description),
    {
      slot: wanted ? 'target' : 'whenOn',
    },
  );
  // The other label may be a guess, so the toggle has turned once the label that was clicked is gone.
  const hasTurned = async (): Promise<boolean> =>
    leftToOutcome(run) || (!run.tab.loading && !(await lookExactly(run, from)));
  if (!(await until(run.tab, hasTurned, run.stepMs))) throw notTurned(describeTarget(from), wanted);
}

/** A write that was held back or turned down cannot turn the toggle, and the outcome check knows more about it. */
function leftToOutcome(run: Run): boolean {
  return run.log.writes
    .slice(run.step.atInput.writes)
    .some(
      ({ state, method, status = 200 }) =>
        (state === 'held' && method !== 'STORAGE') || (run.step.committing && status >= 400),
    );
}

function notTurned(description: string, wanted: boolean): RoteError {
  return new RoteError(
    'readback_mismatch',
    `After the click, ${description} is not ${wanted ? 'on' : 'off'}.`,
    'Look at the record in the app.',
  );
}
