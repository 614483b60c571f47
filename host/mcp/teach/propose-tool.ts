import { z } from 'zod';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { EndedCall } from '../../../shared/protocol/activity-entry.ts';
import { freeId, recipesIn, type StoredApp } from '../../../shared/protocol/library.ts';
import { editParameters, examplesIn, parameterEditSchema } from '../../../shared/recipe/parameters.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { identifierSchema } from '../../../shared/recipe/target.ts';
import { describeRecipe } from '../../../shared/recipe/wording.ts';
import { RoteError, type ToolResult } from '../../../shared/result/result.ts';
import type { Drafted } from '../../../shared/teach/draft.ts';
import { BUILT_IN_TOOLS } from '../../store/drafts.ts';
import { defineTool, type ToolContext } from '../definition.ts';
import { checkOffered, isOffered } from '../learned-tools.ts';
import { noSuchRecipe, recipeNamed } from './get-tool.ts';
import { lessonBrowser, mayHaveLesson } from './lesson-browser.ts';

const input = z.strictObject({
  app: z
    .string()
    .optional()
    .describe("Defaults to the app that serves the page. A new name makes a new app of the page's site"),
  name: identifierSchema.describe('Such as archive_conversation'),
  description: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .optional()
    .describe('What it does, for a model that chooses among tools'),
  revises: z.string().optional().describe('The tool or draft to change. Its steps stay unless `steps` is given'),
  steps: z
    .union([z.array(z.int()).min(1), z.array(z.record(z.string(), z.unknown())).min(1).max(200)])
    .optional()
    .describe(
      'Defaults to all steps performed with page_act. Else the numbers of some of them, or steps written as get_tool returns them, where {keep: 2} is step 2 of the revised tool',
    ),
  view: z
    .string()
    .optional()
    .describe(
      'The path where the steps begin, with {name} for each part that varies. Rote infers it for performed steps',
    ),
  parameters: z.record(identifierSchema, parameterEditSchema).optional().describe('Changes to parameters, by name'),
});
type Request = z.output<typeof input>;

const SHOWN_ROWS = 3;

export const proposeTool = defineTool({
  name: 'propose_tool',
  description:
    'Drafts a tool from the steps performed with page_act, and ends their task. A name is enough: Rote finds the parameters and checks, and rehearses it with other values. To change a tool, give `revises`. A draft is not callable until the person approves it.',
  input,
  hints: { readOnly: false },
  quotesPage: true,
  logAs: (_args, { app }): Partial<EndedCall> => ({ kind: 'teaching', ...(typeof app === 'string' && { app }) }),
  async run(request, context): Promise<ToolResult> {
    const { name, revises, steps, view } = request;
    if (BUILT_IN_TOOLS.includes(name))
      throw new RoteError('invalid_input', `Every app has a tool named ${name} already.`, 'Choose another name.');
    const lesson = mayHaveLesson(context) && (!revises || steps) ? await lessonBrowser(context) : undefined;
    const { url, hasSteps } = (await lesson?.service.performedAt({}, context.call)) ?? {};
    const stored = await appFor(request, url, context);
    const base = stored && recipeNamed(stored, revises ?? name);
    if (stored && revises && !base) throw noSuchRecipe(stored, revises);
    const rival = stored && recipeNamed(stored, name);
    if (rival && rival.id !== base?.id)
      throw new RoteError('invalid_input', `Another tool is already named ${name}.`, 'Choose another name.');

    const proposal = {
      name,
      view,
      parameters: request.parameters,
      description: request.description ?? base?.description,
    };
    const isWritten = typeof steps?.[0] === 'object';
    const hasExamples = Object.keys(examplesIn(request.parameters ?? {})).length > 0;
    let drafted: Drafted;
    let profile = stored?.profile ?? '';
    if (lesson && hasSteps && !isWritten) {
      drafted = await lesson.service.draftPerformed(
        { ...proposal, app: stored?.app, known: stored && recipesIn(stored), steps: steps as number[] },
        context.call,
      );
      profile ||= lesson.profile;
    } else if (lesson && url && !stored && isWritten) {
      drafted = await lesson.service.draftWritten({ ...proposal, url, steps: steps ?? [] }, context.call);
      profile = lesson.profile;
    } else if (stored && (isWritten || (base && !steps && (view || hasExamples)))) {
      const browser = await context.browsers.forApp(stored);
      drafted = await browser.service.draftWritten(
        { ...proposal, app: stored.app, url: stored.app.url, base, steps: steps ?? base?.steps ?? [] },
        context.call,
      );
      profile ||= browser.profile;
    } else if (stored && base && !steps) {
      drafted = reworded(stored, base, request);
      profile ||= (await context.browsers.forApp(stored)).profile;
    } else {
      throw new RoteError(
        'invalid_input',
        'There are no steps to make a tool of.',
        'Perform them with page_snapshot and page_act first, or give `app` and `revises` to change a tool.',
      );
    }
    return save(drafted, { request, stored, base, profile }, context);
  },
});

