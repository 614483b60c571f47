import type { Call } from '../protocol/call.ts';
import { type App, originOf } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import type { Arguments, Draft, Recipe } from '../recipe/recipe.ts';
import { type Step, urlTemplateSchema } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { RoteError, type ToolResult } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { authorize, isOriginAllowed } from '../trust/authorize.ts';
import type { Act, Scene } from './act.ts';
import { compose, NoResult, withoutAftermath } from './compose.ts';
import type { Danger } from './danger.ts';
import { editParameters, examplesIn } from './parameters.ts';
import { type Plan, planOf, withoutApproach } from './plan.ts';
import { type Replayed, type ReplayOptions, replay, shownChanges } from './replay.ts';
import type { ParameterEdits } from './requests.ts';
import { appAt, Stage } from './stage.ts';
import { dropStrays, joinGestures } from './tidy.ts';
import { variablesIn } from './view.ts';
import { writtenPlan } from './written.ts';

/** What was done in a tab, by an agent or a person. */
export interface Demonstration {
  acts: Act[];
  /** The page after the last act. */
  end?: Scene;
  source: 'taught' | 'recorded';
  wasLive: boolean;
  frameOrigins: string[];
  sourceTab?: string;
}

export interface Proposal {
  /** The app that it is for, where that is known already. */
  app?: App;
  name?: string;
  description?: string;
  /** A template for the address where the steps begin. */
  view?: string;
  parameters?: ParameterEdits;
}

export interface Drafted {
  app: App;
  draft: Draft;
  args: Arguments;
  result?: ToolResult;
}

/** Turns a demonstration into a draft that has been replayed with other values. */
export async function draftShown(
  runtime: Runtime,
  shown: Demonstration,
  proposal: Proposal,
  call: Call,
): Promise<Drafted> {
  const isRecorded = shown.source === 'recorded';
  const tidied = (cautious: boolean): Act[] => stepsOf(shown, cautious);
  const [acts, careful] = [tidied(false), tidied(true)];
  const url = acts[0]?.url;
  if (!url)
    throw new RoteError(
      'state_error',
      'There are no steps to make a tool of.',
      isRecorded ? 'Do the task in the app first.' : 'Perform them with page_act first.',
    );
  if (proposal.app && originOf(proposal.app) !== originOf({ url })) {
    throw new RoteError(
      'invalid_input',
      `The steps were on ${originOf({ url })}, and ${proposal.app.name} is on ${originOf(proposal.app)}.`,
      'Leave out `app`, or name the right one.',
    );
  }
  return onStage(runtime, { url, sourceTab: shown.sourceTab }, call, async (stage) => {
    const survey = await surveyOf(stage, url, call);
    const known = proposal.app ?? survey.app;
    const app = { ...known, frameOrigins: [...new Set([...known.frameOrigins, ...shown.frameOrigins])] };
    const planFor = (steps: Act[]): Plan =>
      withView(planOf(steps, { ...survey, app, namesAll: isRecorded }), proposal.view);
    const options = { ...optionsFor(runtime, app, proposal, call), wasLive: shown.wasLive };
    const plan = planFor(acts);
    const replayed = await replay(stage, plan, { ...options, showing: url })
      .catch((error: unknown) => {
        // A click that seemed to do nothing may have been needed after all.
        const mayHelp =
          hashData(careful.map(({ step }) => step)) !== hashData(acts.map(({ step }) => step)) && isOfSteps(error);
        return mayHelp
          ? replay(stage, planFor(careful), options).catch(() => Promise.reject(error))
          : Promise.reject(error);
      })
      .catch((error: unknown) =>
        isRecorded && isOfSteps(error) ? unproven(plan, stage, proposal, error) : Promise.reject(error),
      );
    return finish(app, replayed, proposal, shown.source);
  });
}

/** The acts that a tool would repeat. An agent means each of its steps; a person also clicks idly. */
export function stepsOf(
  { acts, end, source }: Pick<Demonstration, 'acts' | 'end' | 'source'>,
  cautious: boolean = false,
): Act[] {
  const joined = joinGestures(acts);
  return withoutApproach(source === 'recorded' ? dropStrays(joined, end, cautious) : joined, source === 'recorded');
}

