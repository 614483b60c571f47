import { join } from 'node:path';
import { urlPatternOf } from '../../shared/recipe/app.ts';
import { FORMAT_VERSION, writeStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';
import type { State } from '../files/schemas.ts';
import { readOutlines } from './app-files.ts';

/** The catalogue is an index for other programs. Rote writes it afresh from the apps and never reads it. */
export async function writeCatalogue(home: string): Promise<void> {
  const approved = (await readOutlines(home)).filter(({ version }) => version);
  const applications = Object.fromEntries(approved.map((state) => [state.app.name, entryOf(home, state)]));
  await writeStored(join(home, 'catalogue.json'), { version: FORMAT_VERSION, applications });
}

function entryOf(home: string, { app, version, tools, approvedAt }: State): object {
  const total = tools.reduce((sum, { recipe }) => sum + (recipe.confidence?.score ?? 0), 0);
  const server = {
    name: `${app.name}-mcp`,
    version,
    path: appPaths(home, app.name).server,
    operationCount: tools.length,
    confidence: Number((total / Math.max(1, tools.length)).toFixed(2)),
    generatedAt: approvedAt,
  };
  return { displayName: app.displayName, url: app.url, urlPattern: urlPatternOf(app), mcps: [server] };
}
