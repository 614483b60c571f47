import { snakeCase } from '../language/words.ts';
import { RoteError } from '../result/result.ts';
import { editParameters } from './parameters.ts';
import type { Recipe } from './recipe.ts';
import { identifierSchema } from './target.ts';
import { variablesOf } from './url-template.ts';

/** What a person may change in a recipe by typing. */
export interface RecipeEdit {
  name?: string;
  description?: string;
  /** Each parameter's new name by its present one. */
  parameters?: Record<string, string>;
  /** The path where its steps begin, with the parameters' present names. */
  view?: string;
}

const NAME_WORDS = 8;

/** The recipe with all of the edit, as it was typed. The caller checks the whole. */
export function edited(recipe: Recipe, { name, description, parameters = {}, view }: RecipeEdit): Recipe {
  const renames = Object.entries(parameters).map(([old, typed]) => {
    const rename = identifierSchema.safeParse(typed).data ?? snakeCase(typed, NAME_WORDS);
    if (rename) return [old, { rename }];
    throw new RoteError('invalid_input', `${old} needs a name in Latin letters.`, 'Use one like `due_date`.');
  });
  const moved = view === undefined ? recipe : movedTo(recipe, view);
  return {
    ...(renames.length > 0 ? editParameters(moved, Object.fromEntries(renames)) : moved),
    name:
      name
        ?.trim()
        .replace(/[\s-]+/g, '_')
        .toLowerCase() ?? recipe.name,
    description: description?.trim() ?? recipe.description,
  };
}

/** People paste a whole address, or leave out the first slash. */
function movedTo(recipe: Recipe, typed: string): Recipe {
  const url = `/${typed
    .trim()
    .replace(/^https?:\/\/[^/]*/i, '')
    .replace(/^\//, '')}`;
  if (url === recipe.view.url) return recipe;
  const lost = variablesOf(recipe.view.url).filter((each) => !variablesOf(url).includes(each));
  if (lost.length > 0)
    throw new RoteError(
      'invalid_input',
      `The page has no place for {${lost.join('} and {')}}, so the tool would ignore what it is given.`,
      'Put each where its value goes.',
    );
  const { direct: _direct, ...rest } = recipe;
  const confidence = { score: 0, proof: 'unproven' as const, evidence: ['Its page was changed by hand'] };
  return { ...rest, view: { ...recipe.view, url }, confidence };
}
