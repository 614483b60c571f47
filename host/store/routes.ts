import type { FoundRoute } from '../../shared/protocol/authority.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import type { Draft, Recipe } from '../../shared/recipe/recipe.ts';
import { routeKeyOf } from '../../shared/recipe/routable.ts';
import type { ApprovedTool, StoredDraft } from '../files/schemas.ts';
import { admit } from './drafts.ts';

/** The drafts with their routes, and a new draft for each tool whose route has changed. A recipe that was edited meanwhile gets none. */
export function withRoutes(drafts: StoredDraft[], tools: ApprovedTool[], routes: FoundRoute[]): StoredDraft[] {
  const routed = (recipe: Recipe): Recipe => {
    const { direct } = routes.find(({ id, key }) => id === recipe.id && key === routeKeyOf(recipe)) ?? {};
    return direct ? { ...recipe, direct } : recipe;
  };
  const changed = tools
    .filter(
      ({ recipe, hash }) =>
        !drafts.some((draft) => draft.recipe.id === recipe.id) && hashRecipe(routed(recipe)) !== hash,
    )
    .map(({ recipe }): Draft => ({ recipe, ticked: recipe.risk !== 'dangerous', source: 'explored' }));
  return [...drafts, ...changed].map((draft) => admit({ ...draft, recipe: routed(draft.recipe) }, []));
}

/** A draft that was found again keeps the route that was proven for the same steps. */
export function withKnownRoute(draft: Draft, known: { recipe: Recipe }[]): Draft {
  const { recipe } = draft;
  const isSame = ({ recipe: other }: { recipe: Recipe }): boolean =>
    other.id === recipe.id && routeKeyOf(other) === routeKeyOf(recipe);
  const direct = recipe.direct ?? known.find(isSame)?.recipe.direct;
  return direct ? { ...draft, recipe: { ...recipe, direct } } : draft;
}
