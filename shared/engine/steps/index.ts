import type { Step, StepOf } from '../../recipe/step.ts';
import { targetsOf } from '../../recipe/walk.ts';
import { describeStep } from '../../recipe/wording.ts';
import { RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import { pressKey } from '../../tab/input.ts';
import { settle, until } from '../../tab/waiting.ts';
import { braceFor } from '../brace.ts';
import { applies, type Handle, inPage, type Run, textOf } from '../context.ts';
import { find, lookExactly } from '../find.ts';
import { click, hover } from '../pointer.ts';
import { followPopups } from '../popups.ts';
import { openView } from '../view.ts';
import { append } from './append.ts';
import { confirm } from './confirm.ts';
import { download } from './download.ts';
import { drag } from './drag.ts';
import { fill } from './fill.ts';
import { onTarget } from './on-target.ts';
import { read } from './read.ts';
import { select } from './select.ts';
import { setChecked } from './set-checked.ts';
import { upload } from './upload.ts';

const PERFORMERS: { [Kind in Step['do']]: (run: Run, step: StepOf<Kind>) => Promise<unknown> } = {
  open: (run, step) => openView(run, step.url),
  click: (run, step) =>
    onTarget(
      run,
      step,
      async (handle, description) => (await isOpenAlready(run, handle)) || click(run, handle, description),
    ),
  double_click: (run, step) => onTarget(run, step, (handle, description) => click(run, handle, description, 'left', 2)),
  right_click: (run, step) => onTarget(run, step, (handle, description) => click(run, handle, description, 'right')),
  hover: (run, step) => onTarget(run, step, (handle, description) => hover(run, handle, description)),
  fill: (run, step) => (step.appends ? append(run, step) : fill(run, step)),
  select,
  set_checked: setChecked,
  press,
  drag,
  upload,
  download,
  scroll,
  wait_for: waitFor,
  answer_dialog: awaitDialog,
  confirm,
  read,
};

const PASSIVE = new Set<Step['do']>(['read', 'wait_for', 'answer_dialog', 'confirm']);

/** Performs the steps whose parameters are given. `before` runs ahead of each one. */
export async function performSteps(run: Run, steps: Step[], before?: (step: Step) => Promise<void>): Promise<void> {
  const given = [...steps.entries()].filter(([, step]) => applies(step, run.args));
  for (const [place, [index, step]] of given.entries()) {
    run.signal.throwIfAborted();
    run.step.path = `steps.${index}`;
    // A dialog blocks the input that raised it, so its answer must be ready first.
    if (step.do !== 'answer_dialog') {
      run.step.answers = leadingAnswers(given.slice(place + 1).map(([, later]) => later));
    }
    if (!PASSIVE.has(step.do)) {
      run.tab.traffic.polls.forgetAnswers();
      run.step.atInput = {
        fetches: run.tab.traffic.fetches,
        documents: run.tab.documents,
        writes: run.log.writes.length,
      };
      const next = given[place + 1]?.[1];
      run.step.isBeforeKey = next?.do === 'press';
      run.step.leadsTo = next && !step.commits ? targetsOf(next)[0] : undefined;
      if (next?.do === 'confirm') await unlessGone(inPage(run.tab.mainFrame).markShown());
      const list = next?.do === 'read' ? next.list : undefined;
      // The list must be drawn before its digest is taken, or its first drawing would pass for the answer to this
      // input.
      if (list) await settle(run.tab, run.stepMs);
      run.step.atInput.rows = list && (await unlessGone(inPage(run.tab.mainFrame).rowsDigest(list)));
    }
    await before?.(step);
    const isLeftOver = await showsAnotherRecord(run, step);
    await (PERFORMERS[step.do] as (run: Run, step: Step) => Promise<unknown>)(run, step);
    if (isLeftOver) await settle(run.tab, run.stepMs, REST_MS);
    if (step.do === 'click') for (const field of [...run.form.filled, ...run.form.chosen]) field.clickedSince = true;
  }
}

/**
 * Whether a step opens a row's record while the next step's target already shows. That target may belong to the record
 * that was open before.
 */
async function showsAnotherRecord(run: Run, step: Step): Promise<boolean> {
  const { leadsTo } = run.step;
  const opensRow = (step.do === 'click' || step.do === 'double_click') && step.target.row !== undefined;
  return opensRow && leadsTo !== undefined && !leadsTo.row && (await lookExactly(run, leadsTo)) !== undefined;
}

/** The answers that come before any other step. */
export function leadingAnswers(steps: Step[]): StepOf<'answer_dialog'>[] {
  const [first, ...rest] = steps;
  return first?.do === 'answer_dialog' ? [first, ...leadingAnswers(rest)] : [];
}

async function press(run: Run, step: StepOf<'press'>): Promise<void> {
  const { target } = step;
  if (target) {
    await onTarget(run, { ...step, target }, async (handle, description) => {
      if (!(await inPage(handle.frame).focus(handle.ref))) {
        throw new RoteError(
          'state_error',
          `Did not press ${step.key}: ${description} does not take the focus.`,
          'Call again once the page is at rest.',
        );
      }
      run.touched = handle;
    });
  } else if (step.key !== 'Escape') await braceFor(run, step);
  await run.runner.beforeInput?.();
  followPopups(run);
  await pressKey(run.tab, step.key);
  // A key may rightly empty the field, as Enter does in a tag input.
  run.form.filled = run.form.filled.filter(({ handle }) => handle.ref !== run.touched?.ref);
}

async function scroll(run: Run, step: StepOf<'scroll'>): Promise<void> {
  const handle = step.target && (await find(run, step.target, { slot: 'target' }));
  await inPage(handle?.frame ?? run.tab.mainFrame).scrollTo(step.to, handle?.ref);
  await settle(run.tab, run.stepMs);
}

/** Outlasts the short timers with which apps finish setting up a page. */
const REST_MS = 300;

async function waitFor(run: Run, step: StepOf<'wait_for'>): Promise<void> {
  const { target, text, gone = false } = step;
  if (target && !gone) return void (await find(run, target, { slot: 'target' }));
  if (!target && text === undefined) return void (await settle(run.tab, run.stepMs, REST_MS));
  const isThere = async (): Promise<boolean> =>
    target
      ? (await lookExactly(run, target)) !== undefined
      : (await inPage(run.tab.mainFrame).countText(textOf(run, text ?? ''))) > 0;
  if (await until(run.tab, async () => (await isThere()) !== gone, run.stepMs)) return;
  throw new RoteError(
    'timeout',
    `Gave up after ${run.stepMs / 1000} s: ${describeStep(step)}.`,
    'Look at the page in the app.',
  );
}

async function awaitDialog(run: Run, step: StepOf<'answer_dialog'>): Promise<void> {
  // An app that writes without asking has stopped asking, which is no failure.
  const isOver = (): boolean => !run.step.answers.includes(step) || run.log.writes.length > run.step.atInput.writes;
  if (await until(run.tab, isOver, run.stepMs)) {
    run.step.answers = run.step.answers.filter((answer) => answer !== step);
    return;
  }
  throw new RoteError(
    'timeout',
    'The app showed no dialog to answer.',
    'If the app has changed, learn it again in repair mode.',
  );
}

/** An app may remember that a panel was open. A click on its button would then close it. */
async function isOpenAlready(run: Run, { frame, ref }: Handle): Promise<boolean> {
  const { leadsTo, committing } = run.step;
  if (!leadsTo || committing || !(await inPage(frame).isExpanded(ref))) return false;
  return (await lookExactly(run, leadsTo)) !== undefined;
}
