import { type Recipe, type Repair, recipeSchema } from './recipe.ts';

/** A repair may replace how an element or list is found, and nothing else that the person approved. */
const REPAIRABLE = /^(steps\.\d+\.(target|to|whenOn|list)|outcome\.\d+\.(target|list)|view\.guard)$/;

/** The recipe with its saved repairs. One that no longer fits is left out. */
export function applyRepairs(recipe: Recipe, repairs: Repair[]): Recipe {
  return repairs.reduce((current, { path, replacement }) => {
    if (!REPAIRABLE.test(path)) return current;
    const copy = structuredClone(current);
    const keys = path.split('.');
    const last = keys.pop() as string;
    const holder = keys.reduce<Record<string, unknown> | undefined>(
      (part, key) => part?.[key] as Record<string, unknown> | undefined,
      copy,
    );
    if (typeof holder?.[last] !== 'object') return current;
    holder[last] = replacement;
    return recipeSchema.safeParse(copy).data ?? current;
  }, recipe);
}
