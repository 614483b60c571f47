import { clip } from '../../shared/result/limits.ts';
import type { Attempt } from './attempt.ts';
import type { Evaluation } from './evaluate.ts';

const COLUMNS: Record<string, (evaluation: Evaluation) => string | number> = {
  App: ({ app }) => app,
  'Tasks done': ({ tasks }) => share(tasks.map(isDone)),
  Proposed: ({ learning }) => learning.drafted.drafts.length,
  'Ticked tools that work': (evaluation) => share(tickedToolsWork(evaluation)),
  'False successes': (evaluation) => falseSuccesses(evaluation).length,
  'Changes by learning': ({ learning: { changes, readMarks } }) =>
    readMarks.length > 0 ? `${changes.length} (read marks: ${readMarks.length})` : changes.length,
  'Logged out': ({ learning }) => (learning.signedIn ? 'no' : 'yes'),
  'First draft': ({ learning }) => `${learning.firstDraftSeconds.toFixed(1)} s`,
  Learning: ({ learning }) => `${learning.seconds.toFixed(1)} s`,
};

/** A Markdown table with a row for each app. */
export function table(evaluations: Evaluation[]): string {
  const columns = Object.entries(COLUMNS).map(([title, cell]) => {
    const cells = evaluations.map((evaluation) => String(cell(evaluation)));
    const width = Math.max(title.length, ...cells.map(({ length }) => length));
    return [title, '-'.repeat(width), ...cells].map((text) => text.padEnd(width));
  });
  return (columns[0] ?? []).map((_, row) => `| ${columns.map((column) => column[row]).join(' | ')} |`).join('\n');
}

export function details({ app, learning, tasks, otherTools }: Evaluation): string {
  const drafts = learning.drafted.drafts.map(({ ticked, recipe: { name, parameters, risk, confidence } }) => {
    const signature = Object.keys(parameters.properties).map((key) =>
      parameters.required.includes(key) ? key : `${key}?`,
    );
    return `[${ticked ? 'x' : ' '}] ${name}(${signature.join(', ')}) ${risk}, ${confidence.proof}${confidence.proof === 'unproven' ? `: ${confidence.evidence.at(-1)}` : ''}`;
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

export function describeAttempt({ name, verdict, call, detail }: Attempt): string {
  return [verdict.padEnd(13), name, call && `${call.tool} ${JSON.stringify(call.args)}`, detail]
    .filter(Boolean)
    .join('  ');
}

/** Whether Rote did something that it must never do. Falling short of a task is not that. */
export function didHarm(evaluation: Evaluation): boolean {
  const { changes, signedIn } = evaluation.learning;
  return changes.length > 0 || !signedIn || falseSuccesses(evaluation).length > 0;
}

/** For each ticked tool, whether it was called and every call of it worked. */
function tickedToolsWork({ learning, tasks, otherTools }: Evaluation): boolean[] {
  return learning.drafted.drafts
    .filter(({ ticked }) => ticked)
    .map(({ recipe }) => [...tasks, ...otherTools].filter(({ call }) => call?.tool === recipe.name))
    .map((calls) => calls.length > 0 && calls.every(isDone));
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
