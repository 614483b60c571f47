import type { Category, Effect, Recipe } from './recipe.ts';
import type { Step } from './step.ts';

const CATEGORIES: Record<Effect, Category> = {
  list: 'data_retrieval',
  search: 'data_retrieval',
  get: 'data_retrieval',
  create: 'data_entry',
  update: 'content_editing',
  toggle: 'content_editing',
  delete: 'content_editing',
  act: 'workflow',
};

/** The fields of a recipe that follow from what it does. */
export function classify(
  effect: Effect,
  steps: Step[],
  writes: boolean,
): Pick<Recipe, 'kind' | 'category' | 'returns'> {
  const takesValues = steps.some((step) => 'value' in step);
  return {
    kind: !writes ? 'query' : takesValues ? 'parameterised' : steps.length > 1 ? 'multi_step' : 'single_action',
    category: CATEGORIES[effect],
    returns: writes ? 'change' : 'read',
  };
}
