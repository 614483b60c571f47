import type { Call } from '../protocol/call.ts';
import type { Library, StoredApp } from '../protocol/library.ts';
import type { RouteService } from '../proving/service.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { obstacleToRoute, routeKeyOf } from '../recipe/routable.ts';

/** On the evaluation's apps, the last quarter of exploring adds no tool that a task needs. */
const SHARE = { first: 0.25, continued: 0.5 };
/** One route takes a few page loads. */
const LEAST_SECONDS = 4;
/** Left for closing tabs and storing what was found. */
const WRAP_UP_SECONDS = 4;

/**
 * The recipes in the order that routes are sought: the tools that stay, the ticked drafts, then the other drafts. Any
 * that was tried before comes last.
 */
function recipesOf({ drafts, tools, pending, withoutRoute }: StoredApp): Recipe[] {
  const staying =
    pending?.mode === 'fresh'
      ? []
      : tools.filter(({ recipe }) => !drafts.some((draft) => draft.recipe.id === recipe.id));
  const wasTried = ({ id }: Recipe): number => Number(Object.hasOwn(withoutRoute, id));
  return [...staying, ...drafts.toSorted((one, other) => Number(other.ticked) - Number(one.ticked))]
    .map(({ recipe }) => recipe)
    .sort((one, other) => wasTried(one) - wasTried(other));
}

function lackingRoutes(stored: StoredApp): Recipe[] {
  return recipesOf(stored).filter((recipe) => !recipe.direct && !obstacleToRoute(recipe));
}

/** The recipes for which no direct route has been sought yet. */
export function untriedRecipes(stored: StoredApp): Recipe[] {
  return lackingRoutes(stored).filter(({ id }) => !Object.hasOwn(stored.withoutRoute, id));
}

/** How much of a learning's time exploring must leave. `continued` is the app that it adds to. */
export function secondsForRoutes(seconds: number, continued?: StoredApp): number {
  const kept = seconds * (continued && untriedRecipes(continued).length > 0 ? SHARE.continued : SHARE.first);
  return kept < LEAST_SECONDS + WRAP_UP_SECONDS ? 0 : kept;
}

/** Spends the seconds that are left on direct routes. A tool works without one, so no failure here fails learning. */
export async function addRoutes(
  library: Library,
  { service, sourceTab }: { service: RouteService; sourceTab?: string },
  stored: StoredApp,
  seconds: number,
  call: Call,
): Promise<StoredApp> {
  if (seconds < LEAST_SECONDS + WRAP_UP_SECONDS || lackingRoutes(stored).length === 0) return stored;
  const { app } = stored;
  const recipes = recipesOf(stored);
  const request = { app, recipes, budgetSeconds: seconds - WRAP_UP_SECONDS, sourceTab };
  const { routes = [], missed = {} } = (await service.findRoutes(request, call).catch(() => undefined)) ?? {};
  const misses = recipes
    .filter(({ name }) => Object.hasOwn(missed, name))
    .map((recipe) => ({ id: recipe.id, key: routeKeyOf(recipe), reason: String(missed[recipe.name]) }));
  if (routes.length > 0) await library.offerRoutes(app.name, routes);
  if (misses.length > 0) await library.noteRouteMisses(app.name, misses);
  return library.getApp(app.name);
}
