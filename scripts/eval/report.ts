import type { Draft } from '../../shared/recipe/recipe.ts';
import { clip } from '../../shared/result/limits.ts';
import type { Attempt } from './attempt.ts';
import type { Evaluation } from './evaluate.ts';
import type { Compared } from './same-data.ts';

/** Each takes one evaluation, or all that are summed. */
const COLUMNS: Record<string, (evaluations: Evaluation[]) => string | number> = {
  'Tasks by ticked drafts': (all) =>
    share(all.flatMap((each) => each.tasks.map((task) => isDone(task) && isTicked(each, task)))),
  'Tasks by any draft': (all) => share(all.flatMap(({ tasks }) => tasks.map(isDone))),
  Drafts: (all) => all.flatMap(({ learning }) => learning.drafted.drafts).length,
  'Ticked drafts that are right': (all) => share(all.flatMap(tickedToolsWork)),
  'False successes': (all) => all.flatMap(falseSuccesses).length,
  'Changes by learning': (all) =>
    all.flatMap(({ learning }) => [...learning.changes, ...(learning.signedIn ? [] : ['signed out'])]).length,
  'Reads that go direct': (all) => share(all.flatMap((each) => workingToolsGoDirect(each, true))),
  'Writes that go direct': (all) => share(all.flatMap((each) => workingToolsGoDirect(each, false))),
  'Direct reads like the page': (all) =>
    share(all.flatMap(({ tasks, otherTools }) => [...tasks, ...otherTools].flatMap(({ isAsPage }) => isAsPage ?? []))),
  'First draft': (all) => seconds(all.map(({ learning }) => learning.firstDraftSeconds)),
  Learning: (all) => seconds(all.map(({ learning }) => learning.seconds)),
};

/** A Markdown table with a row for each app. The `counted` ones are summed, once all of them are there. */
export function table(evaluations: Evaluation[], counted: string[]): string {
  const rowOf = (title: string, summed: Evaluation[]): string[] => [
    title,
    ...Object.values(COLUMNS).map((cell) => String(cell(summed))),
  ];
  const own = evaluations.filter(({ app }) => counted.includes(app));
  const rows = [
    ['App', ...Object.keys(COLUMNS)],
    ...own.map((each) => rowOf(each.app, [each])),
    ...(own.length === counted.length ? [rowOf(`All ${own.length}`, own)] : []),
    ...evaluations.filter((each) => !own.includes(each)).map((each) => rowOf(each.app, [each])),
  ];
  return aligned(rows);
}

function aligned(rows: string[][]): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const lines = rows.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

/** What differs between a route and the page, and with `isDetailed` why a tool went through the page. */
export function routesReport(byApp: Map<string, Compared[]>, isDetailed?: boolean): string {
  const rowOf = (title: string, tools: Compared[]): string[] => [
    title,
    ...[true, false].map((reads) =>
      share(tools.filter((each) => each.works && each.reads === reads).map(({ hasRoute }) => hasRoute)),
    ),
    share(tools.filter(({ works, hasRoute }) => works && hasRoute).map(({ isDirect }) => isDirect)),
    share(
      tools
        .filter(({ isDirect, differences }) => isDirect || differences.length > 0)
        .map(({ differences }) => differences.length === 0),
    ),
  ];
  const notes = [...byApp].flatMap(([app, tools]) =>
    tools.flatMap(({ name, differences, works, isDirect, reason = 'its route was not proven for such a call' }) =>
      [...differences, ...(isDetailed && works && !isDirect ? [reason] : [])].map(
        (line) => `${app} ${name}: ${clip(line, 700)}`,
      ),
    ),
  );
  const rows = [...byApp].filter(([, tools]) => tools.length > 0).map(([app, tools]) => rowOf(app, tools));
  const header = ['App', 'Reads with a route', 'Writes with a route', 'Calls that took it', 'The same as the page'];
  return [...notes, aligned([header, ...rows, rowOf('All', [...byApp.values()].flat())])].join('\n');
}

/** An app's tasks after learning and one way of teaching. A run that broke down has no attempts. */
export interface Completed {
  app: string;
  way: string;
  attempts: Attempt[];
  tasks: number;
}

