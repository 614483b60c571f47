import type { Arguments } from '../../shared/recipe/recipe.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import type { RunToolRequest } from '../../shared/tools/tool-service.ts';
import type { ToolRequest } from '../../shared/tools/write-ledger.ts';
import type { RoteContext } from '../lifecycle/context.ts';
import type { ListedTool, Store } from '../store/store.ts';
import type { ToolContext } from './definition.ts';

/** A call of an approved tool, with arguments that fit it. */
export interface LearnedCall {
  tool: Awaited<ReturnType<Store['getTool']>>;
  /** As the caller gave them, `repeat` included. */
  given: Arguments;
  /** With the arguments as the tool takes them. */
  request: ToolRequest;
}

/** Refuses a tool that is off, and wrong arguments, so that no browser is started for them. */
export async function prepareCall(listed: ListedTool, given: Arguments, { store }: RoteContext): Promise<LearnedCall> {
  const tool = await store.getTool(listed.app.name, listed.recipe.name);
  const { app, recipe, policy } = tool;
  if (policy === 'off')
    throw new RoteError(
      'not_approved',
      `The person has turned ${recipe.name} off.`,
      "They can turn it on in Rote's side panel.",
    );
  const { checkArguments } = await import('../../shared/engine/arguments.ts');
  return { tool, given, request: { app, recipe, args: checkArguments(recipe, given) } };
}

export async function runCall(
  { tool, given, request }: LearnedCall,
  { browsers, call }: ToolContext,
  inBatch?: Pick<RunToolRequest, 'isConfirmed' | 'keepsMark'>,
): Promise<ToolResult> {
  const { service } = await browsers.forApp(tool);
  return service.runTool({ ...request, args: given, ...inBatch }, call);
}
