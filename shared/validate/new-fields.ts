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
  for (const trial of trials) {
    const { args, result } = trial;
    const lacks = !result.success && (result.unfilled !== undefined || mayLackField(result));
    const complaint = String(result.error);
    const unfilled = lacks ? await unfilledIn(rehearser, trial.recipe, { args, complaint, signal }) : [];
    const recipe = unfilled.reduce(withField, trial.recipe);
    await rehearser.rehearsal.reset();
    const tried = { ...freshArguments(recipe), ...args };
    const report = unfilled.length > 0 ? await rehearser.runRecipe(recipe, tried, { signal }) : undefined;
    mended.push(
      report?.result.success
        ? { ...trial, recipe, args: tried, result: report.result, repairs: report.repairs }
        : trial,
    );
  }
  return mended;
}

/** Its direct route would not send the field, and goes. */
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