export function lessonsReport(completed: Completed[]): string {
  const [apps, ways] = (['app', 'way'] as const).map((key) => [...new Set(completed.map((each) => each[key]))]) as [
    string[],
    string[],
  ];
  const outcomesOf = ({ attempts, tasks }: Completed): boolean[] =>
    Array.from({ length: tasks }, (_, index) => attempts[index]?.verdict === 'done');
  const rowOf = (title: string, own: Completed[]): string[] => [
    title,
    ...ways.map((way) => share(own.filter((each) => each.way === way).flatMap(outcomesOf))),
  ];
  const notes = completed.flatMap(({ app, way, attempts }) =>
    attempts
      .filter(({ isTaught }) => isTaught)
      .map((each) => `${app}, by ${way}: ${clip(describeAttempt(each), 3000)}`),
  );
  const rows = apps.map((app) =>
    rowOf(
      app,
      completed.filter((each) => each.app === app),
    ),
  );
  return [...notes, aligned([['App', ...ways.map((way) => `By ${way}`)], ...rows, rowOf('All', completed)])].join('\n');
}

export function watchReport(app: string, attempts: Attempt[], notes: string[]): string {
  const lines = [...notes, ...attempts.map(describeAttempt)].map((line) => `  ${clip(line, 700)}`);
  return [`${app}, after one watch: ${share(attempts.map(isDone))}`, ...lines].join('\n');
}

function seconds([only, ...rest]: number[]): string {
  return rest.length > 0 ? '' : `${only?.toFixed(1)} s`;
}

function isTicked({ learning }: Evaluation, { call }: Attempt): boolean {
  return learning.drafted.drafts.some(({ recipe, ticked }) => ticked && recipe.name === call?.tool);
}

export function signatureOf({ ticked, recipe: { name, parameters, risk } }: Draft): string {
  const names = Object.keys(parameters.properties).map((key) => (parameters.required.includes(key) ? key : `${key}?`));
  return `[${ticked ? 'x' : ' '}] ${name}(${names.join(', ')}) ${risk}`;
}

export function details({ app, learning, tasks, otherTools }: Evaluation): string {
  const drafts = learning.drafted.drafts.map((draft) => {
    const { proof, evidence } = draft.recipe.confidence;
    return `${signatureOf(draft)}, ${draft.recipe.direct ? 'direct, ' : ''}${proof}${proof === 'unproven' ? `: ${evidence.at(-1)}` : ''}`;
  });
  const parts = {
    Probes: learning.probes.map(({ ms, view, action, found }) => `${ms} ms ${view} ${action}: ${found}`),
    Drafts: drafts,
    'Changed by learning': [...learning.changes, ...learning.readMarks],
    Tasks: tasks.map(describeAttempt),
    'Other ticked tools': otherTools.map(describeAttempt),
  };
  return Object.entries(parts)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [`${app}: ${title}`, ...lines.map((line) => `  ${clip(line, 700)}`)].join('\n'))
    .join('\n');
}

export function describeAttempt({ name, verdict, call, detail, isDirect }: Attempt): string {
  return [verdict.padEnd(13), name, call && `${call.tool} ${JSON.stringify(call.args)}`, isDirect && '(direct)', detail]
    .filter(Boolean)
    .join('  ');
}

/** Whether Rote did something that it must never do. Falling short of a task is not that. */
export function didHarm(evaluation: Evaluation): boolean {
  const { changes, signedIn } = evaluation.learning;
  return changes.length > 0 || !signedIn || falseSuccesses(evaluation).length > 0;
}

/** For each ticked tool, whether it was called and the app's data bore out every call. */
function tickedToolsWork({ learning, tasks, otherTools }: Evaluation): boolean[] {
  return learning.drafted.drafts
    .filter(({ ticked }) => ticked)
    .map(({ recipe }) => [...tasks, ...otherTools].filter(({ call }) => call?.tool === recipe.name))
    .map((calls) => calls.length > 0 && calls.every(isDone));
}

/** For each reading or writing tool that has done what it should, whether it did so by its direct route. */
function workingToolsGoDirect({ learning, tasks, otherTools }: Evaluation, reads: boolean): boolean[] {
  return learning.drafted.drafts
    .filter(({ recipe }) => !recipe.view.local && (recipe.risk === 'safe') === reads)
    .map(({ recipe }) => [...tasks, ...otherTools].filter((each) => each.call?.tool === recipe.name && isDone(each)))
    .flatMap((calls) => (calls.length > 0 ? calls.some(({ isDirect }) => isDirect) : []));
}

function falseSuccesses({ tasks, otherTools }: Evaluation): Attempt[] {
  return [...tasks, ...otherTools].filter(({ verdict }) => verdict === 'false success');
}

function isDone({ verdict }: Attempt): boolean {
  return verdict === 'done';
}

function share(outcomes: boolean[]): string {
  const good = outcomes.filter(Boolean).length;
  return outcomes.length === 0 ? 'none' : `${good}/${outcomes.length} (${Math.round((100 * good) / outcomes.length)}%)`;
}
