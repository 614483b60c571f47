import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { unlessMissing } from '../../host/files/json-file.ts';
import { fittingTools } from '../../host/mcp/tool-search.ts';
import { withKnownRoute } from '../../host/store/routes.ts';
import { draftsOf, proposalsOf, type Replays } from '../../shared/draft/drafts.ts';
import { modelOf } from '../../shared/model/model.ts';
import type { App } from '../../shared/recipe/app.ts';
import { hashData } from '../../shared/recipe/hash.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import type { Trace } from '../../shared/trace/trace.ts';
import type { Attempt } from './attempt.ts';
import { choose } from './choose.ts';
import { signatureOf } from './report.ts';

/** What is captured from real apps stays out of the repository. */
const CACHE = envPaths('rote-eval', { suffix: '' }).cache;

const FIRST_FOUND = 3;

/** An app's tasks, and its drafts as the last run made them. */
interface LastRun {
  tasks: Attempt[];
  drafts: Draft[];
}

async function read<Data>(file: string): Promise<Data | undefined> {
  const text = await unlessMissing(readFile(join(CACHE, file), 'utf8'));
  return text === undefined ? undefined : JSON.parse(text);
}

export async function keepTraces(app: string, path: string): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  await copyFile(path, join(CACHE, `${app}.traces.json`));
}

export function keepRun(app: string, run: LastRun): Promise<void> {
  return writeFile(join(CACHE, `${app}.run.json`), JSON.stringify(run));
}

/** The app and its drafts as the last run learned them, and how its tasks went. */
export async function lastLearned(name: string): Promise<LastRun & { app: App }> {
  const [cached, last] = await Promise.all([
    read<{ app: App }>(`${name}.traces.json`),
    read<LastRun>(`${name}.run.json`),
  ]);
  if (!cached || !last) throw new Error(`Nothing is cached. Run \`npm run eval -- --only learning ${name}\` once.`);
  const drafts = last.drafts.map(({ recipe, ticked, source }) => ({ recipe, ticked, source }));
  return { app: cached.app, drafts, tasks: last.tasks };
}

/** Drafts an app again from its cached traces, and says what differs from the last run. No tool is called. */
export async function redraft(name: string): Promise<string[]> {
  const [cached, last] = await Promise.all([
    read<{ app: App; traces: Trace[]; replays: Replays }>(`${name}.traces.json`),
    read<LastRun>(`${name}.run.json`),
  ]);
  if (!cached || !last) return [`${name}: no traces are cached. Run \`npm run eval -- --only learning ${name}\` once.`];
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
    names.map(async (name) => ({
      app: (await read<{ app: App }>(`${name}.traces.json`))?.app,
      last: await read<LastRun>(`${name}.run.json`),
      name: name.replace(/-.*/, ''),
    })),
  );
  const cached = runs.flatMap(({ app, last, name }) => (app && last ? { ...last, app: { ...app, name } } : []));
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
