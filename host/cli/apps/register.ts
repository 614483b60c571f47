import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import { appPaths } from '../../files/layout.ts';
import { type Registration, registerServer } from '../../lifecycle/mcp-json.ts';
import { requirePassing, requireTools, validateApp } from '../../lifecycle/validate.ts';
import { type CommandContext, withContext } from '../command.ts';
import { personCall, report, say } from './terminal.ts';
import { registrationLine, validationLines } from './views.ts';

export function registerCommand(program: Command): void {
  program
    .command('register')
    .description("Add an app's generated server to ./.mcp.json, once it passes validation")
    .argument('<app>', 'the app')
    .option('--json', 'print the result as JSON')
    .action((typed: string, { json }: { json?: boolean }) =>
      withContext(async (context) => {
        const app = parseAppName(typed);
        const stored = requireTools(await context.store.getApp(app));
        if (!stored.validation?.passing) {
          const validated = await validateApp(context, app, {}, personCall(context.signal));
          say(...validationLines(validated.validation));
          requirePassing(validated);
        }
        const registration = await registerHere(context, stored);
        report(json, { app, ...registration }, [registrationLine(registration)]);
      }),
    );
}

export async function registerHere({ store, environment }: CommandContext, { app }: StoredApp): Promise<Registration> {
  const { entry } = appPaths(store.home, app.name);
  if (!existsSync(entry)) await store.regenerate(app.name, false);
  // The server finds the browser, and the logins, through the same folders as this command.
  const given = { ROTE_HOME: store.home, CHROME_USER_DATA_DIR: environment.profileDirectory };
  const env = Object.entries(given).filter(([name]) => process.env[name]);
  return registerServer(resolve('.mcp.json'), app.name, entry, env.length > 0 ? Object.fromEntries(env) : undefined);
}
