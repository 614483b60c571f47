import { outcomeOf, widened } from '../draft/outcome.ts';
import { draftOf, recipeOf, withProof } from '../draft/recipe.ts';
import { checkArguments } from '../engine/arguments.ts';
import { type Change, changesIn } from '../model/changes.ts';
import { operationOf, type RecordType, typesOf } from '../model/model.ts';
import { parentRenamed } from '../model/parents.ts';
import { type Plan, withSteps } from '../model/plan.ts';
import type { Site } from '../model/site.ts';
import { isLoneToggle } from '../model/toggles.ts';
import { originOf } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import type { ParameterEdits } from '../recipe/parameters.ts';
import { type Arguments, type Draft, recipeSchema } from '../recipe/recipe.ts';
import { randomSeed, sampleValue } from '../recipe/sample.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { describeStep } from '../recipe/wording.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { clip } from '../result/limits.ts';
import { type Failure, RoteError, type ToolResult, toFailure } from '../result/result.ts';
import { inputOf, reachesServer } from '../trace/trace.ts';
import type { Danger } from './danger.ts';
import { heldReads } from './held-reads.ts';
import { openPage, retrace } from './retrace.ts';
import { outlineOf, type Viewer } from './snapshot.ts';

export interface ReplayOptions {
  site: Site;
  /** Values that the proposer chose for the replay. No others are tried. */
  examples: Arguments;
  /** How the steps came about. After `live` ones, those that need the app's answer to a write are known to work. */
  shown: 'live' | 'rehearsed' | 'written';
  signal: AbortSignal;
  viewer: Viewer;
  /** Throws unless the person says yes. */
  askAbout(danger: Danger): Promise<void>;
  progress(message: string): void;
}

interface Planned {
  draft: Draft;
  /** Better names for its parameters, to be given once it needs no more replays. */
  renames?: ParameterEdits;
}

export interface Replayed extends Planned {
  args: Arguments;
  /** What the finished recipe returned, where it could be run to its end. */
  result?: ToolResult;
}

/** The steps ran, and came to nothing that a tool could check or return. */
export class NoResult extends RoteError {}

/** Enough of a failure for an agent to mend its steps by. */
const QUOTED = { pageCharacters: 4000, errorCharacters: 200 };

/** The plan without what was done after its last change or read. */
export function withoutAftermath(plan: Plan, { background }: Site): Plan {
  const lastRead = plan.steps.findLastIndex(({ step }) => /^(read|download)$/.test(step.do));
  let end = Math.max(changesIn(plan, background).at(-1)?.step ?? -1, lastRead) + 1;
  while (/^(answer_dialog|wait_for)$/.test(plan.steps[end]?.step.do ?? '')) end += 1;
  return end === 0 ? plan : withSteps(plan, plan.steps.slice(0, end));
}

/** The draft of what a plan does. `earlier` is another pass over the same steps. */
export function draftPlan(site: Site, plan: Plan, hasPassed: boolean, evidence: string[], earlier?: Plan): Planned {
  const reads = plan.steps.some(({ step }) => /^(read|download)$/.test(step.do));
  const isGrave = plan.steps.some(({ step, danger }) => danger || (step.do === 'answer_dialog' && step.accept));
  const [type] = typesOf(site, [operationOf(site, plan)]) as [RecordType];
  const [operation] = type.operations as [RecordType['operations'][0]];
  if (operation.changes.length === 0 && (!reads || isGrave)) {
    throw new NoResult(
      'state_error',
      reads
        ? 'The steps use a dangerous control or a confirmation, and Rote saw no write to check.'
        : 'The steps saved nothing and read nothing, so they make no tool.',
      'End with the step that saves, or with a list or a value to return.',
    );
  }
  const recipe = recipeOf(operation, type.plural, { isLocal: false });
  const outcome = widened(recipe.outcome, earlier ? outcomeOf(earlier, changesIn(earlier, site.background)) : []);
  const draft = draftOf(
    operation,
    recipeSchema.parse(withProof({ ...recipe, outcome }, hasPassed && operation.evidence !== 'guessed', evidence)),
    true,
  );
  return { draft, renames: parentRenamed(operation) };
}

