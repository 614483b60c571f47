import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { validateApp } from '../../lifecycle/validate.ts';
import { withContext } from '../command.ts';
import { personCall, report, say } from './terminal.ts';
import { validationLines } from './views.ts';

export function validateCommand(program: Command): void {
  program
    .command('validate')
    .description('Try every tool with its writes held back, and run the test task')
    .argument('<app>', 'the app')
    .option('--live', 'create test records for real, read them back, change them and delete them')
    .option('--json', 'print the result as JSON')
    .action((typed: string, { live, json }: { live?: boolean; json?: boolean }) =>
      withContext(async (context) => {
        const app = parseAppName(typed);
        const { validation, notices } = await validateApp(context, app, { live }, personCall(context.signal));
        say(...notices);
        report(json, { success: validation.passing, app, ...validation }, validationLines(validation));
        if (!validation.passing) process.exitCode = 1;
      }),
    );
}
