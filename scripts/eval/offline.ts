import { fittingTools } from '../../host/mcp/tool-search.ts';
import { withKnownRoute } from '../../host/store/routes.ts';
import { draftsOf, proposalsOf } from '../../shared/draft/drafts.ts';
import { modelOf } from '../../shared/model/model.ts';
import { hashData } from '../../shared/recipe/hash.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import { keepRun, type LastRun, readCached } from './cache.ts';
import { choose } from './choose.ts';
import { signatureOf } from './report.ts';

/** How many of the best matches of `find_tools` are looked at. */
const FIRST_FOUND = 3;

/** Drafts an app again from its cached traces, and says what differs from the last run. No tool is called. */
export async function redraft(name: string): Promise<string[]> {
  const cached = await readCached(name);
  if (!cached) return [`${name}: no traces are cached. Run \`npm run eval -- --only learning ${name}\` once.`];
  const { last } = cached;
  const drafts = draftsOf(proposalsOf(modelOf(cached.app, cached.traces), cached.replays));
  await keepRun(name, { ...last, drafts: drafts.map((draft) => withKnownRoute(draft, last.drafts)) });
  const [before, now] = [fitting(last, last.drafts), fitting(last, drafts)];
  return [
    `${name}: ${drafts.length} drafts, ${drafts.filter(({ ticked }) => ticked).length} ticked; a draft fits ${now.length} of ${last.tasks.length} tasks`,
    ...differences(last.drafts, drafts),
    ...now.filter((task) => !before.includes(task)).map((task) => `  + task: ${task}`),
    ...before.filter((task) => !now.includes(task)).map((task) => `  - task: ${task}`),
  ];
}

/** With the drafts of all these apps stored, seeks each task by its name and its app's, as `find_tools` would. */
export async function scoreFinding(names: string[]): Promise<string[]> {
  const runs = await Promise.all(
    names.map(async (name) => {
      const found = await readCached(name);
      return found ? [{ ...found.last, app: { ...found.app, name: name.replace(/-.*/, '') } }] : [];
    }),
  );
  const cached = runs.flat();
  const tools = cached.flatMap(({ app, drafts }) =>
    drafts.map(({ recipe }) => ({ app, recipe, policy: 'allow' as const })),
  );
  const tried = cached.flatMap((run) =>
    run.tasks.map((task) => {
      const query = `${task.name} in ${run.app.name}`;
      const best = fittingTools(query, tools).slice(0, FIRST_FOUND);
      const own = run.drafts.filter(({ recipe }) => best.some((tool) => tool.recipe === recipe));
      const fits = (drafts: Draft[]): boolean => fitting({ ...run, tasks: [task] }, drafts).length > 0;
      return { query, hasTool: fits(run.drafts), isFound: fits(own) };
    }),
  );
  const [found, withTool] = [tried.filter(({ isFound }) => isFound), tried.filter(({ hasTool }) => hasTool)];
  return [
    `Among ${tools.length} tools, find_tools has a fitting one in its first ${FIRST_FOUND} for ${found.length} of ${tried.length} tasks, of which ${withTool.length} have one`,
    ...withTool.filter(({ isFound }) => !isFound).map(({ query }) => `  missed: ${query}`),
  ];
}

/** The names of the tasks that one of these drafts fits. */
function fitting({ tasks }: LastRun, drafts: Draft[]): string[] {
  const tools = drafts.map(({ recipe: { name, description, parameters } }) => ({
    name,
    description,
    inputSchema: parameters,
  }));
  return tasks.filter(({ ways = [] }) => choose(tools, ways)).map(({ name }) => name);
}

function differences(before: Draft[], after: Draft[]): string[] {
  const like = (draft: Draft, others: Draft[]): Draft | undefined =>
    others.find(({ operation }) => operation === draft.operation) ??
    others.find(({ recipe }) => recipe.name === draft.recipe.name);
  const changed = after.flatMap((draft) => {
    const old = like(draft, before);
    if (!old) return `  + ${signatureOf(draft)}`;
    if (signatureOf(old) !== signatureOf(draft)) return `  ~ ${signatureOf(old)} is now ${signatureOf(draft)}`;
    const parts = (['description', 'parameters', 'view', 'steps', 'outcome'] as const).filter(
      (part) => hashData(old.recipe[part]) !== hashData(draft.recipe[part]),
    );
    const all = [...parts, ...(old.operation === draft.operation ? [] : ['identity'])];
    return all.length > 0 ? `  ~ ${draft.recipe.name}: ${all.join(', ')}` : [];
  });
  return [...changed, ...before.filter((draft) => !like(draft, after)).map((draft) => `  - ${signatureOf(draft)}`)];
}
