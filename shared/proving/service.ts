import { HeardTokens } from '../direct/heard-tokens.ts';
import { type Errand, LightTab } from '../direct/light-tab.ts';
import type { FoundRoute } from '../protocol/authority.ts';
import type { Call } from '../protocol/call.ts';
import type { LearnProgress } from '../protocol/learning.ts';
import { type App, originOf } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { obstacleToRoute, routeKeyOf } from '../recipe/routable.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { clip, LIMITS } from '../result/limits.ts';
import { messageOf } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { keepTab } from '../tab/claim.ts';
import { Queues } from '../tab/queues.ts';
import { Tab } from '../tab/tab.ts';
import { abortable } from '../tab/waiting.ts';
import { DESKTOP, setWidth } from '../tab/width.ts';
import { authorize } from '../trust/authorize.ts';
import { Prover, type Workshop } from './prover.ts';
import { RecordFinder } from './records.ts';

export interface RoutesRequest {
  app: App;
  /** All of the app's, the most wanted first. Those without a direct route are tried. */
  recipes: Recipe[];
  /** The id of the one recipe to try. The others only name records. */
  only?: string;
  budgetSeconds: number;
  sourceTab?: string;
}

export interface RoutesFound {
  routes: FoundRoute[];
  /** Why each of the other tools that were tried has none, by name. */
  missed: Record<string, string>;
}

export interface RouteService {
  /** Proves direct routes in rehearsal. When the time is up or the call is cancelled, it resolves with those so far. */
  findRoutes(request: RoutesRequest, call: Call): Promise<RoutesFound>;
}

/** As in exploring, much of a run is waiting. */
const TABS = 3;
const REASON_CHARACTERS = 200;

export function createRouteService(runtime: Runtime): RouteService {
  return {
    async findRoutes(request: RoutesRequest, call: Call): Promise<RoutesFound> {
      await authorize(runtime, { kind: 'teach', url: request.app.url }, call);
      return findRoutes(runtime, request, call);
    },
  };
}

/** `known` are the arguments of a call that has just worked. */
export async function findRoutes(
  runtime: Runtime,
  { app, recipes, only, budgetSeconds, sourceTab }: RoutesRequest,
  call: Pick<Call, 'signal' | 'progress'>,
  known?: Arguments,
): Promise<RoutesFound> {
  const waiting = recipes.filter(
    (recipe) => (only ?? recipe.id) === recipe.id && !recipe.direct && !obstacleToRoute(recipe),
  );
  const found: RoutesFound = { routes: [], missed: {} };
  if (waiting.length === 0) return found;
  // Node collects a timeout's signal that only `AbortSignal.any` holds, and it then never fires.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), budgetSeconds * 1000);
  const signal = AbortSignal.any([call.signal, late.signal]);
  const finder = new RecordFinder(recipes);
  const tokens = new HeardTokens(app);
  const turns = new Queues<string>();
  const [account] = await runtime.authority.accounts(originOf(app));

  const report = (message: string): void =>
    call.progress({ message, data: { phase: 'validating' } satisfies LearnProgress });

  async function work(rehearser: Rehearser, light: LightTab): Promise<void> {
    tokens.listen(rehearser.tab, signal);
    const workshop: Workshop = { rehearser, light, account, signal, alone: (task) => turns.run('light', task) };
    for (let recipe = waiting.shift(); recipe && !signal.aborted; recipe = waiting.shift()) {
      const { id, name } = recipe;
      report(`Seeking a direct route for ${name}`);
      try {
        const prover = new Prover(workshop, recipe, await abortable(finder.find(workshop, recipe, known), signal));
        found.routes.push({ id, key: routeKeyOf(recipe), direct: await abortable(prover.prove(), signal) });
      } catch (error) {
        if (signal.aborted) return;
        found.missed[name] = clip(messageOf(error).replace(/\n.*/s, ''), REASON_CHARACTERS);
        report(`No direct route for ${name}: ${found.missed[name]}`);
      }
    }
  }

  await Rehearser.use(runtime, { url: app.url, app, sourceTab, width: DESKTOP.width }, (first) =>
    withLightTab(runtime, first, { tokens, signal }, async (light) => {
      const help = async (): Promise<void> => {
        const other = await first.crew.open(false);
        await work(other, light).finally(() => other.close());
      };
      const helpers = Array.from({ length: Math.min(TABS, waiting.length) - 1 }, help);
      await Promise.allSettled([work(first, light), ...helpers]);
    }),
  ).finally(() => clearTimeout(timer));
  return found;
}

async function withLightTab(
  { driver, stepMs = LIMITS.stepMs }: Runtime,
  { crew: { app, book } }: Rehearser,
  errand: Pick<Errand, 'tokens' | 'signal'>,
  work: (light: LightTab) => Promise<void>,
): Promise<void> {
  const id = await driver.openTab();
  try {
    const tab = await Tab.attach(driver, id);
    await Promise.all([keepTab(tab), setWidth(tab, DESKTOP.width)]);
    await work(await LightTab.enter(driver, tab, { app, view: app.url, rules: book.rules, stepMs, ...errand }));
  } finally {
    await driver.closeTab(id);
  }
}
