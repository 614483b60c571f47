import { stat } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { z } from 'zod';
import { scoreOf } from '../../shared/draft/confidence.ts';
import { parseAppName } from '../../shared/lifecycle/app-name.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { type App, appSchema, originOf, parseWebUrl } from '../../shared/recipe/app.ts';
import { type Draft, recipeSchema } from '../../shared/recipe/recipe.ts';
import { applyRepairs } from '../../shared/recipe/repairs.ts';
import { RoteError } from '../../shared/result/result.ts';
import { judgeSteps } from '../../shared/risk/steps.ts';
import { checkFormatVersion, conform, FORMAT_VERSION, parseJson, readText, unlessMissing } from '../files/json-file.ts';
import type { Store } from '../store/store.ts';
import { requireTools } from './validate.ts';

const FORMAT = 'rote-app';
const LARGEST_MB = 10;
const EXPORT_HINT = 'Give a file that `rote export` wrote.';

const exportSchema = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  app: appSchema,
  recipes: z
    .array(recipeSchema)
    .min(1)
    .refine((recipes) => new Set(recipes.map(({ id }) => id)).size === recipes.length, 'two recipes share an id'),
});

/**
 * Writes the approved tools, repaired. Samples, evidence, calls and the exploration log may be private, and are left
 * out.
 */
export async function exportApp(store: Store, name: string, path: string): Promise<StoredApp> {
  const stored = requireTools(await store.getApp(name));
  const recipes = stored.tools.map(({ recipe, repairs }) => {
    const { sample: _sample, confidence, ...rest } = applyRepairs(recipe, repairs);
    return { ...rest, confidence: { ...confidence, evidence: [] } };
  });
  const data = { format: FORMAT, formatVersion: FORMAT_VERSION, app: stored.app, version: stored.version, recipes };
  await writeFile(path, `${JSON.stringify(data, null, 2)}\n`);
  return stored;
}

/** Stores an exported app as drafts. With a name that is free, it becomes a second set beside one at its address. */
export async function importApp(
  store: Store,
  path: string,
  options: { origin?: string; name?: string },
): Promise<StoredApp> {
  const file = await unlessMissing(stat(path));
  if (!file?.isFile()) throw new RoteError('invalid_input', `There is no file at ${path}.`, EXPORT_HINT);
  if (file.size > LARGEST_MB * 2 ** 20) {
    throw new RoteError('invalid_input', `${path} is over the limit of ${LARGEST_MB} MB.`, EXPORT_HINT);
  }
  const data = parseJson((await readText(path)) ?? '', path, EXPORT_HINT);
  checkFormatVersion(data, path);
  const exported = conform(exportSchema, data, path, EXPORT_HINT);
  const moved = options.origin ? onOrigin(exported.app, options.origin) : exported.app;
  const app = { ...moved, name: options.name ? parseAppName(options.name) : moved.name };
  // The proof that the file claims is not trusted, since the tools have not run here.
  const drafts = exported.recipes.map((recipe): Draft => {
    const { danger, caution = danger } = recipe.risk === 'cautious' ? judgeSteps(recipe) : {};
    return {
      recipe: { ...recipe, confidence: { score: scoreOf(recipe, 'unproven'), proof: 'unproven', evidence: [] } },
      ticked: recipe.risk !== 'dangerous' && !caution,
      caution,
      source: 'imported',
    };
  });
  const { apps } = await store.listApps();
  const separate = options.name !== undefined && !apps.some((other) => other.app.name === app.name);
  return store.saveImported(app, drafts, { separate });
}

function onOrigin(app: App, typed: string): App {
  const { origin, pathname } = parseWebUrl(typed);
  const { pathname: path, search, hash } = new URL(app.url);
  if (pathname !== '/' && !`${pathname.replace(/\/$/, '')}/`.startsWith(app.basePath)) {
    throw new RoteError(
      'invalid_input',
      `The app is at ${app.basePath} on ${originOf(app)}, and cannot move to ${pathname}.`,
      `Give only an origin, such as ${origin}.`,
    );
  }
  return { ...app, url: origin + path + search + hash };
}
