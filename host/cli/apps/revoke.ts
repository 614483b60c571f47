import type { Command } from 'commander';
import { parseWebUrl } from '../../../shared/recipe/app.ts';
import { RoteError } from '../../../shared/result/result.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';

export function revokeCommand(program: Command): void {
  program
    .command('revoke')
    .description('Stop agents from using a site in your browser, and its pinned WebMCP tools anywhere')
    .argument('<url>', 'the site, or a page of it')
    .option('--json', 'print the result as JSON')
    .action((url: string, { json }: { json?: boolean }) =>
      withContext(async ({ store }) => {
        const { origin } = parseWebUrl(url);
        const allowed = await store.allowedOrigins();
        if (!allowed.includes(origin)) {
          const hint = allowed.length > 0 ? `Allowed sites: ${allowed.join(', ')}.` : 'No site is allowed.';
          throw new RoteError('invalid_input', `${origin} is not an allowed site.`, hint);
        }
        await store.revokeOrigin(origin);
        report(json, { origin }, [`Revoked ${origin}.`]);
      }),
    );
}
