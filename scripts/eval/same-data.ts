import { isAsShown } from '../../shared/proving/same-rows.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { obstacleToRoute } from '../../shared/recipe/routable.ts';
import { sampleArguments } from '../../shared/recipe/sample.ts';
import { adopt } from './adopt.ts';
import { seekAllRoutes } from './all-routes.ts';
import { changesBetween, type RealApp, type Snapshot } from './apps/real-app.ts';
import { lastLearned } from './cache.ts';
import { inEffectOrder } from './evaluate.ts';
import { type Session, withSession } from './session.ts';

// Seeks every route for an app's last drafts. Each write is then made on two freshly seeded copies of the app:
// by its route on one, and through the page on the other.

export interface Compared {
  name: string;
  reads: boolean;
  /** It has worked through the page. */
  works: boolean;
  hasRoute: boolean;
  /** Its call, with a value for every parameter that was learned with one, took that route. */
  isDirect: boolean;
  /** What differs between the two ways. */
  differences: string[];
  /** Why it has no route. */
  reason?: string;
}

interface Done {
  /** `direct` or `page`, if the call succeeded. */
  via?: unknown;
  changes: string[];
  /** For a direct read: what the page gave, where that is not the same. */
  unlike?: string;
}

/** Times, made-up ids, hashes and mail file names, and the copy's own port. */
const VOLATILE =
  /\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d{10}(\d{3})?\b|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{16,}\b|\bM\d+P\d+\b|127\.0\.0\.1:\d+/gi;
const SEED = 9000;

/** Masks what differs between two copies of an app, whatever is done to them. */
function steady(snapshot: Snapshot): Snapshot {
  const text = JSON.stringify(snapshot, (_key, value) => (typeof value === 'number' ? `${value}` : value));
  return JSON.parse(text.replace(VOLATILE, '…'));
}

async function callEach(session: Session, call: Session['callTool'], recipes: Recipe[]): Promise<Map<string, Done>> {
  const { app, page } = session;
  const done = new Map<string, Done>();
  await session.listTools();
  let before = steady(await app.snapshot(page));
  for (const recipe of recipes) {
    const args = sampleArguments(
      recipe,
      SEED + [...recipe.name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) * 10,
    );
    const { success, via, items, item } = await call(recipe.name, args);
    const shown = recipe.risk === 'safe' && via === 'direct' ? await session.callByPage(recipe.name, args) : undefined;
    const isAlike = !shown || (success === shown.success && isAsShown([shown.items, shown.item], [items, item]));
    const after = recipe.risk === 'safe' ? before : steady(await app.snapshot(page));
    done.set(recipe.name, {
      via: success ? via : undefined,
      changes: changesBetween(before, after).changes,
      ...(!isAlike && { unlike: JSON.stringify([shown, { items, item }]) }),
    });
    before = after;
  }
  return done;
}

/** Compares the drafts that were ticked, or that a task used. */
export async function compareRoutes(app: RealApp): Promise<Compared[]> {
  const { tasks, ...learned } = await lastLearned(app.name);
  const used = tasks.map(({ call }) => call?.tool);
  const drafts = learned.drafts.filter(
    ({ ticked, recipe }) => !recipe.view.local && (ticked || used.includes(recipe.name)),
  );
  if (drafts.length === 0) return [];
  const recipes = inEffectOrder(drafts.map(({ recipe }) => recipe));
  const { direct, tools, withoutRoute } = await withSession(app, async (session) => ({
    ...(await seekAllRoutes(session, await adopt(session, { ...learned, drafts }))),
    direct: await callEach(session, session.callTool, recipes),
  }));
  const writing = recipes.filter(({ risk }) => risk !== 'safe');
  const byPage = await withSession(app, async (session) => {
    await adopt(session, { ...learned, drafts });
    return callEach(session, session.callByPage, writing);
  });
  return recipes.map((recipe) => {
    const { id, name, risk } = recipe;
    const own = direct.get(name) as Done;
    const theirs = byPage.get(name) ?? own;
    const differences = [
      ...(own.unlike ? [own.unlike] : []),
      ...(Boolean(own.via) === Boolean(theirs.via)
        ? []
        : [`it succeeded only ${own.via ? 'by its route' : 'through the page'}`]),
      ...own.changes.filter((line) => !theirs.changes.includes(line)).map((line) => `direct: ${line}`),
      ...theirs.changes.filter((line) => !own.changes.includes(line)).map((line) => `page: ${line}`),
    ];
    const isDirect = own.via === 'direct';
    const isCompared = isDirect || !own.via;
    return {
      name,
      reads: risk === 'safe',
      works: Boolean(theirs.via),
      hasRoute: tools.some((tool) => tool.recipe.id === id && tool.recipe.direct),
      isDirect,
      differences: isCompared ? differences : [],
      reason: withoutRoute[id] ?? obstacleToRoute(recipe),
    };
  });
}
