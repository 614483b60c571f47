import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { resolveTypedPath } from '../../environment.ts';
import { exportApp } from '../../lifecycle/transfer.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';
import { counted } from './views.ts';

export function exportCommand(program: Command): void {
  program
    .command('export')
    .description("Write an app's approved tools to one data file")
    .argument('<app>', 'the app')
    .argument('<file>', 'the JSON file to write')
    .option('--json', 'print the result as JSON')
    .action((typed: string, file: string, { json }: { json?: boolean }) =>
      withContext(async ({ store }) => {
        const path = resolveTypedPath(file);
        const { app, tools } = await exportApp(store, parseAppName(typed), path);
        report(json, { app: app.name, path, tools: tools.length }, [
          `Wrote ${counted(tools.length, 'tool')} of ${app.name} to ${path}.`,
        ]);
      }),
    );
}
