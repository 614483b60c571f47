import { checkArguments } from '../engine/arguments.ts';
import { runRecipe } from '../engine/run.ts';
import { reachesServer } from '../learn/held-writes.ts';
import type { App } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import type { Arguments, Draft } from '../recipe/recipe.ts';
import { sampleValue } from '../recipe/sample.ts';
import { describeStep } from '../recipe/wording.ts';
import { clip } from '../result/limits.ts';
import { type Failure, RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { isSearchField } from '../risk/search.ts';
import type { Write } from '../tab/traffic.ts';
import { compose, type Findings, withoutAftermath } from './compose.ts';
import type { Danger } from './danger.ts';
import { heldReads } from './held-reads.ts';
import { type Change, changesIn, widened } from './outcome.ts';
import type { Plan } from './plan.ts';
import { outlineOf, type Viewer } from './snapshot.ts';
import type { Stage } from './stage.ts';
import { type Trial, tryOut, viewOf } from './trial.ts';

export interface ReplayOptions {
  app: App;
  name?: string;
  /** Values that the proposer chose for the replay. No others are tried. */
  examples: Arguments;
  /** The plan was shown for real, so steps that need the app's answer to a write are known to work. */
  wasLive: boolean;
  /** The address that the stage has just loaded. */
  showing?: string;
  signal: AbortSignal;
  viewer: Viewer;
  /** Throws unless the person says yes. */
  askAbout(danger: Danger): Promise<void>;
  progress(message: string): void;
}

export interface Replayed extends Pick<Draft, 'recipe' | 'caution'> {
  args: Arguments;
  /** What the finished recipe returned, where it could be run to its end. */
  result?: ToolResult;
}

const PAGE_CHARACTERS = 4000;

/** What the app wrote while the plan was shown. */
export function shownChanges({ steps, args, acts }: Plan, background: string[]): Change[] {
  return changesIn({ steps, args, writes: acts.map(({ writes }) => writes) }, background);
}

/** Rehearses a plan with other values, and builds its recipe from what that writes. It throws the first failure if no values work. */
export async function replay(stage: Stage, whole: Plan, options: ReplayOptions): Promise<Replayed> {
  const plan = withoutAftermath(whole, shownChanges(whole, stage.background));
  let first: RoteError | undefined;
  let { showing } = options;
  for (const [note, args] of attemptsFor(plan, options.examples)) {
    const evidence = first ? [note, `With other values: ${clip(first.message, 200)}`] : [note];
    try {
      return await attempt(stage, plan, args, evidence, { ...options, showing });
    } catch (error) {
      const isFinal =
        !(error instanceof RoteError) || /^(not_approved|auth_required|browser_unavailable)$/.test(error.category);
      if (isFinal || options.signal.aborted) throw error;
      first ??= error;
      showing = undefined;
    }
  }
  throw first;
}

/** The most telling values first. Another row may not offer the action, and a field may refuse a made-up text. */
function attemptsFor(plan: Plan, examples: Arguments): [string, Arguments][] {
  const seed = Math.floor(Math.random() * 100_000);
  const onlyReads =
    plan.steps.some((step) => step.do === 'read') && plan.acts.every(({ writes }) => writes.length === 0);
  const free = plan.free.filter((name) => !onlyReads || plan.args[name] === undefined);
  const made = Object.fromEntries(
    free.map((name, index) => [name, sampleValue(plan.properties[name] ?? { type: 'string' }, seed + index)]),
  );
  const varied = { ...plan.args, ...made, ...plan.variation, ...examples };
  const attempts: [string, Arguments][] = [
    [
      hashData(varied) === hashData(plan.args) ? 'Replayed with the values shown' : 'Replayed with other values',
      varied,
    ],
    ['Replayed with other texts, and the rows and options shown', { ...plan.args, ...made }],
    ['Replayed with the values shown', plan.args],
  ];
  const distinct = attempts.filter(
    ([, args], index) => !attempts.slice(0, index).some(([, other]) => hashData(other) === hashData(args)),
  );
  return Object.keys(examples).length > 0 || plan.acts.length === 0 ? distinct.slice(0, 1) : distinct;
}

async function attempt(
  stage: Stage,
  plan: Plan,
  given: Arguments,
  evidence: string[],
  options: ReplayOptions,
): Promise<Replayed> {
  const { app, name, signal, wasLive } = options;
  const args = checkArguments({ name: name ?? 'The tool', parameters: { type: 'object', ...plan } }, given);
  const seen = shownChanges(plan, stage.background);
  const mayActivate = async (danger: Danger): Promise<boolean> => {
    // The yes that it had while it was shown does not stretch to other values.
    if (plan.acts.length > 0 && (seen.length > 0 || danger.isLink)) return false;
    await options.askAbout(danger);
    return true;
  };
  const from = stage.writes.length;
  options.progress('Rehearsing the steps with other values');
  const trial = await stage.withRun({ app, args, signal }, async (run) => {
    if (viewOf(plan, run) !== options.showing) await stage.load(run, viewOf(plan, run));
    return tryOut(stage, run, plan, mayActivate);
  });
  const changes = widened(changesOf(plan, trial, stage.background), seen);
  const findings: Findings = {
    changes,
    shown: [],
    dangerous: trial.danger !== undefined,
    sample: args,
    proof: 'rehearsed',
    evidence,
  };
  const fail = async (failure: Failure, step: number): Promise<never> => {
    throw await explain(stage, stage.writes.slice(from), options.viewer, { failure, plan, step, args });
  };
  const { halt } = trial;
  if (halt) {
    const [held] = changes;
    const needsAnswer = wasLive && held !== undefined && held.step < halt.step && reachesServer(held.write);
    if (halt.failure && !needsAnswer) return fail(halt.failure, halt.step);
    const why = halt.failure ? "needs the app's real answer to a write" : `is dangerous: ${trial.danger?.reason}`;
    const notes = [...evidence, `The replay stopped before step ${halt.step + 1}, which ${why}`];
    const dangerous = findings.dangerous || plan.acts.some((act) => act.dangerous);
    return {
      args,
      ...compose(plan, { ...findings, changes: seen, dangerous, proof: 'unproven', evidence: notes }, name),
    };
  }
  if (changes.length === 0 && seen.length > 0) {
    return fail(
      toFailure(new RoteError('state_error', 'The app saved nothing this time.', 'It may have refused a value.')),
      seen.at(-1)?.step ?? 0,
    );
  }
  const shown = changes[0] ? trial.shownSince(changes[0].step) : [];
  const proof = changes.length > 0 ? 'rehearsed' : 'verified';
  const trimmed = withoutAftermath(plan, changes);
  const composed = compose(trimmed, { ...findings, shown, proof }, name);
  const { recipe } = composed;
  if (trial.danger) return { ...composed, args };
  options.progress('Running the finished draft');
  await stage.rehearsal.reset();
  const kept = Object.fromEntries(Object.entries(args).filter(([key]) => key in trimmed.properties));
  const { result } = await runRecipe(stage.tab, { app, recipe, args: kept, signal, rehearsal: true });
  return result.success ? { ...composed, args: kept, result } : fail(result, -1);
}

/** A search that an app remembers in the browser changes nothing of the person's. */
function changesOf({ acts, steps }: Plan, trial: Trial, background: string[]): Change[] {
  const changes = changesIn(trial, background);
  const isLooking = ({ step, seen }: Plan['acts'][number]): boolean =>
    step.do === 'read' ||
    seen === undefined ||
    (seen.field
      ? isSearchField(seen.field) || step.do === 'select'
      : seen.plain || /^(link|tab|opener)$/.test(seen.control.kind));
  const onlyLooks = acts.length > 0 && steps.at(-1)?.do === 'read' && acts.every(isLooking);
  return onlyLooks ? changes.filter(({ write }) => reachesServer(write)) : changes;
}

/** The failure with its step, the values tried and what the page showed. */
async function explain(
  { tab }: Stage,
  writes: Write[],
  viewer: Viewer,
  { failure, plan, step, args }: { failure: Failure; plan: Plan; step: number; args: Arguments },
): Promise<RoteError> {
  const failed = plan.steps[step];
  const origin = URL.canParse(tab.url) ? new URL(tab.url).origin : '';
  const lines = (await viewer.mayShow(origin))
    ? await outlineOf(tab.mainFrame, viewer).catch(() => undefined)
    : undefined;
  const where = failed ? `at step ${step + 1} (${describeStep(failed)})` : 'when run as a whole';
  const held = heldReads(writes, origin);
  const hint =
    failure.category === 'not_approved'
      ? failure.hint
      : (held.hint ?? 'Mend the steps, or give other example values, and propose it again.');
  return new RoteError(failure.category, `The replay failed ${where}: ${failure.error}`, hint, {
    ...(failed && { step: step + 1 }),
    tried: args,
    held_reads: held.held_reads,
    url: tab.url,
    page: clip(lines?.join('\n') ?? '', PAGE_CHARACTERS),
  });
}
