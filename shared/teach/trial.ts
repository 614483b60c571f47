import { inPage, type Run } from '../engine/context.ts';
import { find } from '../engine/find.ts';
import { performSteps } from '../engine/steps/index.ts';
import { isIdentifier } from '../learn/routes.ts';
import { segmentsOf } from '../recipe/address.ts';
import { originOf } from '../recipe/app.ts';
import type { Check, Step } from '../recipe/step.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';
import { type Failure, toFailure } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import { type Danger, dangerOf } from './danger.ts';
import type { Pass } from './outcome.ts';
import type { Plan } from './plan.ts';
import { awaitSaving, type Stage } from './stage.ts';
import teachScript from './teach.gen.ts';

type PageCheck = Extract<Check, { check: 'text' | 'row' }>;

/** What the steps did in rehearsal. */
export interface Trial extends Pass {
  /** The index of the step that did not run, and why. */
  halt?: { step: number; failure?: Failure };
  danger?: Danger;
  /** The checks that the page came to meet from a step on. */
  shownSince(step: number): Check[];
}

class Halted extends Error {}

/** Performs a plan in the guarded tab, one step at a time, and notes what each one writes. The view must be showing. */
export async function tryOut(
  stage: Stage,
  run: Run,
  plan: Plan,
  mayActivate: (danger: Danger) => Promise<boolean>,
): Promise<Trial> {
  const { steps } = plan;
  const checks = pageChecksFor(plan);
  const starts: number[] = [];
  const counts: number[][] = [];
  const onRecord = steps.flatMap(targetsOf).some(({ row }) => row) || segmentsOf(viewOf(plan, run)).some(isIdentifier);
  let danger: Danger | undefined;
  let halt: Trial['halt'];
  let index = 0;
  const countAll = (): Promise<number[]> => Promise.all(checks.map((check) => countFor(run, check)));
  try {
    await performSteps(run, steps, async (step) => {
      index = steps.indexOf(step);
      if (index > 0) await stage.settle(run);
      [starts[index], counts[index]] = [stage.writes.length, await countAll()];
      const found = await assess(run, step, onRecord);
      danger ??= found;
      if (found && !(await mayActivate(found))) throw new Halted();
    });
    await stage.settle(run);
    if (steps.at(-1)?.do !== 'read') await awaitSaving(run.tab, stage.writes, Date.now());
  } catch (error) {
    run.signal.throwIfAborted();
    run.tab.closed.throwIfAborted();
    halt = { step: index, failure: error instanceof Halted ? undefined : toFailure(error) };
  }
  const last = await countAll();
  return {
    steps,
    args: run.args,
    writes: starts.map((from, at) => stage.writes.slice(from, starts[at + 1])),
    halt,
    danger,
    shownSince: (step) =>
      checks.filter(({ check }, at) => {
        const [before = 0, now = 0] = [counts[step]?.[at], last[at]];
        return check === 'text' ? now > before : before > 0 && now === 0;
      }),
  };
}

export function viewOf({ view }: Plan, { app, args }: Pick<Run, 'app' | 'args'>): string {
  return expandUrl(originOf(app), view, args);
}

async function assess(run: Run, step: Step, onRecord: boolean): Promise<Danger | undefined> {
  if (!/^(click|double_click|set_checked|press|download)$/.test(step.do)) return undefined;
  const [target] = targetsOf(step);
  const frame = run.touched?.frame ?? run.tab.mainFrame;
  const handle = target
    ? await find(run, target)
    : { frame, ref: await unlessGone(frame.use(teachScript).focusedRef()) };
  const seen =
    handle.ref === undefined ? undefined : await unlessGone(handle.frame.use(teachScript).sightRef(handle.ref, false));
  return dangerOf(step, seen, onRecord);
}

/** What the page may show of a change: the first text that was typed, or that the row is gone. */
function pageChecksFor({ steps, free, required, properties }: Plan): PageCheck[] {
  const typed = free.find(
    (name) => required.includes(name) && properties[name]?.type === 'string' && !properties[name].format,
  );
  const row = steps.flatMap(targetsOf).find((target) => parameterOf(target.row?.key) && !target.frames)?.row;
  const takesValues = steps.some((step) => 'value' in step);
  return [
    ...(typed ? [{ check: 'text', text: { param: typed } } as const] : []),
    ...(row && !takesValues ? [{ check: 'row', list: row.list, key: row.key, gone: true } as const] : []),
  ];
}

async function countFor({ tab, args }: Run, check: PageCheck): Promise<number> {
  const page = inPage(tab.mainFrame);
  const text = String(args[parameterOf(check.check === 'text' ? check.text : check.key) ?? '']);
  return (await unlessGone(check.check === 'text' ? page.countText(text) : page.countRows(check.list, text))) ?? 0;
}
