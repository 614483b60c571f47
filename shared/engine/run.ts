import type { Account } from '../protocol/account.ts';
import type { Recipe, Repair } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { targetsOf } from '../recipe/walk.ts';
import { RoteError, type Success, type ToolResult } from '../result/result.ts';
import { withoutSecrets } from '../result/secrets.ts';
import type { Tab } from '../tab/tab.ts';
import type { Sent, Write } from '../tab/traffic.ts';
import { abortable } from '../tab/waiting.ts';
import { assertUndisturbed, giveBack } from './borrow.ts';
import { type Baseline, takeBaseline } from './checks.ts';
import { applies, inPage, type Run, type RunLog, type RunOptions, startRun } from './context.ts';
import { find } from './find.ts';
import { idFor } from './lookup.ts';
import { checkOutcome, signsOfChange } from './outcome.ts';
import { isExpected, ownWrites } from './own-writes.ts';
import { assertNoAct, blameHeld, weighHeld } from './read-only.ts';
import { isUnasked } from './request-match.ts';
import { explain, success } from './results.ts';
import { idInAnswer } from './saved-record.ts';
import { confirmForm } from './steps/confirm-form.ts';
import { leadingAnswers, performSteps } from './steps/index.ts';
import { RowLeftBehind } from './twins.ts';
import { accountIn, assertOnView, isAtLogin, openView, signInNeeded } from './view.ts';

export interface RecipeRun extends RunOptions {
  recipe: Recipe;
  /** Awaited just before the first step that may write. */
  onCommit?: () => Promise<void>;
  /** Is told who is signed in before a write's first input, and may throw. */
  checkAccount?: (shown: Account) => void;
}

export interface RunReport {
  result: ToolResult;
  /** Confirmed by the outcome check; empty after a failure. */
  repairs: Repair[];
  writes: Write[];
  /** The writes that went out, without background traffic. A change in the browser's storage counts as one. */
  own?: Sent[];
  download?: RunLog['download'];
  /** The committing input went out. */
  committed: boolean;
  /** A writing tool failed before its first input, so whatever was sent is the page's own doing. */
  missedAtOnce?: boolean;
  /** The list had to be opened anew, which is not done in the person's tab. Nothing has been written. */
  needsReload?: boolean;
  /** The person began to type in the tab, so the run stopped before its committing input. */
  wasDisturbed?: boolean;
}

interface Progress {
  committed: boolean;
  stepsBegun: number;
  needsReload?: boolean;
  baseline?: Baseline;
}

/** Failures that a fresh page may cure. A missing target has had its whole wait already. */
const PASSING_FAILURES = new Set(['unknown', 'readback_mismatch']);
const PASSIVE = new Set<Step['do']>(['read', 'wait_for', 'scroll', 'hover', 'answer_dialog', 'confirm', 'open']);
/** A step may wait for its target, for its aim and for the page, each up to the step's deadline. */
const DEADLINES_PER_STEP = 3;

/** Runs a recipe once, and once more only if nothing can have been written. Failures are results. */
export async function runRecipe(tab: Tab, options: RecipeRun): Promise<RunReport> {
  const { gaps } = tab;
  const { mayHaveStored, ...first } = await attempt(tab, options);
  const { result, writes, committed } = first;
  const mayRetry = !result.success && PASSING_FAILURES.has(result.category) && !committed && writes.length === 0;
  const mayHaveWritten = mayHaveStored || tab.gaps > gaps;
  if (!mayRetry || mayHaveWritten || first.wasDisturbed || options.signal.aborted || tab.closed.aborted) return first;
  const { mayHaveStored: _, ...second } = await attempt(tab, options);
  return second;
}

