import { z } from 'zod';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import type { ToolResult } from '../../shared/result/result.ts';
import { defineTool } from './definition.ts';
import { isOffered } from './learned-tools.ts';
import { mcpToolName } from './tool-name.ts';

export const listApps = defineTool({
  name: 'list_apps',
  description:
    'Lists the learned apps, with their tools and the drafts that await approval. Given a URL, tells which app serves it.',
  input: z.strictObject({ url: z.string().optional().describe('A page, to find the app that serves it') }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ url }, context): Promise<ToolResult> {
    if (url?.trim()) {
      const found = await context.store.findApp(parseWebUrl(url).href);
      if (found && isOffered(found.app.name, context)) return { success: true, items: [summarise(found)], total: 1 };
      const hint = 'No learned app serves this URL. Try discover_tools for tools that the site declares, or learn_app.';
      return { success: true, items: [], total: 0, hint };
    }
    const { apps, unreadable } = await context.store.listApps();
    const items = apps.filter(({ app }) => isOffered(app.name, context)).map(summarise);
    return { success: true, items, total: items.length, ...(unreadable.length > 0 && { unreadable }) };
  },
});

function summarise({ app, version, tools, drafts, validation }: StoredApp): object {
  const off = tools.filter(({ policy }) => policy === 'off');
  return {
    name: app.name,
    displayName: app.displayName,
    url: app.url,
    version,
    tools: tools.filter((tool) => !off.includes(tool)).map(({ recipe }) => mcpToolName(app.name, recipe.name)),
    drafts: drafts.map(({ recipe }) => recipe.name),
    ...(off.length > 0 && { off: off.map(({ recipe }) => recipe.name) }),
    ...(validation?.passing === false && { failing: true }),
  };
}
