import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { ACTIVITY_FILTERS, type Activity, type ActivityFilter, endingOf } from '../../../shared/protocol/activity.ts';
import { clip } from '../../../shared/result/limits.ts';
import { withContext } from '../command.ts';
import { report } from './terminal.ts';
import { counted } from './views.ts';

interface Options {
  only?: ActivityFilter;
  search?: string;
  limit?: number;
  clear?: boolean;
  json?: boolean;
}

const SHOWN = { calls: 50, resultCharacters: 300 };

export function logCommand(program: Command): void {
  program
    .command('log')
    .description('Show what has been called, the latest first')
    .argument('[app]', 'only this app')
    .addOption(new Option('--only <kind>', 'only these').choices(Object.keys(ACTIVITY_FILTERS)))
    .option('--search <words>', 'only calls that hold these words')
    .option('--limit <count>', `the most calls to show (default: ${SHOWN.calls}, and all as JSON)`, parseCount)
    .addOption(new Option('--clear', "delete the app's calls, or all").conflicts(['only', 'search', 'limit']))
    .option('--json', 'print the calls whole, as JSON')
    .action((typed: string | undefined, { only, search, limit, clear, json }: Options) =>
      withContext(async ({ store }) => {
        const app = typed === undefined ? undefined : parseAppName(typed);
        if (clear) {
          const cleared = await store.clearActivity(app);
          return report(json, { cleared }, [`Deleted ${counted(cleared, 'call')}.`]);
        }
        const { entries, total } = await store.activity({
          app,
          only,
          text: search,
          limit: limit ?? (json ? undefined : SHOWN.calls),
        });
        const rest = total > entries.length ? [`${total - entries.length} more. Use --limit or --json.`] : [];
        report(json, { entries, total }, total > 0 ? [...entries.flatMap(linesOf), ...rest] : ['No calls.']);
      }),
    );
}

function parseCount(typed: string): number {
  if (/^[1-9]\d*$/.test(typed.trim())) return Number(typed);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

function linesOf(entry: Activity): string[] {
  const { at, app, tool, client, milliseconds, args = {}, written = [], url, result } = entry;
  const { success: _success, via, url: _url, error, ...rest }: Record<string, unknown> = result ?? {};
  const facts = [client && `by ${client}`, via && `via ${via}`, `${Math.round(milliseconds)} ms`].filter(Boolean);
  const details = {
    given: Object.keys(args).length > 0 && JSON.stringify(args),
    wrote: written.join(', '),
    error,
    gave: !error && Object.keys(rest).length > 0 && clip(JSON.stringify(rest), SHOWN.resultCharacters),
    at: url,
  };
  return [
    `${new Date(at).toLocaleString('sv')}  ${app ? `${app} ` : ''}${tool}  ${endingOf(entry)} (${facts.join(', ')})`,
    ...Object.entries(details).flatMap(([name, text]) => (text ? `  ${name.padEnd(5)} ${text}` : [])),
  ];
}
