import { editParameters, type ParameterEdits } from '../recipe/parameters.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { recordRowsOf, recordVariablesOf } from '../recipe/records.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';

/** Each parameter, with what it is known by: its field's name and label, or its place among those that name records. */
function marksOf(recipe: Recipe): [name: string, marks: string[]][] {
  const fields = recipe.steps.flatMap((step): [string, string[]][] => {
    const [name, [target]] = ['value' in step ? parameterOf(step.value) : undefined, targetsOf(step)];
    return name && target ? [[name, [target.description, target.fingerprint?.attributes?.name ?? []].flat()]] : [];
  });
  return [
    ...recordVariablesOf(recipe).map((name, index): [string, string[]] => [name, [`variable ${index}`]]),
    ...recordRowsOf(recipe).map(({ name }, index): [string, string[]] => [name, [`row ${index}`]]),
    ...fields,
  ];
}

/** A new recipe under an old tool's id. What goes to the same place keeps its name, so that callers need not change. */
export function inPlaceOf(old: Recipe, made: Recipe): Recipe {
  const edits: ParameterEdits = {};
  const isFree = (name: string): boolean =>
    !Object.hasOwn(made.parameters.properties, name) && !Object.values(edits).some(({ rename }) => rename === name);
  for (const [name, marks] of marksOf(made).filter(([each]) => !Object.hasOwn(old.parameters.properties, each))) {
    const [rename] =
      marksOf(old).find(([other, own]) => isFree(other) && own.some((mark) => marks.includes(mark))) ?? [];
    if (rename) edits[name] = { rename };
  }
  return { ...editParameters(made, edits), id: old.id };
}
