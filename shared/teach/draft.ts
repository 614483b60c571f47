import { undoes } from '../language/opposites.ts';
import { changesIn } from '../model/changes.ts';
import { type Plan, planOf, withoutParameters } from '../model/plan.ts';
import { withRowIds } from '../model/reads.ts';
import { siteOf } from '../model/site.ts';
import type { Call } from '../protocol/call.ts';
import { findRoutes } from '../proving/service.ts';
import { type App, originOf } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import { editParameters, examplesIn, type ParameterEdits } from '../recipe/parameters.ts';
import { LONGEST_DESCRIPTION, type Recipe } from '../recipe/recipe.ts';
import { type Step, urlTemplateSchema } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { answered, traceOf } from '../rehearse/tracing.ts';
import { clip } from '../result/limits.ts';
import { messageOf, RoteError, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { startPlace, type Trace } from '../trace/trace.ts';
import { authorize, hasTaskOn, isOriginAllowed } from '../trust/authorize.ts';
import type { Act } from './act.ts';
import { bind } from './bind.ts';
import type { Danger } from './danger.ts';
import { Generaliser, siblingsOf, withCarriedNameOptional } from './generalise.ts';
import { draftPlan, NoResult, type Replayed, type ReplayOptions, replay, withoutAftermath } from './replay.ts';
import { type Demonstration, recipeStepsOf } from './shown.ts';
import { survey, unseen } from './survey.ts';
import { tiesOf } from './ties.ts';
import { templateOf, variablesIn } from './view.ts';
import { writtenPlan } from './written.ts';

export interface Proposal {
  /** The app that it is for, where that is known already. */
  app?: App;
  /** That app's tools and drafts. */
  known?: Recipe[];
  name?: string;
  description?: string;
  /** A template for the address where the steps begin. */
  view?: string;
  parameters?: ParameterEdits;
}

export interface Drafted extends Replayed {
  app: App;
  traces: Trace[];
  /** The records that it acts on whatever it is given. */
  ties?: string[];
}

/** Two more rehearsals, on an app that takes seconds to load. */
const ROUTE_SECONDS = 20;
const TIED = 'It always acts on';

/** Turns a demonstration into a draft that has been replayed with other values. */
export async function draftShown(
  runtime: Runtime,
  shown: Demonstration,
  proposal: Proposal,
  call: Call,
): Promise<Drafted> {
  const isRecorded = shown.source === 'recorded';
  const [acts, careful] = [recipeStepsOf(shown), recipeStepsOf(shown, true)];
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
  assertRowsTicked(acts, isRecorded);
  await authorize(runtime, { kind: 'teach', url }, call);
  return Rehearser.use(runtime, { url, sourceTab: shown.sourceTab }, async (rehearser): Promise<Drafted> => {
    const { view, labels, asked, failure } = await survey(rehearser, shown.source, url, proposal.app, call).catch(
      (error: unknown) => unseen(rehearser, shown, url, proposal.app, error),
    );
    const { app } = rehearser.crew;
    app.frameOrigins = [...new Set([...app.frameOrigins, ...shown.frameOrigins])];
    const options = {
      ...optionsFor(runtime, app, view, proposal, call),
      shown: shown.wasLive ? 'live' : 'rehearsed',
    } as const;
    const { site } = options;
    const approach = shown.acts.filter(({ id }) => id < Number(acts[0]?.id));
    const generaliser = new Generaliser(url, {
      known: proposal.known ?? [],
      others: [...(shown.otherStarts ?? []), ...siblingsOf(approach)],
      acts,
      opened: [...view.opened, ...asked],
    });
    generaliser.inform(site);
    const traceFor = async (steps: Act[]): Promise<Trace> => ({
      ...withOpposite(await traceActs(rehearser, shown, generaliser.withKnownRows(steps)), shown.wasLive ? labels : []),
      opened: asked,
      name: proposal.name,
      namesAll: shown.namesAll,
    });
    const planFor = (trace: Trace): Plan => {
      const named = withRowIds(site, planOf(site, trace));
      return generaliser.vary(withView(withCarriedNameOptional(named, site, view.scan), proposal.view));
    };
    const trace = await traceFor(acts);
    const plan = planFor(trace);
    const replayed = await (failure ? Promise.reject(failure) : replay(rehearser, plan, options))
      .catch(async (error: unknown) => {
        // A click that seemed to do nothing may have been needed after all.
        const isSame = hashData(careful.map(({ step }) => step)) === hashData(acts.map(({ step }) => step));
        if (isSame || !isOfSteps(error)) throw error;
        return replay(rehearser, planFor(await traceFor(careful)), options).catch(() => Promise.reject(error));
      })
      .catch((error: unknown): Replayed => {
        const isKept =
          shown.namesAll && (isOfSteps(error) || error === failure) && changesIn(plan, site.background).length > 0;
        if (!isKept) throw error;
        // What was done for real cannot be done again, so it is kept though it did not replay.
        const { draft, renames } = draftPlan(site, withoutAftermath(plan, site), false, [messageOf(error)]);
        return { draft: { ...draft, ticked: false }, renames, args: {}, result: { ...toFailure(error), hint: '' } };
      });
    const recipe = generaliser.withLookup(replayed.draft.recipe);
    const ties = tiesOf(recipe, trace, acts, view.scan);
    const draft = { ...replayed.draft, recipe };
    return { ...finish({ ...replayed, draft }, proposal, ties), app, traces: [view, trace], ties };
  });
}

/**
 * Throws if a bulk button was pressed with no row ticked. An app accepts that request, so the tool would report a
 * change that it never makes.
 */
function assertRowsTicked(acts: Act[], isRecorded: boolean): void {
  const { seen } = acts.find((act) => act.seen?.lacksTicks && act.writes.length > 0) ?? {};
  if (seen)
    throw new RoteError(
      'state_error',
      `No row was ticked when ${seen.target.description} was pressed, so it acted on nothing.`,
      `${isRecorded ? 'Remove that step' : 'Start over'}, tick a row, and press it again.`,
    );
}

/** The draft with a direct route, where one can be proven soon. */
export async function withRoute(
  runtime: Runtime,
  drafted: Drafted,
  { known = [], sourceTab }: Pick<Proposal, 'known'> & Pick<Demonstration, 'sourceTab'>,
  call: Call,
): Promise<Drafted> {
  const { app, draft } = drafted;
  const { id } = draft.recipe;
  const recipes = [draft.recipe, ...known.filter((other) => other.id !== id)];
  const request = { app, recipes, only: id, budgetSeconds: ROUTE_SECONDS, sourceTab };
  const { routes: [route] = [] } = (await findRoutes(runtime, request, call).catch(() => undefined)) ?? {};
  return route ? { ...drafted, draft: { ...draft, recipe: { ...draft.recipe, direct: route.direct } } } : drafted;
}

/**
 * Notes the opposite label that the last button turned into, as Star does into Unstar. `labels` are those that the page
 * has after the last step was taken for real.
 */
function withOpposite(trace: Trace, labels: string[]): Trace {
  const last = trace.steps.at(-1);
  const { label = '' } = last ?? {};
  // A button that is still there has not turned into the other, and one in a closed menu may be.
  const isGone = !labels.includes(label) && !trace.steps.slice(0, -1).some(({ control }) => control?.kind === 'opener');
  const opposite = isGone && labels.find((other) => undoes(other, label) || undoes(label, other));
  return last && opposite ? { ...trace, steps: trace.steps.with(-1, { ...last, opposite }) } : trace;
}

/** The acts, each with what the app sent and fetched before the next. */
async function traceActs(rehearser: Rehearser, shown: Demonstration, acts: Act[]): Promise<Trace> {
  const hasSecret = shown.acts.some(({ seen, isSecret }) => isSecret || seen?.field?.secret);
  const doings = { ...bind(acts, shown.namesAll), hasSecret };
  for (const [index, taken] of doings.steps.entries()) {
    const [{ writes, at, url }, next] = [acts[index] as Act, acts[index + 1]];
    const reads = shown.reads.filter((read) => read.at >= at && !(next && read.at >= next.at));
    taken.exchanges = await answered(
      rehearser,
      [...writes, ...reads],
      doings,
      next?.seen?.row ? [next.seen.row.key] : [],
    );
    if (next && next.url !== url) taken.after = { movedTo: next.url };
  }
  return traceOf(rehearser, shown.source, startPlace(acts[0]?.url ?? ''), doings);
}

/** A draft of steps that were written out. `url` is a page of the app, and `base` the recipe that they revise. */
export async function draftWritten(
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
  const plan = { ...writtenPlan(url, checkedView(view), steps, parameters, base), name: proposal.name };
  await authorize(runtime, { kind: 'teach', url }, call);
  return Rehearser.use(runtime, { url }, async (rehearser) => {
    const { view: start } = await survey(rehearser, 'taught', url, proposal.app, call);
    const { app } = rehearser.crew;
    const replayed = await replay(rehearser, plan, {
      ...optionsFor(runtime, app, start, proposal, call),
      shown: 'written',
    });
    return { ...finish(replayed, proposal), app, traces: [] };
  });
}

function optionsFor(
  runtime: Runtime,
  app: App,
  view: Trace,
  { parameters = {} }: Proposal,
  call: Call,
): Omit<ReplayOptions, 'shown'> {
  return {
    // The site starts at the page where the steps begin, wherever the app was learned, so that what surrounds that page
    // counts as a place.
    site: siteOf({ ...app, url: view.place.url }, [view]),
    examples: examplesIn(parameters),
    signal: call.signal,
    viewer: { mayShow: (origin: string) => hasTaskOn(runtime, origin, call) || isOriginAllowed(runtime, origin) },
    // A person who records is asked as an agent would be: recording a control is not a yes to activating it again.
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

/** The plan with the view that its proposer gave, else with the whole query of the address where it began. */
function withView(plan: Plan, view: string | undefined): Plan {
  if (!view) return { ...plan, view: templateOf(plan.view, plan.place.url) };
  const values = variablesIn(checkedView(view), plan.place.url);
  const rest = withoutParameters(plan, variablesOf(plan.view));
  const properties = Object.keys(values).map((name) => [name, { type: 'string', description: "As in the page's URL" }]);
  return {
    ...rest,
    view,
    values: { ...values, ...rest.values },
    properties: { ...Object.fromEntries(properties), ...rest.properties },
    required: [...new Set([...Object.keys(values), ...rest.required])],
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

function finish(
  { draft, renames = {}, args, result }: Replayed,
  { parameters = {}, description }: Proposal,
  ties: string[] = [],
): Replayed {
  const { recipe: made, source } = draft;
  const tied = ties.length > 0 && !description?.includes(TIED) ? ` ${TIED} ${ties.join(' and ')}.` : '';
  // The proposer may know a parameter by either name.
  const madeName = (name: string): string =>
    Object.keys(renames).find((each) => renames[each]?.rename === name) ?? name;
  const own = Object.entries(parameters).map(([name, edit]) => [
    madeName(name),
    { ...renames[madeName(name)], ...edit },
  ]);
  const edits: ParameterEdits = { ...renames, ...Object.fromEntries(own) };
  const recipe = {
    ...editParameters(made, edits),
    description: clip((description ?? made.description) + tied, LONGEST_DESCRIPTION),
  };
  recipe.confidence.evidence.unshift(source === 'recorded' ? 'Recorded' : 'Taught by an agent');
  const shown = Object.entries(args)
    .filter(([name]) => made.parameters.properties[name]?.format !== 'password')
    .map(([name, value]) => [edits[name]?.rename ?? name, value]);
  return { draft: { ...draft, recipe }, args: Object.fromEntries(shown), result };
}
