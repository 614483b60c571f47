import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { POLICIES } from '../../shared/protocol/authority.ts';
import type { HeldRequest } from '../../shared/protocol/held.ts';
import { appSchema, urlPatternOf } from '../../shared/recipe/app.ts';
import { recipeSchema, repairSchema } from '../../shared/recipe/recipe.ts';
import { RoteError } from '../../shared/result/result.ts';
import { FORMAT_VERSION, readStored, readText } from '../files/json-file.ts';
import { heldRequestSchema, type State } from '../files/schemas.ts';

/** Where the next manifest waits until `commands.mjs` has been replaced. */
export const STAGED_MANIFEST = 'manifest.next.json';

const operationSchema = z
  .looseObject({ policy: z.enum(POLICIES), repairs: z.array(repairSchema) })
  .transform(({ policy, repairs, ...recipe }) => ({ policy, repairs, recipe: recipe as z.input<typeof recipeSchema> }))
  .pipe(z.object({ policy: z.enum(POLICIES), repairs: z.array(repairSchema), recipe: recipeSchema }));

const manifestSchema = z.object({
  name: z.string(),
  version: z.string(),
  targetApp: z.object(appSchema.shape),
  profile: z.string().optional(),
  commandsHash: z.string(),
  operations: z.array(operationSchema),
  requests: z.array(heldRequestSchema.pick({ request: true, verdict: true })).default([]),
});
export type Manifest = z.infer<typeof manifestSchema>;

export function hashText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function renderManifest(
  { app, version, profile, tools, approvedAt }: State,
  commands: string,
  held: HeldRequest[],
): object {
  const requests = held.flatMap(({ request, verdict }) => (verdict ? { request, verdict } : []));
  return {
    name: `${app.name}-mcp`,
    version,
    formatVersion: FORMAT_VERSION,
    description: `MCP tools for ${app.displayName}`,
    targetApp: { ...app, urlPattern: urlPatternOf(app) },
    profile,
    commandsHash: hashText(commands),
    operations: tools.map(({ recipe: { sample: _sample, ...recipe }, policy, repairs }) => ({
      ...recipe,
      policy,
      repairs,
    })),
    ...(requests.length > 0 && { requests }),
    generatedAt: approvedAt,
  };
}

/** The manifest that belongs to `commands.mjs`, also where an update was killed between the two files. */
export async function readManifest(folder: string): Promise<Manifest> {
  const staged = await readStored(join(folder, STAGED_MANIFEST), manifestSchema);
  if (staged && staged.commandsHash === hashText((await readText(join(folder, 'commands.mjs'))) ?? '')) return staged;
  const manifest = await readStored(join(folder, 'manifest.json'), manifestSchema);
  if (manifest) return manifest;
  throw new RoteError('state_error', `${folder} has no manifest.json.`, 'Copy the whole server folder.');
}
