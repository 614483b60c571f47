import type { Run } from '../engine/context.ts';
import type { NamedRow } from '../page/spots.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { recordRowsOf } from '../recipe/records.ts';
import type { LightTab, Line } from './light-tab.ts';
import type { Supply } from './parts.ts';

/** One call on its way along a direct route. */
export interface Passage extends Supply {
  run: Run;
  recipe: Recipe;
  light: LightTab;
}

export function startPassage(run: Run, recipe: Recipe, light: LightTab, line: Line = light): Passage {
  return { run, recipe, light, line, args: run.args, found: new Map() };
}

export function namedRow({ recipe, args }: Pick<Passage, 'recipe' | 'args'>): NamedRow | undefined {
  const [row] = recordRowsOf(recipe);
  return row && { list: row.list, key: String(args[row.name]) };
}