/** Rehearses a plan with other values, and drafts it from what that writes. It throws the first failure if no values work. */
export async function replay(rehearser: Rehearser, whole: Plan, options: ReplayOptions): Promise<Replayed> {
  const plan = options.shown === 'written' ? whole : withoutAftermath(whole, options.site);
  let first: RoteError | undefined;
  let empty: Replayed | undefined;
  for (const [note, args] of attemptsFor(plan, options)) {
    const evidence = first ? [note, `With other values: ${clip(first.message, QUOTED.errorCharacters)}`] : [note];
    try {
      const replayed = await attempt(rehearser, plan, args, evidence, options);
      if (!hasNoRows(replayed)) return replayed;
      empty ??= replayed;
    } catch (error) {
      const isFinal =
        !(error instanceof RoteError) || /^(not_approved|auth_required|browser_unavailable)$/.test(error.category);
      if (isFinal || options.signal.aborted) throw error;
      first ??= error;
    }
  }
  if (empty) return empty;
  throw first;
}

/** An empty list does not show that the tool reads the right rows. */
function hasNoRows({ result }: Replayed): boolean {
  return result?.success === true && Array.isArray(result.items) && result.items.length === 0;
}

/** The most telling values first. Another row may not offer the action, and a field may refuse a made-up text. */
function attemptsFor(plan: Plan, { examples, shown, site }: ReplayOptions): [string, Arguments][] {
  const { steps, free, variation, properties } = plan;
  // A toggle that was switched for real is replayed the other way, since it would otherwise have nothing to do.
  const switched = shown === 'live' && isLoneToggle(plan) ? steps.map(inputOf).at(-1) : undefined;
  const values = switched ? { ...plan.values, [switched]: !plan.values[switched] } : plan.values;
  const seed = randomSeed();
  const onlyReads = steps.some(({ step }) => step.do === 'read') && changesIn(plan, site.background).length === 0;
  const wanted = free.filter((name) => !onlyReads || values[name] === undefined);
  const made = Object.fromEntries(
    wanted.map((name, index) => [name, sampleValue(properties[name] ?? { type: 'string' }, seed + index)]),
  );
  const varied = { ...values, ...made, ...variation, ...examples };
  const attempts: [string, Arguments][] = [
    [`Replayed with ${hashData(varied) === hashData(values) ? 'the values shown' : 'other values'}`, varied],
    ['Replayed with other texts, and the rows and options shown', { ...values, ...made }],
    ['Replayed with the values shown', values],
  ];
  const distinct = attempts.filter(
    ([, args], index) => attempts.findIndex(([, other]) => hashData(other) === hashData(args)) === index,
  );
  return Object.keys(examples).length > 0 || shown === 'written' ? distinct.slice(0, 1) : distinct;
}