async function attempt(tab: Tab, options: RecipeRun): Promise<RunReport & { mayHaveStored: boolean }> {
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal, ended.signal]);
  const run = startRun(tab, { ...options, signal }, options.recipe.risk !== 'safe');
  const progress: Progress = { committed: false, stepsBegun: 0 };
  run.purpose = options.recipe.name;
  run.runner.onProgress = startWatchdog(run, ended);
  for (const [name, { format }] of Object.entries(options.recipe.parameters.properties))
    if (format === 'numeric') run.form.numeric.add(name);
  const result = await abortable(perform(run, options, progress), signal).catch((error) =>
    explain(run, error, progress),
  );
  const wasDisturbed = await giveBack(run, !result.success && !progress.committed);
  ended.abort();
  const passwords = Object.entries(options.recipe.parameters.properties).flatMap(([name, { format }]) =>
    format === 'password' ? String(run.args[name] ?? '') : [],
  );
  return {
    result: withoutSecrets(result, [...run.form.secrets, ...passwords]),
    repairs: result.success ? run.log.repairs : [],
    writes: run.log.writes,
    own: ownOf(run, options.recipe, result.success && progress.committed),
    download: run.log.download,
    committed: progress.committed,
    wasDisturbed,
    needsReload: progress.needsReload,
    missedAtOnce:
      !result.success && result.category === 'selector_not_found' && progress.stepsBegun === 1 && !run.touched,
    // A write to the browser's own storage shows on no network.
    mayHaveStored: run.runner.storageBefore !== undefined && run.touched !== undefined,
  };
}

function ownOf(run: Run, { outcome, view }: Recipe, hasChanged: boolean): Sent[] {
  const sent = run.log.writes.filter((write) => write.state !== 'held' && !isUnasked(write, run.purpose));
  const isStored = hasChanged && outcome.some(({ check }) => check === 'storage');
  return isStored ? [{ method: 'STORAGE', url: view.url }, ...sent] : sent;
}

/** A page that is stuck in a script answers nothing, so no step's own deadline would end the wait. */
function startWatchdog({ tab, signal, stepMs }: Run, ended: AbortController): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const bark = (): void =>
    ended.abort(new RoteError('timeout', 'The page stopped answering.', 'Reload it and call again.'));
  const rewind = (): void => {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(bark, stepMs * DEADLINES_PER_STEP);
  };
  tab.on('Page.frameNavigated', ({ frame }) => frame.parentId ?? rewind(), signal);
  signal.addEventListener('abort', rewind);
  rewind();
  return rewind;
}

async function perform(run: Run, options: RecipeRun, progress: Progress): Promise<Success> {
  run.signal.throwIfAborted();
  if (run.mode.strict && !run.mode.rehearsal) run.runner.uniqueRows = new Map();
  for (;;) {
    try {
      return await (run.mode.strict ? performWrite(run, options, progress) : performRead(run, options.recipe));
    } catch (error) {
      if (!(error instanceof RowLeftBehind)) throw error;
      progress.needsReload = run.mode.isBorrowed;
      if (progress.needsReload) throw new RoteError('state_error', 'The list is past the row.', 'Call again.');
      run.mode.inPlace = false;
      run.touched = undefined;
      run.form = { ...run.form, filled: [], chosen: [] };
      run.log.repairs = [];
    }
  }
}

/** Opens the view, and has it checked once more before the first act: a router may lead away long after the load. */
async function reachView(run: Run, { view, steps }: Recipe): Promise<void> {
  run.step.answers = leadingAnswers(steps);
  if (view.lookup && !run.mode.inPlace) run.args = { ...run.args, [view.lookup.param]: await idFor(run, view.lookup) };
  if (!run.mode.inPlace) await openView(run, view.url);
  else if (await isAtLogin(run)) throw signInNeeded(run);
  run.step.path = 'view';
  run.record = variablesOf(view.url).filter((name) => run.args[name] !== undefined);
  if (view.guard)
    await find({ ...run, mode: { ...run.mode, strict: false }, runner: {} }, view.guard, { slot: 'guard' });
  run.log.unasked = [...run.tab.traffic.unprompted, ...run.log.writes.splice(0)];
  let isChecked = run.mode.inPlace === true || steps[0]?.do === 'open';
  run.runner.beforeAct = async (): Promise<void> => {
    if (!isChecked) await assertOnView(run, view.url);
    isChecked = true;
  };
}

