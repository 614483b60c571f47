import type { Command } from 'commander';
import { parseAppName } from '../../lifecycle/app-name.ts';
import { toolNameOf } from '../../lifecycle/approve.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';

export function removeCommand(program: Command): void {
  program
    .command('remove')
    .description('Delete an app with its tools, drafts and generated server, or one of its tools')
    .argument('<app>', 'the app')
    .argument('[tool]', 'remove only this tool')
    .option('--json', 'print the result as JSON')
    .action((typedApp: string, typedTool: string | undefined, { json }: { json?: boolean }) =>
      withContext(async ({ store }) => {
        const app = parseAppName(typedApp);
        if (typedTool === undefined) {
          await store.removeApp(app);
          return report(json, { app }, [`Removed ${app}. If an MCP client lists its server, remove that entry too.`]);
        }
        const tool = toolNameOf(app, typedTool);
        const { version, notices } = await store.removeTool(app, tool);
        report(json, { app, tool, version, notices }, [`Removed ${tool}. ${app} is now ${version}.`, ...notices]);
      }),
    );
}
