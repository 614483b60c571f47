import { scoreOf } from '../draft/confidence.ts';
import { reachesServer } from '../learn/held-writes.ts';
import { classify } from '../recipe/classify.ts';
import { type Arguments, type Confidence, type Draft, recipeSchema } from '../recipe/recipe.ts';
import type { Check } from '../recipe/step.ts';
import { parametersUsedBy } from '../recipe/walk.ts';
import { RoteError } from '../result/result.ts';
import { wordingOf } from '../risk/control.ts';
import { judgeSteps } from '../risk/steps.ts';
import { requestFacts } from '../risk/write.ts';
import { nameFor } from './naming.ts';
import type { Change } from './outcome.ts';
import type { Plan } from './plan.ts';

/** What is known of a plan once it has been tried. */
export interface Findings {
  changes: Change[];
  shown: Check[];
  dangerous: boolean;
  sample: Arguments;
  proof: Confidence['proof'];
  evidence: string[];
}

/** The steps ran, and came to nothing that a tool could check or return. */
export class NoResult extends RoteError {}

/** The plan without what was done after its last change or read, and without the parameters that only that used. */
export function withoutAftermath(plan: Plan, changes: Change[]): Plan {
  const lastRead = plan.steps.findLastIndex((step) => /^(read|download)$/.test(step.do));
  let end = Math.max(changes.at(-1)?.step ?? -1, lastRead) + 1;
  if (end === 0 || plan.acts.length === 0) return plan;
  while (/^(answer_dialog|wait_for)$/.test(plan.steps[end]?.do ?? '')) end += 1;
  const usedBy = (steps: Plan['steps']): string[] => parametersUsedBy({ view: { url: plan.view }, steps, outcome: [] });
  const steps = plan.steps.slice(0, end);
  const isKept = (name: string): boolean => usedBy(steps).includes(name) || !usedBy(plan.steps).includes(name);
  const kept = <Value>(values: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)));
  return {
    ...plan,
    steps,
    acts: plan.acts.slice(0, end),
    properties: kept(plan.properties),
    args: kept(plan.args),
    variation: kept(plan.variation),
    required: plan.required.filter(isKept),
    free: plan.free.filter(isKept),
  };
}

export function compose(plan: Plan, findings: Findings, name?: string): Pick<Draft, 'recipe' | 'caution'> {
  const { changes, shown, evidence } = findings;
  // A link or a GET that was held may be the change, or only the way to it.
  const isPresumed = changes.some(({ write }) => write.presumed);
  const proof = isPresumed ? 'unproven' : findings.proof;
  const isConfirmed = plan.steps.some((step) => step.do === 'answer_dialog' && step.accept);
  const writes = changes.length > 0;
  const reads = plan.steps.some((step) => /^(read|download)$/.test(step.do));
  if (!writes && (!reads || findings.dangerous || isConfirmed)) {
    throw new NoResult(
      'state_error',
      reads
        ? 'The steps use a dangerous control or a confirmation, and Rote saw no write to check.'
        : 'The steps saved nothing and read nothing, so they make no tool.',
      'End with the step that saves, or with a list or a value to return.',
    );
  }
  const steps = plan.steps.map((step, index) => {
    if (!changes.some((change) => change.step === index)) return step;
    // The step that saves runs whatever was left out before it.
    const { when: _when, ...always } = step;
    return { ...always, commits: true };
  });
  // An app ignores changes to a record's field that saves itself until it has finished filling that field in.
  const savesItself = writes && plan.view.includes('{') && steps.every((step) => /^(fill|select|press)$/.test(step.do));
  if (savesItself) steps.unshift({ do: 'wait_for' });
  const { properties } = plan;
  // Of several writes, none may go out empty for want of its value.
  const carried = changes.length > 1 ? changes.flatMap(({ check }) => ('carries' in check && check.carries) || []) : [];
  const required = [...new Set([...plan.required, ...carried])];
  const wording = nameFor(plan, changes, name);
  const isKept = ([key]: [string, unknown]): boolean => key in properties && properties[key]?.format !== 'password';
  const view = { url: plan.view, ...(writes && !changes.some(({ write }) => reachesServer(write)) && { local: true }) };
  const entered = changes.flatMap(({ step }) => {
    const act = plan.acts[step];
    return act?.step.do === 'press' && act.seen?.submit ? wordingOf(act.seen.submit) : [];
  });
  const judgements = changes.map(({ write }) => judgeSteps({ view, steps, outcome: [] }, requestFacts(write), entered));
  const dangerous = findings.dangerous || judgements.some(({ danger }) => danger);
  const caution =
    judgements.find((each) => each.caution)?.caution ?? (isPresumed ? 'its request may only be a read' : undefined);
  const recipe = recipeSchema.parse({
    ...wording,
    id: wording.name,
    ...classify(wording.intent.effect, steps, writes),
    risk: dangerous ? 'dangerous' : writes ? 'cautious' : 'safe',
    parameters: { type: 'object', properties, required },
    view,
    steps,
    outcome: [...changes.map(({ check }) => check), ...shown],
    confidence: { score: scoreOf({ steps }, proof), proof, evidence },
    sample: Object.fromEntries(Object.entries(findings.sample).filter(isKept)),
  });
  return { recipe, ...(caution && !dangerous && { caution }) };
}
