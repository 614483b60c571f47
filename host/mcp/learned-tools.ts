import { clip } from '../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import type { RoteContext } from '../lifecycle/context.ts';
import type { ListedTool } from '../store/store.ts';
import type { ToolContext, ToolDefinition, ToolSource } from './definition.ts';
import { recipeFacts } from './recipe-facts.ts';
import { mayBeShortened, mcpToolName } from './tool-name.ts';

/** Each approved tool, as `<app>__<tool>`. */
export const learnedTools: ToolSource = {
  async list(context: RoteContext): Promise<ToolDefinition[]> {
    return (await context.store.listTools()).filter(({ app }) => isOffered(app.name, context)).map(toDefinition);
  },

  async find(name: string, context: RoteContext): Promise<ToolDefinition | undefined> {
    const shortened = mayBeShortened(name) && (await this.list(context)).find((tool) => tool.name === name);
    if (shortened) return shortened;
    const [, app, tool] = /^([a-z0-9-]+)__(.+)$/.exec(name) ?? [];
    if (!app || !tool || !isOffered(app, context)) return undefined;
    try {
      return toDefinition(await context.store.getTool(app, tool));
    } catch (error) {
      const stored = await context.store.getApp(app).catch(() => undefined);
      if (!stored?.drafts.some(({ recipe }) => recipe.name === tool)) throw error;
      throw new RoteError(
        'not_approved',
        `${tool} is a draft, and the person has not approved it.`,
        `Ask them to approve it in Rote's side panel, or with \`rote approve ${app}\`.`,
      );
    }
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

function toDefinition({ app, recipe: outline }: ListedTool): ToolDefinition {
  return {
    ...recipeFacts(outline),
    name: mcpToolName(app.name, outline.name),
    async run(args: Record<string, unknown>, { store, browsers, call }: ToolContext): Promise<ToolResult> {
      const tool = await store.getTool(app.name, outline.name);
      if (tool.policy === 'off') {
        throw new RoteError(
          'not_approved',
          `The person has turned ${outline.name} off.`,
          "They can turn it on in Rote's side panel.",
        );
      }
      // Wrong arguments are refused here as well, so that no browser is started for them.
      const { checkArguments } = await import('../../shared/engine/arguments.ts');
      checkArguments(tool.recipe, args);
      const { service } = await browsers.forApp(tool);
      return service.runTool({ app: tool.app, recipe: tool.recipe, args }, call);
    },
  };
}
