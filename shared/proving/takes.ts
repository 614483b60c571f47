import { ANY_LINE, charactersOf, WINDOW_PARAMETERS } from '../direct/coverage.ts';
import { isHolder, isSame } from '../direct/data.ts';
import type { DirectRoute, Plain, Taken } from '../recipe/direct-route.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { parameterOf, parametersNeededBy } from '../recipe/walk.ts';
import { isPartOf } from './explain.ts';
import { both, type Observation, type Pair } from './observe.ts';
import { typedParameters } from './sources.ts';
import { Unplaced } from './unproven.ts';

/** Which values of each parameter the two runs have proven. A call with others goes through the page. */
export function takesOf(
  recipe: Recipe,
  runs: Pair<Observation>,
  { reads, write }: Pick<DirectRoute, 'reads' | 'write'>,
): Taken[] {
  const entries = [...reads, ...(write ? [write] : [])].flatMap(({ request }) => request?.entries ?? []);
  const controls = write?.form?.controls.map(({ value }) => parameterOf(value)) ?? [];
  const inView = reads.some(({ request }) => !request) ? variablesOf(recipe.view.url.replace(/#.*/, '')) : [];
  const inSteps = recipe.steps.flatMap(parametersNeededBy);
  const isServerDrawn = reads.every(({ request }) => !request) && (!write || write.form !== undefined);
  const unplaced: string[] = [];

  function taken(param: string): Taken {
    const values = both(runs, ({ args }) => args[param]);
    const given = values.filter((value) => value !== undefined);
    const own = entries.filter(({ parts }) => parts.some((part) => isPartOf(part, param)));
    const always = given.length === 2 && { always: true };
    const characters = charactersOf(given);
    if (controls.includes(param) && own.length === 0)
      return { param, ...(typedParameters(recipe).includes(param) && { characters }) };
    if (inView.includes(param) && !inSteps.includes(param) && own.length === 0 && (isServerDrawn || !isSame(...values)))
      return { param, ...(recipe.view.lookup?.param === param && { characters }) };
    if (own.length === 0 && !reads.some(({ row }) => row?.param === param)) {
      if (!isSame(...values) || isHolder(values[0])) unplaced.push(param);
      return { param, ...always, only: values[0] as Plain };
    }
    if (own.every(({ parts }) => parts.every((part) => typeof part === 'object' && 'choices' in part)))
      return { param, ...always };
    // A query that is sent as it is cannot be made to change anything.
    const isQuery =
      !write && recipe.intent.effect !== 'get' && own.every(({ at, parts }) => at[0] !== 'path' && parts.length === 1);
    return { param, ...always, characters: isQuery ? ANY_LINE : characters };
  }

  const untried = isServerDrawn && !write ? inView.filter((name) => !inSteps.includes(name)) : [];
  const names = new Set([...runs.flatMap(({ args }) => Object.keys(args)), ...untried]);
  const takes = [...names].filter((name) => !WINDOW_PARAMETERS.includes(name)).map(taken);
  if (unplaced.length > 0) throw new Unplaced(unplaced);
  return takes;
}