async function attempt(
  rehearser: Rehearser,
  plan: Plan,
  given: Arguments,
  evidence: string[],
  options: ReplayOptions,
): Promise<Replayed> {
  const { site, signal, shown } = options;
  const values = checkArguments({ name: plan.name ?? 'The tool', parameters: { type: 'object', ...plan } }, given);
  const seen = changesIn(plan, site.background);
  const mayActivate = async (danger: Danger): Promise<boolean> => {
    // The person's yes during the demonstration does not cover other values.
    if (shown !== 'written' && (seen.length > 0 || danger.isLink)) return false;
    await options.askAbout(danger);
    return true;
  };
  options.progress('Rehearsing the steps with other values');
  const { halt, ...retraced } = await rehearser.withRun(signal, async () => {
    await openPage(rehearser, expandUrl(originOf(site.app), plan.view, values));
    return retrace(rehearser, { ...plan, values }, mayActivate);
  });
  const fail = async (failure: Failure, step: number): Promise<never> => {
    throw await explain(rehearser, options.viewer, failure, retraced, step);
  };
  const made = changesIn(retraced, site.background);
  const [held] = made;
  if (halt) {
    const needsAnswer = shown === 'live' && held !== undefined && held.step < halt.step && reachesServer(held.write);
    if (halt.failure && !needsAnswer) return fail(halt.failure, halt.step);
    const why = halt.failure
      ? "needs the app's real answer to a write"
      : `is dangerous: ${retraced.steps[halt.step]?.danger}`;
    const steps = plan.steps.map((each, index) => ({ ...each, danger: each.danger ?? retraced.steps[index]?.danger }));
    return {
      args: values,
      ...draftPlan(site, { ...plan, steps }, false, [
        ...evidence,
        `The replay stopped before step ${halt.step + 1}, which ${why}`,
      ]),
    };
  }
  if (!held && seen.length > 0)
    return fail(
      toFailure(new RoteError('state_error', 'The app saved nothing this time.', 'It may have refused a value.')),
      seen.at(-1)?.step ?? 0,
    );
  const lost = lostIn(made, seen);
  if (lost)
    return fail(
      toFailure(new RoteError('state_error', lost.problem, 'A step may depend on one before it.')),
      lost.step,
    );
  // The steps after the replay's last write stay, as they were shown to be a part of the work.
  const { draft, renames } = draftPlan(
    site,
    shown === 'written' || seen.length > 0 ? retraced : withoutAftermath(retraced, site),
    true,
    evidence,
    plan,
  );
  const args = Object.fromEntries(
    Object.entries(values).filter(([name]) => name in draft.recipe.parameters.properties),
  );
  if (retraced.steps.some(({ danger }) => danger)) return { draft, renames, args };
  options.progress('Running the finished draft');
  await rehearser.rehearsal.reset();
  const { result } = await rehearser.runRecipe(draft.recipe, args, { signal });
  return result.success ? { draft, renames, args, result } : fail(result, -1);
}

/** The first write or value of the demonstration that the replay did not send. */
function lostIn(made: Change[], seen: Change[]): { step: number; problem: string } | undefined {
  const sent = made.flatMap(({ write }) => write.typed.map(({ param }) => param));
  for (const { step, write } of seen) {
    const { param } = write.typed.find((each) => !sent.includes(each.param)) ?? {};
    if (param) return { step, problem: `This time the app did not send the ${param}.` };
  }
  const { step = 0 } = seen.find((change) => !made.some((other) => other.step === change.step)) ?? {};
  const onlyFetches = (changes: Change[]): boolean => changes.every(({ write }) => write.method === 'GET');
  if (onlyFetches(made) && !onlyFetches(seen)) return { step, problem: 'This time the app only fetched something.' };
  return made.length < seen.length
    ? { step, problem: `This time the app sent ${made.length} of its ${seen.length} writes.` }
    : undefined;
}

/** The failure with its step, the values tried and what the page showed. */
async function explain(
  { tab, writes, loaded }: Rehearser,
  viewer: Viewer,
  failure: Failure,
  plan: Plan,
  step: number,
): Promise<RoteError> {
  const failed = plan.steps[step]?.step;
  const origin = URL.canParse(tab.url) ? new URL(tab.url).origin : '';
  const lines = (await viewer.mayShow(origin))
    ? await outlineOf(tab.mainFrame, viewer).catch(() => undefined)
    : undefined;
  const where = failed ? `at step ${step + 1} (${describeStep(failed)})` : 'when run as a whole';
  const { held_reads, hint = 'Mend the steps, or give other example values, and propose it again.' } = heldReads(
    [...loaded.writes, ...writes],
    origin,
  );
  return new RoteError(
    failure.category,
    `The replay failed ${where}: ${failure.error}`,
    failure.category === 'not_approved' ? failure.hint : hint,
    {
      ...(failed && { step: step + 1 }),
      tried: plan.values,
      held_reads,
      url: tab.url,
      page: clip(lines?.join('\n') ?? '', QUOTED.pageCharacters),
    },
  );
}
