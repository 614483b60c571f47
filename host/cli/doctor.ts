import type { Command } from 'commander';
import type { Check } from '../install/checks.ts';
import { withContext } from './command.ts';

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('Check each link with a real round trip, and name the fix for any that is broken')
    .option('--json', 'print the checks as JSON')
    .action(doctor);
}

function doctor({ json }: { json?: boolean }): Promise<void> {
  return withContext(async (context) => {
    const { diagnose } = await import('./diagnosis.ts');
    const checks: Check[] = [];
    for await (const check of diagnose(context)) {
      checks.push(check);
      if (!json) console.log(describe(check));
      if (context.signal.aborted) break;
    }
    const success = !context.signal.aborted && checks.every(({ state }) => state !== 'failed');
    if (json) console.log(JSON.stringify({ success, checks }, null, 2));
    if (!success) process.exitCode = 1;
  });
}

function describe({ link, state, detail, fix }: Check): string {
  const line = `${state.padEnd(8)}${link.padEnd(20)}${detail.replace(/\p{Cc}/gu, ' ')}`;
  return fix && state === 'failed' ? `${line}\n${' '.repeat(28)}Fix: ${fix}` : line;
}