async function appFor(
  { app, revises }: Request,
  url: string | undefined,
  context: ToolContext,
): Promise<StoredApp | undefined> {
  const { apps } = await context.store.listApps();
  const [owner, rival] =
    url || !revises ? [] : apps.filter((each) => isOffered(each.app.name, context) && recipeNamed(each, revises));
  const name = app !== undefined ? parseAppName(app) : rival ? undefined : owner?.app.name;
  const isKnown = apps.some((each) => each.app.name === name);
  const stored =
    name && (isKnown || !url) ? await context.store.getApp(name) : url ? await context.store.findApp(url) : undefined;
  if (stored ?? name ?? url) checkOffered(stored?.app.name ?? name ?? url ?? '', context);
  return stored;
}

/** The steps do what they did, so the evidence for them holds. */
function reworded({ app, drafts }: StoredApp, base: Recipe, { name, description, parameters = {} }: Request): Drafted {
  const recipe = { ...editParameters(base, parameters), name, description: description ?? base.description };
  const earlier = drafts.find((draft) => draft.recipe.id === base.id);
  return {
    app,
    args: {},
    traces: [],
    draft: {
      recipe,
      caution: earlier?.caution,
      source: earlier?.source ?? 'taught',
      ticked: earlier?.ticked ?? recipe.risk !== 'dangerous',
    },
  };
}

async function save(
  { app, draft, args, result, traces, ties = [] }: Drafted,
  { request, stored, base, profile }: { request: Request; stored?: StoredApp; base?: Recipe; profile: string },
  { store }: ToolContext,
): Promise<ToolResult> {
  const name = stored?.app.name ?? (request.app ? parseAppName(request.app) : app.name);
  const saved = await store.saveDraft(
    { ...app, name },
    { ...draft, recipe: { ...draft.recipe, id: base?.id ?? freeId(draft.recipe.id, stored) } },
    profile,
    traces,
  );
  const recipe = recipeNamed(saved, request.name) ?? draft.recipe;
  const { items, item, total }: Record<string, unknown> = result ?? {};
  return {
    success: true,
    app: saved.app.name,
    name: recipe.name,
    status: 'draft',
    ...(base && { replaces: base.name }),
    description: recipe.description,
    risk: recipe.risk,
    parameters: recipe.parameters,
    steps: describeRecipe(recipe),
    ...(ties.length > 0 && {
      tied_to: ties,
      hint: 'For any record, teach it from the list with `row`, or give `view` with {name} for the part that varies.',
    }),
    validation: {
      ...recipe.confidence,
      ...(Object.keys(args).length > 0 && { tried: args }),
      ...(Array.isArray(items) && { items: items.slice(0, SHOWN_ROWS), total }),
      item,
    },
    next: `Call review_drafts to ask the person, or have them approve it in Rote's side panel or with \`rote approve ${saved.app.name}\`.`,
  };
}
