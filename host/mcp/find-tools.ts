import { z } from 'zod';
import type { ToolResult } from '../../shared/result/result.ts';
import type { ListedTool } from '../store/store.ts';
import { defineTool } from './definition.ts';
import { checkOffered, isOffered, nameOfListed, offeredTools } from './learned-tools.ts';
import { recipeFacts } from './recipe-facts.ts';

const MOST_FOUND = 5;
const LONGEST_QUERY = 500;

export const findToolsTool = defineTool({
  name: 'find_tools',
  description: 'Finds the learned tools that best fit some words, with their schemas. Call them with run_tools.',
  input: z.strictObject({
    query: z.string().trim().min(1).max(LONGEST_QUERY).describe('Such as "close an issue"'),
    app: z.string().optional(),
  }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ query, app: typed }, context): Promise<ToolResult> {
    const only = typed?.trim().toLowerCase();
    if (only) checkOffered(only, context);
    const [{ fittingTools, fittingGap }, tools, stored] = await Promise.all([
      import('./tool-search.ts'),
      offeredTools(context),
      only ? context.store.getApp(only).then((app) => [app]) : context.store.listApps().then(({ apps }) => apps),
    ]);
    const found = fittingTools(query, only ? tools.filter(({ app }) => app.name === only) : tools);
    const gaps = stored
      .filter(({ app }) => isOffered(app.name, context))
      .flatMap(({ app, gaps }) => gaps.map((missing) => ({ app, missing })));
    const gap = fittingGap(query, gaps);
    const teach = (url: string): string => `Teach it: page_snapshot on ${url}, then page_act and propose_tool.`;
    return {
      success: true,
      items: found.slice(0, MOST_FOUND).map(describe),
      total: found.length,
      ...(gap && { gap: { app: gap.app.name, missing: gap.missing, hint: teach(gap.app.url) } }),
      ...(!gap &&
        found.length === 0 && {
          hint: 'Try other words. list_apps names every tool, and the drafts that await approval.',
        }),
    };
  },
});

function describe(listed: ListedTool): object {
  const { description, inputSchema, hints } = recipeFacts(listed.recipe);
  return { name: nameOfListed(listed), description, input_schema: inputSchema, read_only: hints.readOnly };
}
