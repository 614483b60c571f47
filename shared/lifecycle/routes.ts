import type { Call } from '../protocol/call.ts';
import type { Library, StoredApp } from '../protocol/library.ts';
import type { RouteService } from '../proving/service.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { obstacleToRoute } from '../recipe/routable.ts';

/** On the evaluation's apps, the last quarter of exploring adds no tool that a task needs. */
const SHARE = { first: 0.25, continued: 0.5 };
/** One route takes a few page loads. */
const LEAST_SECONDS = 4;
/** Left for closing tabs and storing what was found. */
const WRAP_UP_SECONDS = 4;

/** What would be called once the ticked drafts are approved, and then the other drafts. */
function recipesOf({ drafts, tools, pending }: StoredApp): Recipe[] {
  const staying =
    pending?.mode === 'fresh'
      ? []
      : tools.filter(({ recipe }) => !drafts.some((draft) => draft.recipe.id === recipe.id));
  return [...staying, ...drafts.toSorted((one, other) => Number(other.ticked) - Number(one.ticked))].map(
    ({ recipe }) => recipe,
  );
}

function lacksRoutes(stored: StoredApp): boolean {
  return recipesOf(stored).some((recipe) => !recipe.direct && !obstacleToRoute(recipe));
}

/** How much of a learning's time exploring must leave. `continued` is the app that it adds to. */
export function secondsForRoutes(seconds: number, continued?: StoredApp): number {
  const kept = seconds * (continued && lacksRoutes(continued) ? SHARE.continued : SHARE.first);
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
  if (seconds < LEAST_SECONDS + WRAP_UP_SECONDS || !lacksRoutes(stored)) return stored;
  const { app } = stored;
  const request = { app, recipes: recipesOf(stored), budgetSeconds: seconds - WRAP_UP_SECONDS, sourceTab };
  const { routes = [] } = (await service.findRoutes(request, call).catch(() => undefined)) ?? {};
  if (routes.length === 0) return stored;
  await library.offerRoutes(app.name, routes);
  return library.getApp(app.name);
}
