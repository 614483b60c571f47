import { z } from 'zod';
import { valueAt } from '../../../shared/direct/data.ts';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { obstacleToRoute } from '../../../shared/recipe/routable.ts';
import { describeRecipe } from '../../../shared/recipe/wording.ts';
import { clip } from '../../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../../shared/result/result.ts';
import { toolNameOf } from '../../lifecycle/approve.ts';
import { defineTool } from '../definition.ts';
import { checkOffered } from '../learned-tools.ts';

/** A draft is newer than the tool that it revises. */
export function recipeNamed({ app, drafts, tools }: StoredApp, typed: string): Recipe | undefined {
  return [...drafts, ...tools].find(({ recipe }) => recipe.name === toolNameOf(app.name, typed))?.recipe;
}

export function noSuchRecipe({ app, drafts, tools }: StoredApp, typed: string): RoteError {
  const names = new Set([...tools, ...drafts].map(({ recipe }) => recipe.name));
  return new RoteError(
    'invalid_input',
    `${app.name} has no tool or draft "${clip(typed, 80)}".`,
    `It has: ${[...names].join(', ') || 'none'}.`,
  );
}

export const getTool = defineTool({
  name: 'get_tool',
  description:
    'Reads the recipe of a tool or draft: its parameters, view, steps and outcome check, also in plain words.',
  input: z.strictObject({
    app: z.string().describe('From list_apps'),
    name: z.string(),
    fingerprints: z.boolean().optional().describe('Include what each target looked like, which is long'),
  }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ app, name, fingerprints }, context): Promise<ToolResult> {
    checkOffered(parseAppName(app), context);
    const stored = await context.store.getApp(parseAppName(app));
    const found = recipeNamed(stored, name);
    if (!found) throw noSuchRecipe(stored, name);
    // The sample may quote the person's data.
    const { sample: _sample, ...recipe } = found;
    const tool = stored.tools.find((each) => each.recipe === found);
    return {
      success: true,
      app: stored.app.name,
      status: tool ? 'approved' : 'draft',
      policy: tool?.policy,
      no_direct_route: found.direct ? undefined : (obstacleToRoute(found) ?? valueAt(stored.withoutRoute, [found.id])),
      in_words: describeRecipe(found),
      recipe: JSON.parse(JSON.stringify(recipe), (key, value) =>
        key === 'fingerprint' && value?.tag && !fingerprints ? undefined : value,
      ),
    };
  },
});
