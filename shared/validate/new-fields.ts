import { parameterFor, parameterName } from '../model/fields.ts';
import type { InputField } from '../page/scan/page-map.ts';
import type { Call } from '../protocol/call.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';
import { mayLackField, sendingStepOf, type Unfilled, unfilledIn } from '../rehearse/unfilled.ts';
import { freshArguments } from './trial-arguments.ts';
import type { Trial } from './trials.ts';

const STEPS: Record<InputField['kind'], Step['do']> = {
  text: 'fill',
  choice: 'select',
  toggle: 'set_checked',
  file: 'upload',
};

/** Each trial whose form has come to demand more, made again with a parameter for each such field. */
export async function withNewFields(rehearser: Rehearser, trials: Trial[], { signal }: Call): Promise<Trial[]> {
  const mended: Trial[] = [];
  for (const trial of trials) mended.push((await mend(rehearser, trial, signal)) ?? trial);
  return mended;
}

async function mend(rehearser: Rehearser, trial: Trial, signal: AbortSignal): Promise<Trial | undefined> {
  if (!mayLackField(trial.result) && !trial.result.unfilled) return undefined;
  const unfilled = await unfilledIn(rehearser, trial.recipe, {
    args: trial.args,
    complaint: String(trial.result.error),
    signal,
  });
  if (unfilled.length === 0) return undefined;
  const recipe = unfilled.reduce(withField, trial.recipe);
  // A dangerous tool is never tried unasked.
  if (recipe.risk === 'dangerous') return { ...trial, recipe, how: 'skipped' };
  await rehearser.rehearsal.reset();
  const args = { ...freshArguments(recipe), ...trial.args };
  const { result, repairs } = await rehearser.runRecipe(recipe, args, { signal });
  return result.success ? { ...trial, recipe, args, result, repairs } : undefined;
}

/** Adds a parameter and a step for the field. The direct route is dropped, since it would not send the field. */
function withField({ direct: _direct, ...recipe }: Recipe, { field, target }: Unfilled): Recipe {
  const { properties, required } = recipe.parameters;
  const param = parameterName(field, 'en', Object.keys(properties), 'value');
  const sending = sendingStepOf(recipe);
  const sender = recipe.steps[sending];
  // A key goes to the field that was filled last.
  const place = sender?.do === 'press' && !sender.target ? Math.max(0, sending - 1) : sending;
  const option = field.options?.find(({ value }) => value)?.text;
  return {
    ...recipe,
    parameters: {
      type: 'object',
      properties: { ...properties, [param]: { ...parameterFor(field), ...(field.secret && { format: 'password' }) } },
      required: [...required, param],
    },
    steps: recipe.steps.toSpliced(place, 0, { do: STEPS[field.kind], target, value: { param } } as Step),
    sample: { ...recipe.sample, ...(option && { [param]: option }), ...(field.kind === 'toggle' && { [param]: true }) },
  };
}
