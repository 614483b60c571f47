import type { Arguments, Recipe } from '../recipe/recipe.ts';
import {
  handleOf,
  markersIn,
  type RecordHandle,
  recordVariablesOf,
  rowParametersOf,
  rowsIn,
  variablesFrom,
} from '../recipe/records.ts';
import { randomSeed, sampleArguments } from '../recipe/sample.ts';
import type { Rehearser } from '../rehearse/rehearser.ts';

export function freshArguments(recipe: Recipe): Arguments {
  return sampleArguments(recipe, randomSeed());
}

/** Arguments that name records which exist now, or undefined where the app has none. `seen` is what lists have shown. */
export async function trialArguments(
  rehearser: Rehearser,
  recipe: Recipe,
  seen: RecordHandle[],
  { signal }: { signal: AbortSignal },
): Promise<Arguments | undefined> {
  const args = freshArguments(recipe);
  const variables = recordVariablesOf(recipe);
  if (variables.length > 0) {
    const listed = seen.map(({ urls }) => variablesFrom(recipe, urls)).filter((values) => values !== undefined);
    const isSample = (values: Arguments): boolean => variables.every((name) => values[name] === String(args[name]));
    // The record that the tool was learned on suits it best, but it may be gone.
    if (listed.length > 0) Object.assign(args, listed.find(isSample) ?? listed[0]);
    else if (variables.some((name) => recipe.sample?.[name] === undefined)) return undefined;
  }
  const chosen: string[] = [];
  for (const { name, list, step } of rowParametersOf(recipe)) {
    if (args[name] === undefined) continue;
    const steps = [...recipe.steps.slice(0, step), { do: 'read', list } as const];
    const { result } = await rehearser.runRecipe(
      { ...recipe, steps, risk: 'safe', outcome: [], returns: 'read' },
      args,
      { signal },
    );
    // The tool itself will say what is wrong with its view.
    if (!result.success) return args;
    const keys = rowsIn(result).flatMap((row) => handleOf(row, list).key ?? []);
    const usable = keys.filter((key) => keys.indexOf(key) === keys.lastIndexOf(key) && !chosen.includes(key));
    const key =
      usable.find((each) => markersIn(each).length > 0) ?? usable.find((each) => each === args[name]) ?? usable[0];
    if (key === undefined) return undefined;
    chosen.push(key);
    args[name] = key;
  }
  return args;
}
