import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { RoteError } from '../../../shared/result/result.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';

export function moveCommand(program: Command): void {
  program
    .command('move')
    .description('Run an app in the browser profile that is open now, as whoever is signed in there')
    .argument('<app>', 'the app')
    .option('--json', 'print the result as JSON')
    .action((typed: string, { json }: { json?: boolean }) =>
      withContext(async ({ store, browsers }) => {
        const { app } = await store.getApp(parseAppName(typed));
        const { profile, kind } = await browsers.forUrl(app.url);
        if (kind === 'sandbox' || kind === 'remote') {
          throw new RoteError(
            'invalid_input',
            `The environment names a ${kind} browser, which has no profile to move to.`,
            'Unset DATA_MODE, CHROME_CDP_URL and BROWSER_WS_ENDPOINT.',
          );
        }
        const { notices } = await store.setProfile(app.name, profile);
        const where = kind === 'extension' ? 'the browser profile that is open' : "Rote's own profile";
        report(json, { app: app.name, profile, notices }, [`${app.name} now runs in ${where}.`, ...notices]);
      }),
    );
}
