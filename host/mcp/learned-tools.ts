import type { EndedCall } from '../../shared/protocol/activity-entry.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import type { RoteContext } from '../lifecycle/context.ts';
import type { ListedTool } from '../store/store.ts';
import type { ToolContext, ToolDefinition, ToolSource } from './definition.ts';
import { prepareCall, runCall } from './learned-call.ts';
import { recipeFacts } from './recipe-facts.ts';
import { mayBeShortened, mcpToolName } from './tool-name.ts';

/** Each approved tool, as `<app>__<tool>`. */
export const learnedTools: ToolSource = {
  async list(context: RoteContext): Promise<ToolDefinition[]> {
    return context.isCompact ? [] : (await offeredTools(context)).map(toDefinition);
  },

  async find(name: string, context: RoteContext): Promise<ToolDefinition | undefined> {
    const found = await findLearned(name, context);
    return found && toDefinition(found);
  },

  watch(changed: () => void, { store }: RoteContext, signal: AbortSignal): void {
    store.watch((topic) => topic === 'apps' && changed(), signal);
  },
};

export function isOffered(app: string, { apps }: RoteContext): boolean {
  return apps?.includes(app) ?? true;
}

/** Refuses an app that `--apps` leaves out. */
export function checkOffered(app: string, context: RoteContext): void {
  if (isOffered(app, context)) return;
  throw new RoteError(
    'invalid_input',
    `This server does not offer "${clip(app, 60)}".`,
    `It offers ${context.apps?.join(', ')}.`,
  );
}

export async function offeredTools(context: RoteContext): Promise<ListedTool[]> {
  return (await context.store.listTools()).filter(({ app }) => isOffered(app.name, context));
}

export function nameOfListed({ app, recipe }: ListedTool): string {
  return mcpToolName(app.name, recipe.name);
}

/** Throws where the name is that of an app which has no such tool, or only a draft of it. */
export async function findLearned(name: string, context: RoteContext): Promise<ListedTool | undefined> {
  const shortened = mayBeShortened(name) && (await offeredTools(context)).find((tool) => nameOfListed(tool) === name);
  if (shortened) return shortened;
  const [, app, tool] = /^([a-z0-9-]+)__(.+)$/.exec(name) ?? [];
  if (!app || !tool || !isOffered(app, context)) return undefined;
  try {
    return await context.store.getTool(app, tool);
  } catch (error) {
    const stored = await context.store.getApp(app).catch(() => undefined);
    if (!stored?.drafts.some(({ recipe }) => recipe.name === tool)) throw error;
    throw new RoteError(
      'not_approved',
      `${tool} is a draft, and the person has not approved it.`,
      `Ask them to approve it in Rote's side panel, or with \`rote approve ${app}\`.`,
    );
  }
}

export function factsOf({ app, recipe }: ListedTool): Pick<EndedCall, 'app' | 'tool' | 'kind' | 'parameters'> {
  return { app: app.name, tool: recipe.name, kind: 'learned tool', parameters: recipe.parameters };
}

function toDefinition(listed: ListedTool): ToolDefinition {
  return {
    ...recipeFacts(listed.recipe),
    name: nameOfListed(listed),
    isLoggedByBrowser: true,
    logAs: (): Partial<EndedCall> => factsOf(listed),
    run: async (args: Record<string, unknown>, context: ToolContext): Promise<ToolResult> =>
      runCall(await prepareCall(listed, args, context), context),
  };
}
