import { find, lookExactly } from '../engine/find.ts';
import { performSteps } from '../engine/steps/index.ts';
import type { Plan } from '../model/plan.ts';
import { isIdentifier } from '../model/routes.ts';
import { segmentsOf } from '../recipe/address.ts';
import type { Step } from '../recipe/step.ts';
import { targetsOf } from '../recipe/walk.ts';
import { awaitSaving } from '../rehearse/patience.ts';
import { type Rehearser, signInFirst } from '../rehearse/rehearser.ts';
import { shownValues, writesSince } from '../rehearse/tracing.ts';
import { type Failure, toFailure } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import { rowOf, type TraceStep } from '../trace/trace.ts';
import type { Sighting } from './act.ts';
import { factsOf } from './bind.ts';
import { type Danger, dangerOf } from './danger.ts';
import teachScript from './teach.gen.ts';

/** A plan as it went in rehearsal. */
export interface Retraced extends Plan {
  /** The index of the step that did not run, and why: it failed, or is dangerous. */
  halt?: { step: number; failure?: Failure };
}

class Halted extends Error {}

/** Shows a page for an agent or a replay to act on. */
export async function openPage(rehearser: Rehearser, url: string): Promise<void> {
  const isFirst = rehearser.tab.documents === 0;
  await rehearser.show({ url });
  if (await rehearser.isSignedOut()) throw signInFirst(url);
  if (isFirst) await rehearser.awaitStarted();
  await rehearser.crew.tripwire.watch(rehearser);
}

/** Waits for a step's effects, and throws if the tripwire saw a change. */
export async function settleStep(rehearser: Rehearser): Promise<void> {
  const { documents } = rehearser.tab;
  await rehearser.settle();
  if (rehearser.tab.documents > documents) await rehearser.awaitReady();
  await rehearser.crew.tripwire.watch(rehearser);
}

/** Performs a plan with its values, one step at a time, and notes what each one does. Its view must be showing. */
export async function retrace(
  rehearser: Rehearser,
  plan: Plan,
  mayActivate: (danger: Danger) => Promise<boolean>,
): Promise<Retraced> {
  const { run, tab, writes } = rehearser;
  const steps = plan.steps.map((each): TraceStep => ({ ...each, danger: undefined, exchanges: [] }));
  const row = rowOf(plan);
  const rows = async (): Promise<string[] | undefined> => row && unlessGone(rehearser.page.rowKeys(row.list));
  const onRecord = row !== undefined || segmentsOf(tab.url).some(isIdentifier);
  const starts: number[] = [];
  let halt: Retraced['halt'];
  let index = 0;
  rehearser.forget();
  run.args = plan.values;
  try {
    await performSteps(
      run,
      steps.map(({ step }) => step),
      async (step) => {
        index = steps.findIndex((each) => each.step === step);
        if (index > 0) await settleStep(rehearser);
        starts[index] = writes.length;
        const seen = await sight(rehearser, step);
        const danger = dangerOf(step, seen, onRecord);
        // Written steps come with no facts.
        const known = steps[index] as TraceStep;
        steps[index] = { ...factsOf(step, seen), ...known, danger: danger?.reason, before: { rows: await rows() } };
        if (danger && !(await mayActivate(danger))) throw new Halted();
      },
    );
    await settleStep(rehearser);
    if (steps.at(-1)?.step.do !== 'read') await awaitSaving(tab, writes, Date.now());
  } catch (error) {
    run.signal.throwIfAborted();
    tab.closed.throwIfAborted();
    halt = { step: index, failure: error instanceof Halted ? undefined : toFailure(error) };
  }
  const sent = writesSince(rehearser, 0, plan);
  const after = { rows: await rows(), shows: await unlessGone(shownValues(rehearser, plan)) };
  const traced = steps.map((each, at) => ({
    ...each,
    exchanges:
      starts[at] === undefined
        ? []
        : sent.slice(
            starts[at],
            starts.slice(at + 1).find((start) => start !== undefined),
          ),
    ...(at === steps.length - 1 && { after }),
  }));
  return { ...plan, steps: traced, halt };
}

async function sight({ run }: Rehearser, step: Step): Promise<Sighting | undefined> {
  if (!/^(click|double_click|set_checked|press|download|fill|select)$/.test(step.do)) return undefined;
  const [target] = targetsOf(step);
  const focused = run.touched?.frame ?? run.tab.mainFrame;
  // A toggle that swaps its label shows one of its two targets.
  const handle =
    'whenOn' in step && step.whenOn ? await lookExactly(run, step.target) : target && (await find(run, target));
  const { frame = focused, ref = target ? undefined : await unlessGone(focused.use(teachScript).focusedRef()) } =
    handle ?? {};
  return ref === undefined ? undefined : unlessGone(frame.use(teachScript).sightRef(ref, false));
}
