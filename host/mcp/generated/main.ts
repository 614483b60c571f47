import { fileURLToPath } from 'node:url';
import type { Activity } from '../../../shared/protocol/activity.ts';
import type { EndedCall } from '../../../shared/protocol/activity-entry.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { readEnvironment } from '../../environment.ts';
import { readManifest } from '../../generate/manifest.ts';
import { interruption } from '../../interruption.ts';
import { createLog } from '../../log.ts';
import type { ToolDefinition } from '../definition.ts';
import { recipeFacts } from '../recipe-facts.ts';
import { createMcpServer } from '../server.ts';
import { serveStdio } from '../stdio.ts';
import { generatedToolName } from '../tool-name.ts';
import { builtInTools, type GeneratedContext } from './built-in-tools.ts';
import type { Commands } from './commands.ts';
import { GeneratedServer } from './generated-server.ts';
import { smokeTest } from './smoke-test.ts';

const SMOKE_TEST = '--smoke-test';
const WRONG_USAGE = 2;

/** What a generated `index.mjs` runs. */
export async function main({
  commands,
  folder,
  args,
}: {
  commands: Commands;
  folder: URL;
  args: string[];
}): Promise<void> {
  if (args.some((arg) => arg !== SMOKE_TEST)) {
    process.stderr.write(`Usage: node index.mjs [${SMOKE_TEST}]\n`);
    process.exitCode = args.includes('--help') ? 0 : WRONG_USAGE;
    return;
  }
  let server: GeneratedServer | undefined;
  try {
    const path = fileURLToPath(folder);
    server = new GeneratedServer(path, await readManifest(path), commands, readEnvironment());
    await (args.includes(SMOKE_TEST) ? smokeTest(server) : serve(server));
  } catch (error) {
    const { error: message, hint } = toFailure(error);
    process.stderr.write(`${message}\n${hint}\n`);
    process.exitCode = 1;
  } finally {
    await server?.close();
  }
}

async function serve(server: GeneratedServer): Promise<void> {
  const log = createLog('info');
  // A client does not restart a server that has died, so one stray rejection must not end it.
  process.on('unhandledRejection', (error) => log('error', String(error)));
  const { name, version } = server.manifest;
  const tools = [...(await server.recipes()).map((recipe) => toDefinition(server.app.name, recipe)), ...builtInTools];
  const logActivity = (entry: Activity): Promise<void> => server.logActivity(entry);
  await serveStdio(
    createMcpServer({ name, version, context: { server }, toolsets: [{ tools }], log, logActivity }),
    interruption(),
  );
}

function toDefinition(app: string, recipe: Recipe): ToolDefinition<GeneratedContext> {
  return {
    ...recipeFacts(recipe),
    name: generatedToolName(app, recipe.name),
    fullName: recipe.name,
    isLoggedByBrowser: true,
    logAs: (): Partial<EndedCall> => ({ tool: recipe.name, kind: 'learned tool', parameters: recipe.parameters }),
    run: (args, { server, call }): Promise<ToolResult> => server.callTool(recipe.name, args, call),
  };
}
