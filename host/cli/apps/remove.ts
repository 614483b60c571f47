import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { originOf } from '../../../shared/recipe/app.ts';
import { toolNameOf } from '../../lifecycle/approve.ts';
import { type CommandContext, withContext } from '../command.ts';
import { confirm, hasTerminal, report } from './terminal.ts';

export function removeCommand(program: Command): void {
  program
    .command('remove')
    .description('Delete an app with its tools, drafts and generated server, or one of its tools')
    .argument('<app>', 'the app')
    .argument('[tool]', 'remove only this tool')
    .option('--json', 'print the result as JSON')
    .action((typedApp: string, typedTool: string | undefined, { json }: { json?: boolean }) =>
      withContext(async (context) => {
        const { store } = context;
        const app = parseAppName(typedApp);
        if (typedTool === undefined) return removeApp(context, app, json);
        const tool = toolNameOf(app, typedTool);
        const { version, notices } = await store.removeTool(app, tool);
        report(json, { app, tool, version, notices }, [`Removed ${tool}. ${app} is now ${version}.`, ...notices]);
      }),
    );
}

async function removeApp({ store, signal }: CommandContext, app: string, json?: boolean): Promise<void> {
  // An app that cannot be read can still be removed.
  const stored = await store.getApp(app).catch(() => undefined);
  const origin = stored && originOf(stored.app);
  await store.removeApp(app);
  const lines = [`Removed ${app}. If an MCP client lists its server, remove that entry too.`];
  if (!origin || !(await store.allowedOrigins()).includes(origin)) return report(json, { app }, lines);
  const standing = `Agents may still use ${origin} in your browser.`;
  const revokes = hasTerminal() && !json && (await confirm(`${standing} Revoke that too?`, signal));
  if (revokes) await store.revokeOrigin(origin);
  lines.push(revokes ? `Revoked ${origin}.` : `${standing} \`rote revoke ${origin}\` ends that.`);
  report(json, { app, allowedOrigin: origin }, lines);
}