/** The same for steps that were written out. `url` is a page of the app, and `base` the recipe that they revise. */
export function draftWritten(
  runtime: Runtime,
  steps: Step[],
  proposal: Proposal & { url: string; base?: Recipe },
  call: Call,
): Promise<Drafted> {
  const { url, base, parameters = {} } = proposal;
  const view = proposal.view ?? base?.view.url;
  if (!view)
    throw new RoteError(
      'invalid_input',
      'Written steps need a view.',
      'Give the path where they begin, such as /notes/{id}.',
    );
  const plan = writtenPlan(checkedView(view), steps, parameters, base);
  return onStage(runtime, { url }, call, async (stage) => {
    const app = proposal.app ?? (await surveyOf(stage, url, call)).app;
    const replayed = await replay(stage, plan, { ...optionsFor(runtime, app, proposal, call), wasLive: false });
    return finish(app, replayed, proposal, 'taught');
  });
}

async function onStage(
  runtime: Runtime,
  place: { url: string; sourceTab?: string },
  call: Call,
  work: (stage: Stage) => Promise<Drafted>,
): Promise<Drafted> {
  await authorize(runtime, { kind: 'teach', url: place.url }, call);
  const stage = await Stage.open(runtime, place);
  try {
    return await work(stage);
  } finally {
    await stage.close();
  }
}

function surveyOf(stage: Stage, url: string, { signal }: Call): ReturnType<Stage['survey']> {
  return stage.withRun({ app: appAt(url), signal }, async (run) => {
    await stage.load(run, url);
    return stage.survey(run, url);
  });
}

function optionsFor(
  runtime: Runtime,
  app: App,
  { name, parameters = {} }: Proposal,
  call: Call,
): Omit<ReplayOptions, 'wasLive'> {
  return {
    app,
    name,
    examples: examplesIn(parameters),
    signal: call.signal,
    viewer: { mayShow: (origin: string) => isOriginAllowed(runtime, origin) },
    // A person is asked too: recording a control is not a yes to activating it again.
    askAbout: async ({ label, reason }: Danger): Promise<void> => {
      const trust = call.by === 'person' ? ({ ...runtime, browser: 'sandbox' } as const) : runtime;
      await authorize(trust, { kind: 'control', url: app.url, label, reason }, { ...call, by: 'agent' });
    },
    progress: (message: string): void => call.progress({ message }),
  };
}

function checkedView(view: string): string {
  if (urlTemplateSchema.safeParse(view).success) return view;
  throw new RoteError('invalid_input', 'The view is not a path.', 'Give one such as /notes/{id}.');
}

function withView(plan: Plan, view: string | undefined): Plan {
  if (!view) return plan;
  const values = variablesIn(checkedView(view), plan.acts[0]?.url ?? '');
  const dropped = variablesOf(plan.view);
  const without = <Value>(record: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => !dropped.includes(name)));
  const properties = Object.keys(values).map((name) => [name, { type: 'string', description: "As in the page's URL" }]);
  return {
    ...plan,
    view,
    args: { ...values, ...without(plan.args) },
    properties: { ...Object.fromEntries(properties), ...without(plan.properties) },
    required: [...new Set([...Object.keys(values), ...plan.required.filter((name) => !dropped.includes(name))])],
  };
}

/** Whether the steps are at fault, not the browser, the login or a refusal. */
function isOfSteps(error: unknown): error is RoteError {
  return (
    error instanceof RoteError &&
    error.category !== 'not_approved' &&
    ('tried' in error.details || error instanceof NoResult)
  );
}

/** A person cannot repeat what they did for real, so their recording is kept though it did not replay. */
function unproven(whole: Plan, stage: Stage, { name }: Proposal, error: RoteError): Replayed {
  const changes = shownChanges(whole, stage.background);
  if (changes.length === 0) throw error;
  const plan = withoutAftermath(whole, changes);
  const dangerous = plan.acts.some((act) => act.dangerous);
  const findings = { changes, shown: [], dangerous, sample: {}, proof: 'unproven' as const, evidence: [error.message] };
  return {
    ...compose(plan, findings, name),
    args: {},
    result: { success: false, error: error.message, category: error.category, hint: '' },
  };
}

function finish(
  app: App,
  { recipe: made, caution, args, result }: Replayed,
  proposal: Proposal,
  source: Draft['source'],
): Drafted {
  const recipe = {
    ...editParameters(made, proposal.parameters ?? {}),
    description: proposal.description ?? made.description,
  };
  recipe.confidence.evidence.unshift(source === 'recorded' ? 'Recorded' : 'Taught by an agent');
  const secrets = Object.keys(args).filter((name) => made.parameters.properties[name]?.format === 'password');
  const shown = Object.fromEntries(Object.entries(args).filter(([name]) => !secrets.includes(name)));
  return {
    app,
    draft: { recipe, source, caution, ticked: recipe.risk !== 'dangerous' && !caution && result?.success !== false },
    args: shown,
    result,
  };
}
