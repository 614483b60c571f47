import type { Command } from 'commander';
import { parseAppName } from '../../../shared/lifecycle/app-name.ts';
import { type Arguments, argumentsSchema } from '../../../shared/recipe/recipe.ts';
import { RoteError, type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { callRecordOf } from '../../../shared/tools/call-record.ts';
import { conform, parseJson } from '../../files/json-file.ts';
import { toolNameOf } from '../../lifecycle/approve.ts';
import { type CommandContext, withContext } from '../command.ts';
import { personCall, printJson } from './terminal.ts';

const ARGUMENTS_HINT = `Give a JSON object in single quotes, as in '{"title": "Buy milk"}'.`;

export function callCommand(program: Command): void {
  program
    .command('call')
    .description('Call an approved tool for real, and print its result as JSON')
    .argument('<app>', 'the app')
    .argument('<tool>', 'the tool')
    .option('--args <json>', 'the arguments, as a JSON object', '{}')
    .option('--json', 'accepted for symmetry: the result is always JSON')
    .action((app: string, tool: string, { args }: { args: string }) =>
      withContext(async (context) => {
        const result = await callTool(context, app, tool, args).catch(toFailure);
        printJson(result);
        if (!result.success) process.exitCode = 1;
      }),
    );
}

export function parseArguments(json: string): Arguments {
  const what = 'The text of the arguments';
  return conform(argumentsSchema, parseJson(json.trim() || '{}', what, ARGUMENTS_HINT), what, ARGUMENTS_HINT);
}

async function callTool(
  context: CommandContext,
  typedApp: string,
  typedTool: string,
  json: string,
): Promise<ToolResult> {
  const { store, browsers, signal } = context;
  const args = parseArguments(json);
  const app = parseAppName(typedApp);
  const name = toolNameOf(app, typedTool);
  const tool = await store.getTool(app, name).catch(async (error: unknown) => {
    if (!(await store.getApp(app)).drafts.some(({ recipe }) => recipe.name === name)) throw error;
    throw new RoteError('not_approved', `${name} is a draft.`, `Approve it with \`rote approve ${app} ${name}\`.`);
  });
  const [request, call, startedAt] = [{ app: tool.app, recipe: tool.recipe, args }, personCall(signal), Date.now()];
  try {
    // No browser is started for arguments that would be refused.
    const { checkArguments } = await import('../../../shared/engine/arguments.ts');
    checkArguments(tool.recipe, args);
    return await (await browsers.forApp(tool)).service.runTool(request, call);
  } catch (error) {
    const result = toFailure(error);
    await store.recordCall(app, callRecordOf(request, { result, call, startedAt })).catch(() => undefined);
    return result;
  }
}
