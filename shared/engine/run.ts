import { clip } from '../protocol/limits.ts';
import { type Failure, RoteError, type Success, type ToolResult, toFailure } from '../protocol/result.ts';
import type { Recipe, Repair } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { abortable, within } from '../tab/waiting.ts';
import { applies, inPage, type Run, type RunOptions, startRun } from './context.ts';
import { find } from './find.ts';
import { type Baseline, checkOutcome, outcomeUnknown, takeBaseline } from './outcome.ts';
import { confirmFills } from './steps/fill.ts';
import { performSteps } from './steps/index.ts';
import { isAtLogin, openView, signInNeeded } from './view.ts';

export interface RecipeRun extends RunOptions {
  recipe: Recipe;
  /** The tab is already on the view, so it is not loaded again. */
  inPlace?: boolean;
  /** Awaited just before the first step that may write. */
  onCommit?: () => Promise<void>;
}

export interface RunReport {
  result: ToolResult;
  /** Confirmed by the outcome check; empty after a failure. */
  repairs: Repair[];
  writes: Write[];
  /** The committing input went out. */
  committed: boolean;
}

/** Failures that a fresh page may cure. A missing target has had its whole wait already. */
const PASSING_FAILURES = new Set(['unknown', 'readback_mismatch']);
const PASSIVE = new Set<Step['do']>(['read', 'wait_for', 'scroll', 'hover', 'answer_dialog', 'open']);
/** A step may wait for its target, for its aim and for the page, each up to the step's deadline. */
const DEADLINES_PER_STEP = 3;

/** Runs a recipe once, and once more only if nothing can have been written. Failures are results. */
export async function runRecipe(tab: Tab, options: RecipeRun): Promise<RunReport> {
  const first = await attempt(tab, options);
  const { result, writes, committed } = first;
  const mayRetry = !result.success && PASSING_FAILURES.has(result.category) && !committed && writes.length === 0;
  return mayRetry && !options.signal.aborted && !tab.closed.aborted ? attempt(tab, options) : first;
}

async function attempt(tab: Tab, options: RecipeRun): Promise<RunReport> {
  const { recipe } = options;
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal, ended.signal]);
  const run = startRun(tab, { ...options, signal }, recipe.risk !== 'safe');
  const progress: Progress = { committed: false };
  // A page that is stuck in a script answers nothing, so no step's own deadline would end the wait.
  const watchdog = (): ReturnType<typeof setTimeout> =>
    setTimeout(
      () => ended.abort(new RoteError('timeout', 'The page stopped answering.', 'Reload it and call again.')),
      run.stepMs * DEADLINES_PER_STEP,
    );
  let timer = watchdog();
  const isAlive = (): void => {
    clearTimeout(timer);
    if (!signal.aborted) timer = watchdog();
  };
  tab.on('Page.frameNavigated', isAlive, signal);
  try {
    const result = await abortable(perform(run, options, progress, isAlive), signal);
    return { result, repairs: run.repairs, writes: run.writes, committed: progress.committed };
  } catch (error) {
    return {
      result: await explain(run, error, progress),
      repairs: [],
      writes: run.writes,
      committed: progress.committed,
    };
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}

interface Progress {
  committed: boolean;
  baseline?: Baseline;
}

async function perform(
  run: Run,
  { recipe, inPlace, onCommit }: RecipeRun,
  progress: Progress,
  isAlive: () => void,
): Promise<Success> {
  const { tab } = run;
  if (!inPlace) await openView(run, recipe.view.url);
  else if (await isAtLogin(run)) throw signInNeeded(run);
  run.path = 'view';
  if (recipe.view.guard) await find({ ...run, strict: false }, recipe.view.guard, { slot: 'guard' });
  // What an app sends merely on loading is not the tool's doing.
  run.writes.length = 0;
  const active = recipe.steps.filter((step) => applies(step, run.args) && !PASSIVE.has(step.do));
  const commit = run.strict ? (active.find((step) => step.commits) ?? active.at(-1)) : undefined;
  if (commit) {
    const watchesStorage = !run.rehearsal && recipe.outcome.some(({ check }) => check === 'storage');
    await Promise.all([onCommit?.(), watchesStorage && inPage(tab.mainFrame).markStorage()]);
  }
  await performSteps(run, recipe.steps, async (step) => {
    isAlive();
    run.beforeInput = undefined;
    if (step !== commit) return;
    await confirmFills(run);
    run.beforeInput = async (): Promise<void> => {
      progress.baseline ??= await takeBaseline(run, recipe.outcome);
      run.signal.throwIfAborted();
      progress.committed = true;
    };
  });
  isAlive();
  if (!run.strict) return { success: true, ...run.output, url: tab.url };
  // A toggle that was already as asked gives no input.
  if (!progress.baseline) return { success: true, changed: false, url: tab.url };
  const message = await checkOutcome(run, recipe.outcome, progress.baseline);
  return { success: true, ...run.output, ...(message && { message }), url: tab.url };
}

/** Errors after which the app has plainly not made the change. */
const DEFINITE = new Set(['invalid_input', 'auth_required', 'state_error']);

async function explain(run: Run, error: unknown, { committed }: Progress): Promise<Failure> {
  const sent = run.strict ? run.writes.filter(({ state }) => state !== 'held') : [];
  let failure = toFailure(
    run.signal.aborted && !(error instanceof RoteError)
      ? new RoteError('state_error', 'The call was cancelled.', 'Call again if it is still wanted.')
      : error,
  );
  const lostContact = run.signal.aborted || run.tab.closed.aborted;
  if (
    !lostContact &&
    /^(selector_not_found|timeout|state_error)$/.test(failure.category) &&
    (await within(
      isAtLogin(run).catch(() => false),
      1000,
    ))
  ) {
    failure = toFailure(signInNeeded(run));
  } else if (
    !run.rehearsal &&
    ((committed && !DEFINITE.has(failure.category)) || (lostContact && (committed || sent.length > 0)))
  ) {
    failure = toFailure(outcomeUnknown(failure.error));
  }
  const dialog = run.dialogs.at(-1);
  return {
    ...failure,
    ...(dialog && { dialog: clip(dialog.message, 300) }),
    ...(sent.length > 0 && {
      writes: sent
        .slice(0, 10)
        .map(({ method, url, status }) => `${method} ${clip(url.replace(/\?.*/, ''), 120)} ${status ?? ''}`.trim()),
    }),
    ...(run.tab.url.startsWith('http') && { url: run.tab.url }),
  };
}
