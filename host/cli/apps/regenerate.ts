import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { messageOf } from '../../../shared/result/result.ts';
import { appPaths } from '../../files/layout.ts';
import { requireTools } from '../../lifecycle/validate.ts';
import { withContext } from '../command.ts';
import { report, say } from './terminal.ts';

export function regenerateCommand(program: Command): void {
  program
    .command('regenerate')
    .description('Write the generated files again, for one app or for all')
    .argument('[app]', 'the app')
    .option('--force', 'replace hand-edited files too, after copying them aside')
    .option('--json', 'print the result as JSON')
    .action((typed: string | undefined, { force = false, json }: { force?: boolean; json?: boolean }) =>
      withContext(async ({ store }) => {
        const { apps, unreadable: failed } =
          typed === undefined
            ? await store.listApps()
            : { apps: [requireTools(await store.getApp(parseAppName(typed)))], unreadable: [] };
        const done: { app: string; path: string; notices: string[] }[] = [];
        for (const { name } of apps.filter(({ version }) => version).map(({ app }) => app)) {
          await store.regenerate(name, force).then(
            ({ notices }) => done.push({ app: name, path: appPaths(store.home, name).server, notices }),
            (error: unknown) => failed.push({ name, error: messageOf(error) }),
          );
        }
        const lines = done.flatMap(({ app, path, notices }) => [`${app}: ${path}`, ...notices]);
        report(
          json,
          { success: failed.length === 0, apps: done, failed },
          lines.length > 0 ? lines : ['No server was written.'],
        );
        for (const { name, error } of failed) say(`${name} was not regenerated: ${error}`);
        if (failed.length > 0) process.exitCode = 1;
      }),
    );
}
