import { join } from 'node:path';
import { z } from 'zod';
import type { RouteMiss } from '../../shared/protocol/library.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { routeKeyOf } from '../../shared/recipe/routable.ts';
import { readStored, writeStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';

const missesSchema = z.object({ misses: z.array(z.object({ id: z.string(), key: z.string(), reason: z.string() })) });

function pathOf(home: string, app: string): string {
  return join(appPaths(home, app).exploration, 'routes.json');
}

/** Noted misses only save work, so a damaged file counts as empty. */
async function readMisses(home: string, app: string): Promise<RouteMiss[]> {
  return (await readStored(pathOf(home, app), missesSchema).catch(() => undefined))?.misses ?? [];
}

export async function addMisses(home: string, app: string, added: RouteMiss[]): Promise<void> {
  const kept = (await readMisses(home, app)).filter(({ id }) => !added.some((other) => other.id === id));
  await writeStored(pathOf(home, app), { misses: [...kept, ...added] });
}

/** By id, for those of the recipes that are as they were when they were tried. */
export async function reasonsFor(home: string, app: string, recipes: Recipe[]): Promise<Record<string, string>> {
  const isCurrent = ({ id, key }: RouteMiss): boolean => {
    const recipe = recipes.findLast((each) => each.id === id);
    return recipe !== undefined && !recipe.direct && routeKeyOf(recipe) === key;
  };
  return Object.fromEntries((await readMisses(home, app)).filter(isCurrent).map(({ id, reason }) => [id, reason]));
}
