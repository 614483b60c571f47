import type { Command } from 'commander';
import { resolveTypedPath } from '../../environment.ts';
import { importApp } from '../../lifecycle/transfer.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';
import { draftLines, summaryOf } from './views.ts';

export function importCommand(program: Command): void {
  program
    .command('import')
    .description('Read an exported app as drafts')
    .argument('<file>', 'a file that `rote export` wrote')
    .option('--origin <url>', 'put the app on another origin, such as production instead of staging')
    .option('--name <app>', 'what to call the app')
    .option('--json', 'print the result as JSON')
    .action((file: string, options: { origin?: string; name?: string; json?: boolean }) =>
      withContext(async ({ store }) => {
        const stored = await importApp(store, resolveTypedPath(file), options);
        const next = `Nothing can be called yet. Read the steps and approve with \`rote approve ${stored.app.name}\`.`;
        report(options.json, summaryOf(stored), [...draftLines(stored), next]);
      }),
    );
}
