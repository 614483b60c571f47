import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { describeAlarm, type HeldRequest, isAlarm, type Verdict } from '../../../shared/protocol/held.ts';
import { originOf, parseWebUrl } from '../../../shared/recipe/app.ts';
import { showRequest } from '../../../shared/requests/signature.ts';
import { clip } from '../../../shared/result/limits.ts';
import { RoteError } from '../../../shared/result/result.ts';
import type { Store } from '../../store/store.ts';
import { withContext } from '../command.ts';
import { report, table } from './terminal.ts';

interface Options {
  read?: string[];
  hold?: string[];
  json?: boolean;
}

export function requestsCommand(program: Command): void {
  program
    .command('requests')
    .description('List the requests that were held back though they may be reads, and say which are')
    .argument('<app|url>', 'the app, or a page of a site that has no app yet')
    .option('--read <numbers...>', 'these only read: send them from now on')
    .option('--hold <numbers...>', 'keep holding these')
    .option('--json', 'print the result as JSON')
    .action((typed: string, { read = [], hold = [], json }: Options) =>
      withContext(async ({ store }) => {
        const origin = await originMeant(store, typed);
        const held = await store.heldRequests(origin);
        const verdicts: [HeldRequest[], Verdict][] = [
          [numbered(held, read), 'read'],
          [numbered(held, hold), 'write'],
        ];
        for (const [entries, verdict] of verdicts)
          for (const { request } of entries) await store.judgeRequest(origin, request, verdict);
        const requests = await store.heldRequests(origin);
        report(json, { origin, requests }, linesOf(requests, origin));
      }),
    );
}

/** An app's name has no dot, colon or slash. */
async function originMeant(store: Store, typed: string): Promise<string> {
  return /[.:/]/.test(typed) ? parseWebUrl(typed).origin : originOf((await store.getApp(parseAppName(typed))).app);
}

function numbered(held: HeldRequest[], typed: string[]): HeldRequest[] {
  return (typed.join().match(/[^\s,]+/g) ?? []).map((word) => {
    const entry = /^\d+$/.test(word) ? held[Number(word) - 1] : undefined;
    if (entry) return entry;
    const hint = held.length > 0 ? `Give numbers from 1 to ${held.length}.` : 'None has been held.';
    throw new RoteError('invalid_input', `There is no request "${clip(word, 40)}".`, hint);
  });
}

function linesOf(held: HeldRequest[], origin: string): string[] {
  if (held.length === 0) return [`No request on ${origin} awaits a verdict.`];
  const rows = held.map(({ request, page, control, verdict, unneeded }, index) => [
    `${index + 1}`,
    verdict === 'read' ? 'read' : verdict ? 'held' : unneeded ? 'not needed' : 'undecided',
    showRequest(request, origin),
    `${control === undefined ? 'loading' : `"${control}" on`} ${page.replace(origin, '')}`,
  ]);
  return [...table([['#', 'Verdict', 'Request', 'From'], ...rows]), ...held.filter(isAlarm).map(describeAlarm)];
}