async function performRead(run: Run, recipe: Recipe): Promise<Success> {
  try {
    await reachView(run, recipe);
    await performSteps(run, recipe.steps, async () => run.runner.onProgress?.());
  } catch (error) {
    assertNoAct(run, recipe);
    const isLacking = error instanceof RoteError && /^(selector_not_found|timeout)$/.test(error.category);
    throw (isLacking && blameHeld(run)) || error;
  }
  assertNoAct(run, recipe);
  const held = await weighHeld(run, recipe);
  return success(run, held.length > 0 ? { held_back: held } : {});
}

async function performWrite(
  run: Run,
  { recipe, onCommit, checkAccount }: RecipeRun,
  progress: Progress,
): Promise<Success> {
  await reachView(run, recipe);
  if (checkAccount) watchAccount(run, checkAccount, progress);
  const active = recipe.steps.filter((step) => applies(step, run.args) && !PASSIVE.has(step.do));
  const commit = active.find((step) => step.commits) ?? active.at(-1);
  const watchesStorage = !run.mode.rehearsal && recipe.outcome.some(({ check }) => check === 'storage');
  [run.runner.storageBefore] = await Promise.all([
    watchesStorage ? inPage(run.tab.mainFrame).markStorage() : undefined,
    commit && onCommit?.(),
  ]);
  const { fetches } = run.tab.traffic;
  let [hasTyped, { outcome }] = [false, recipe];
  const signs = signsOfChange(run, recipe, commit);
  run.purpose = [recipe.name, ...(commit ? targetsOf(commit) : []).map(({ description }) => description)].join(' ');
  run.runner.beforeConfirming = async (): Promise<void> => {
    const { url, counts } = progress.baseline ?? (await takeBaseline(run, outcome));
    outcome = outcome.filter(({ check }) => check !== 'request');
    progress.baseline = { ...(await takeBaseline(run, [])), url, counts };
  };
  run.step.committing = false;
  run.runner.beforeInput = undefined;
  await performSteps(run, recipe.steps, async (step) => {
    run.runner.onProgress?.();
    progress.stepsBegun += 1;
    hasTyped ||= step.do === 'fill';
    if (step === commit) await confirmForm(run, fetches);
    run.step.committing = step === commit;
    if (step !== commit) return;
    // The hook stays set, because a later step makes the change if this one has nothing to do.
    run.runner.beforeInput = async (): Promise<void> => {
      progress.baseline ??= await takeBaseline(run, [...recipe.outcome, ...signs]);
      if (!progress.committed) await assertUndisturbed(run);
      run.signal.throwIfAborted();
      progress.committed = true;
      run.tab.traffic.expect((request) => isExpected(run, recipe.outcome, request), run.signal);
    };
  });
  run.runner.onProgress?.();
  // A toggle or a choice that was already as asked gives no input.
  if (!progress.baseline && !hasTyped && run.log.writes.length === 0) return success(run, { changed: false });
  progress.committed = true;
  const baseline = progress.baseline ?? { ...(await takeBaseline(run, recipe.outcome)), writes: 0 };
  const message = await checkOutcome(run, { steps: recipe.steps, outcome, signs }, baseline);
  const answer = await ownWrites(run, outcome, baseline)[0]?.responseBody?.();
  return success(run, { ...idInAnswer(recipe.intent.effect, answer), ...(message && { message }) });
}

/** A page may draw its header after its form, so it is looked at before each act until it has said who is signed in. */
function watchAccount(run: Run, check: (shown: Account) => void, progress: Progress): void {
  const { beforeAct } = run.runner;
  let isSeen = false;
  run.runner.beforeAct = async (): Promise<void> => {
    await beforeAct?.();
    if (isSeen || progress.committed) return;
    const shown = await accountIn(run.tab);
    isSeen = Object.keys(shown).length > 0;
    if (isSeen) check(shown);
  };
}
