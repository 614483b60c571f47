import { type Command, InvalidArgumentError } from 'commander';
import { findKnownApp, learnApp, MODE_MEANINGS } from '../../../shared/lifecycle/learn.ts';
import { spoken } from '../../../shared/model/nouns.ts';
import { LEARN_MODES, LEARNING_CAVEAT, type LearnMode, OUT_OF_TIME } from '../../../shared/protocol/learning.ts';
import type { StoredApp } from '../../../shared/protocol/library.ts';
import { parseWebUrl } from '../../../shared/recipe/app.ts';
import { LIMITS } from '../../../shared/result/limits.ts';
import { RoteError } from '../../../shared/result/result.ts';
import { learnSetting } from '../../lifecycle/context.ts';
import { type CommandContext, withContext } from '../command.ts';
import { type ApprovalOptions, decideOnDrafts } from './approve.ts';
import { askLine, confirm, hasTerminal, personCall, say, table } from './terminal.ts';
import { counted, heldLines } from './views.ts';

interface Options extends ApprovalOptions {
  name?: string;
  mode?: LearnMode;
  budget?: number;
  resume?: boolean;
}

const LONGEST_BUDGET_SECONDS = 86_400;
const MOST_GAPS = 12;

export function learnCommand(program: Command): void {
  program
    .command('learn')
    .description('Explore an app without changing its data, and draft tools for it')
    .argument('<url>', 'a page of the app')
    .option('--name <app>', 'what to call the app')
    .option('--mode <mode>', `for an app that is already learned: ${LEARN_MODES.join(', ')}`, parseMode)
    .option('--budget <seconds>', `how long to explore (default: ${LIMITS.learningSeconds})`, parseSeconds)
    .option('--approve <all|a,b>', 'approve these drafts without asking; "all" leaves out the dangerous')
    .option('--resume', 'go on from where earlier learning stopped or ran out of time')
    .option('--no-register', 'leave ./.mcp.json alone')
    .option('--json', 'print the result as JSON')
    .action((url: string, options: Options) =>
      withContext((context) => learn(context, parseWebUrl(url).href, options)),
    );
}

async function learn(context: CommandContext, url: string, options: Options): Promise<void> {
  const { name, budget: budgetSeconds } = options;
  const known = await findKnownApp(context.store, url, name);
  const mode = options.mode ?? (known?.version && hasTerminal() ? await askMode(known, context.signal) : undefined);
  const resume = mode !== 'repair' && (await offerCheckpoint(context, url, options));
  const call = personCall(context.signal);
  if (mode || !known?.version) say(LEARNING_CAVEAT);
  const waitForLogin = hasTerminal() ? undefined : false;
  const { stored, unfinished, isOutOfTime } = await learnApp(
    learnSetting(context),
    { url, name, mode, budgetSeconds, resume, waitForLogin },
    call,
  );
  if (!stored)
    throw new RoteError('state_error', `Learning ended early, with no drafts. ${unfinished}`, 'Run it again.');
  if (unfinished || (stored.drafts.length === 0 && !stored.version)) say(...heldLines(stored));
  const again = `rote learn ${url} --resume${mode ? ` --mode ${mode}` : ''}${name ? ` --name ${stored.app.name}` : ''}`;
  if (stored.gaps.length > 0 && mode !== 'repair')
    say(`Not found: ${stored.gaps.slice(0, MOST_GAPS).map(spoken).join(', ')}.`);
  if (isOutOfTime) say(`${OUT_OF_TIME} Keep learning with \`${again}\`.`);
  if (unfinished) {
    // Approving part of a fresh set would drop the tools that learning did not get to.
    throw new RoteError(
      'state_error',
      `Learning ended early, with ${counted(stored.drafts.length, 'draft')}. ${unfinished}`,
      `Go on with \`${again}\`, or look at the drafts with \`rote approve ${stored.app.name}\`.`,
    );
  }
  if (stored.drafts.length === 0 && !stored.version) {
    throw new RoteError(
      'state_error',
      `Found nothing to make a tool of at ${url}.`,
      'Start from a page with a list or a form, or record a tool in the side panel.',
    );
  }
  await decideOnDrafts(context, stored, options);
}

async function askMode({ app, version }: StoredApp, signal: AbortSignal): Promise<LearnMode | undefined> {
  say(`This app is already learned, as ${app.name} ${version}.`);
  say(...table(LEARN_MODES.map((mode, index) => [`  ${index + 1}`, mode, MODE_MEANINGS[mode]])));
  for (;;) {
    const answer = (await askLine('Mode > ', signal))?.toLowerCase();
    const mode = LEARN_MODES.find((each, index) => answer === each || answer === `${index + 1}`);
    if (mode || answer === undefined) return mode;
  }
}

async function offerCheckpoint({ store, signal }: CommandContext, url: string, options: Options): Promise<boolean> {
  const checkpoint = await store.findCheckpoint(url);
  if (!checkpoint || options.resume) return checkpoint !== undefined;
  const found = `Earlier learning of this app stopped with ${counted(checkpoint.drafts.length, 'draft')}.`;
  if (hasTerminal() && options.approve === undefined) return confirm(`${found} Go on from there?`, signal);
  say(`${found} Starting again; --resume would go on from there.`);
  return false;
}

function parseMode(typed: string): LearnMode {
  const mode = LEARN_MODES.find((each) => each === typed.trim().toLowerCase());
  if (mode) return mode;
  throw new InvalidArgumentError(`Allowed choices are ${LEARN_MODES.join(', ')}.`);
}

function parseSeconds(typed: string): number {
  const seconds = Number(typed.trim().replace(/\s*s$/i, ''));
  if (seconds > 0 && seconds <= LONGEST_BUDGET_SECONDS) return seconds;
  throw new InvalidArgumentError(`A budget is a number of seconds, up to ${LONGEST_BUDGET_SECONDS}.`);
}
