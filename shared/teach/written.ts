import { z } from 'zod';
import { type Plan, typeOf, withPaging } from '../model/plan.ts';
import { examplesIn, type ParameterEdits } from '../recipe/parameters.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { randomSeed, sampleArguments } from '../recipe/sample.ts';
import { type Step, stepSchema } from '../recipe/step.ts';
import { parameterOf, parametersUsedBy } from '../recipe/walk.ts';
import { RoteError } from '../result/result.ts';
import { startPlace } from '../trace/trace.ts';

/** One mistake in a step makes many complaints. */
const MOST_PROBLEMS = 4;
const keptSchema = z.strictObject({ keep: z.int().min(1) });

/** Reads steps as an agent wrote them. `{keep: 2}` stands for the second step of the recipe being revised. */
export function parseSteps(written: unknown[], base?: Recipe): Step[] {
  return written.map((each, index) => {
    const kept = keptSchema.safeParse(each).data;
    const parsed = stepSchema.safeParse(kept ? base?.steps[kept.keep - 1] : each);
    if (parsed.success) return parsed.data;
    const problems = kept
      ? [`there is no step ${kept.keep} to keep`]
      : parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw new RoteError(
      'invalid_input',
      `Step ${index + 1} is not valid: ${problems.slice(0, MOST_PROBLEMS).join('; ')}.`,
      'Write steps as get_tool returns them, or perform them with page_act.',
    );
  });
}

/** Every step is tried, so each parameter needs a value: a made-up one where it is typed, else an example. */
export function writtenPlan(url: string, view: string, written: Step[], edits: ParameterEdits, base?: Recipe): Plan {
  // Which step commits is observed, not taken on trust.
  const steps = written.map(({ commits: _commits, ...step }) => step as Step);
  const known = { ...(base && sampleArguments(base, randomSeed())), ...examplesIn(edits) };
  const trace = {
    source: 'taught' as const,
    place: startPlace(url),
    opened: [],
    steps: steps.map((step) => ({ step, exchanges: [] })),
  };
  const plan: Plan = { ...trace, view, properties: {}, required: [], values: {}, variation: {}, free: [] };
  for (const name of parametersUsedBy({ view: { url: view }, steps, outcome: [] })) {
    const step = steps.find((each) => 'value' in each && parameterOf(each.value) === name);
    const earlier = base?.parameters.properties[name];
    const isTyped = step !== undefined && /^(fill|answer_dialog|upload)$/.test(step.do);
    const value =
      known[name] ?? edits[name]?.default ?? earlier?.default ?? (step?.do === 'set_checked' ? true : undefined);
    const type = edits[name]?.type ?? (step?.do === 'upload' ? 'object' : undefined);
    if (value === undefined && !isTyped) {
      throw new RoteError(
        'invalid_input',
        `There is no value for ${name} to try the steps with.`,
        `Give parameters: {${name}: {example: …}}.`,
      );
    }
    plan.properties[name] = earlier ?? (type ? { type } : typeOf(value ?? ''));
    plan.values[name] = value;
    if (value === undefined) plan.free.push(name);
    if (!earlier || base?.parameters.required.includes(name)) plan.required.push(name);
  }
  return withPaging(plan);
}
