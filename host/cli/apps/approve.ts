import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import { type Failure, RoteError, toFailure } from '../../../shared/result/result.ts';
import { chooseDrafts, namedApprovals } from '../../lifecycle/approve.ts';
import type { Registration } from '../../lifecycle/mcp-json.ts';
import { requirePassing, validateApp } from '../../lifecycle/validate.ts';
import { type CommandContext, withContext } from '../command.ts';
import { runGate } from './gate.ts';
import { registerHere } from './register.ts';
import { hasTerminal, personCall, print, printJson, say } from './terminal.ts';
import { counted, draftLines, heldLines, registrationLine, summaryOf, validationLines } from './views.ts';

export interface ApprovalOptions {
  /** The drafts to approve without asking. */
  approve?: string;
  register: boolean;
  json?: boolean;
}

export function approveCommand(program: Command): void {
  program
    .command('approve')
    .description('Turn drafts into tools, then validate them')
    .argument('<app>', 'the app')
    .argument('[drafts...]', 'names or numbers, or "all" for all but the dangerous; asks if left out')
    .option('--json', 'print the result as JSON')
    .action((app: string, drafts: string[], { json }: { json?: boolean }, command: Command) =>
      withContext(async (context) => {
        const stored = await context.store.getApp(parseAppName(app));
        if (stored.drafts.length === 0) {
          say(...stored.notices);
          throw new RoteError(
            'state_error',
            `${stored.app.name} has no drafts.`,
            `Run \`rote learn ${stored.app.url}\`.`,
          );
        }
        if (drafts.length === 0 && !hasTerminal())
          command.error('With no terminal to ask at, name the drafts, or "all".');
        await decideOnDrafts(context, stored, { approve: drafts.join() || undefined, register: false, json });
      }),
    );
}

/** From drafts to a registered server: approval, validation, then registration, as far as each allows. */
export async function decideOnDrafts(
  context: CommandContext,
  drafted: StoredApp,
  options: ApprovalOptions,
): Promise<void> {
  const { name } = drafted.app;
  const show = options.json ? say : print;
  const isAsked = options.approve === undefined && hasTerminal() && drafted.drafts.length > 0;
  if (!isAsked) show(...draftLines(drafted));
  say(...heldLines(drafted));
  let stored = await (isAsked ? runGate(context, drafted) : approveNamed(context, drafted, options.approve));
  if (!stored) {
    if (drafted.drafts.length > 0) show(`Nothing was approved. To go on, run \`rote approve ${name}\`.`);
    if (options.json) printJson({ success: true, ...summaryOf(await context.store.getApp(name)) });
    return;
  }
  const { notices } = stored;
  show(`${name} ${stored.version} has ${counted(stored.tools.length, 'tool')}.`, ...notices);
  let registration: Registration | undefined;
  let failure: Failure | undefined;
  try {
    const validated = await validateApp(context, name, { since: drafted }, personCall(context.signal));
    stored = validated;
    show(...validationLines(validated.validation));
    requirePassing(stored);
    registration = options.register ? await registerHere(context, stored) : undefined;
    show(registration ? registrationLine(registration) : `To use it in Claude Code: ${stored.registerCommand}`);
  } catch (error) {
    failure = toFailure(error);
    say(failure.error, failure.hint);
    process.exitCode = 1;
  }
  if (options.json) printJson({ success: true, ...summaryOf({ ...stored, notices }), registration, ...failure });
}

async function approveNamed(
  { store, signal }: CommandContext,
  stored: StoredApp,
  typed?: string,
): Promise<StoredApp | undefined> {
  if (typed === undefined || stored.drafts.length === 0 || signal.aborted) return undefined;
  const chosen = chooseDrafts(stored, typed);
  const left = stored.drafts.filter((draft) => draft.recipe.risk === 'dangerous' && !chosen.includes(draft));
  if (left.length > 0) say(`Dangerous, so approved only by name: ${left.map(({ recipe }) => recipe.name).join(', ')}`);
  return store.approve(stored.app.name, namedApprovals(stored, chosen));
}
