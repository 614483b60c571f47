import type { Tool } from '../protocol/library.ts';
import type { Effect, Recipe } from '../recipe/recipe.ts';

/** One call for each stage of a record's life. */
const LONGEST_SCENARIO = 8;
/** The order in which a record's tools are tried. Each works on what the ones before it made or found. */
const LIFE: Effect[] = ['create', 'list', 'search', 'get', 'update', 'toggle', 'act', 'delete'];

type Planned = Pick<Tool, 'recipe' | 'policy'>;

/**
 * The tools that are not off, grouped by record type and sorted as in `LIFE`. The type with the most stages is first.
 */
export function chainsOf(tools: Planned[]): Recipe[][] {
  const recipes = tools.filter(({ policy }) => policy !== 'off').map(({ recipe }) => recipe);
  const stage = ({ intent }: Recipe): number => LIFE.indexOf(intent.effect);
  const stages = (chain: Recipe[]): number => new Set(chain.map(stage)).size;
  return [...new Set(recipes.map(({ intent }) => intent.entity))]
    .map((entity) => recipes.filter(({ intent }) => intent.entity === entity).sort((a, b) => stage(a) - stage(b)))
    .sort((first, second) => stages(second) - stages(first));
}

/** The tools of `test-task.md`, in the order in which validation runs them. */
export function planScenario(tools: Planned[]): Recipe[] {
  const ordered = chainsOf(tools).flat();
  const isRepeat = (recipe: Recipe): boolean =>
    ordered.find(({ intent }) => intent.entity === recipe.intent.entity && intent.effect === recipe.intent.effect) !==
    recipe;
  const cost = (recipe: Recipe): number => (recipe.risk === 'dangerous' ? 2 : Number(isRepeat(recipe)));
  const chosen = ordered.toSorted((first, second) => cost(first) - cost(second)).slice(0, LONGEST_SCENARIO);
  return ordered.filter((recipe) => chosen.includes(recipe));
}
