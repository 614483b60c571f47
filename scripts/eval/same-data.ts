import { approvalOf } from '../../host/lifecycle/approve.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { Draft, Recipe } from '../../shared/recipe/recipe.ts';
import { sampleArguments } from '../../shared/recipe/sample.ts';
import { changesBetween, type RealApp, type Snapshot } from './apps/real-app.ts';
import { inEffectOrder } from './evaluate.ts';
import { lastLearned } from './offline.ts';
import { type Session, withSession } from './session.ts';

/** Makes each write that has a direct route on two freshly seeded copies of an app, once by each way. */

interface Stored {
  /** How the call went, if it succeeded. */
  via?: unknown;
  changes: string[];
}

/** Times, made-up ids and hashes, and the copy's own port. */
const VOLATILE =
  /\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d{10}(\d{3})?\b|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{16,}\b|127\.0\.0\.1:\d+/gi;
const SEED = 9000;

export function steady(snapshot: Snapshot): Snapshot {
  return JSON.parse(
    JSON.stringify(snapshot, (_key, value) => (typeof value === 'number' ? `${value}` : value)).replace(VOLATILE, '…'),
  );
}

/** Stores another run's drafts as the approved tools of this session's app. */
export async function adopt({ app, store, rote }: Session, learned: { app: App; drafts: Draft[] }): Promise<string> {
  const moved = { ...learned.app, url: learned.app.url.replace(/^\w+:\/\/[^/]+/, app.origin) };
  const { app: stored, drafts } = await store.saveImported(moved, learned.drafts, { separate: false });
  await store.approve(
    stored.name,
    drafts.map((draft) => ({ ...approvalOf(draft), policy: 'allow' })),
  );
  await store.setProfile(stored.name, rote.profile);
  await store.allowOrigin(app.origin);
  return stored.name;
}

async function storedBy(session: Session, call: Session['callTool'], recipes: Recipe[]): Promise<Stored[]> {
  const { app, page } = session;
  const stored: Stored[] = [];
  await session.listTools();
  let before = steady(await app.snapshot(page));
  for (const [index, recipe] of recipes.entries()) {
    const { success, via } = await call(recipe.name, sampleArguments(recipe, SEED + index * 10));
    const after = steady(await app.snapshot(page));
    stored.push({ via: success ? via : undefined, changes: changesBetween(before, after).changes });
    before = after;
  }
  return stored;
}

/** Gives the lines of a report, and whether every write that went direct stored what the page did. */
export async function compareWrites(app: RealApp): Promise<{ lines: string[]; isSame: boolean }> {
  const learned = await lastLearned(app.name);
  const recipes = inEffectOrder(learned.drafts.map(({ recipe }) => recipe).filter(({ direct }) => direct?.write));
  if (recipes.length === 0) return { lines: [`${app.name}: no write has a direct route`], isSame: true };
  const by = (way: 'callTool' | 'callByPage'): Promise<Stored[]> =>
    withSession(app, (session) => adopt(session, learned).then(() => storedBy(session, session[way], recipes)));
  const [direct, page] = [await by('callTool'), await by('callByPage')];
  const compared = recipes
    .map(({ name }, index) => ({ name, own: direct[index] as Stored, theirs: page[index] as Stored }))
    .filter(({ own, theirs }) => own.via === 'direct' || !own.via !== !theirs.via);
  const differing = compared.filter(
    ({ own, theirs }) => own.changes.join() !== theirs.changes.join() || !own.via !== !theirs.via,
  );
  const lines = differing.flatMap(({ name, own, theirs }) => [
    `  ${name}: ${own.via ? 'succeeded' : 'failed'} by its route, and ${theirs.via ? 'succeeded' : 'failed'} through the page`,
    ...own.changes.filter((line) => !theirs.changes.includes(line)).map((line) => `    direct: ${line}`),
    ...theirs.changes.filter((line) => !own.changes.includes(line)).map((line) => `    page: ${line}`),
  ]);
  const same = compared.length - differing.length;
  return {
    lines: [
      `${app.name}: ${same} of ${compared.length} direct writes store what the page does; ${recipes.length} have a route`,
      ...lines,
    ],
    isSame: differing.length === 0,
  };
}
