import { z } from 'zod';
import { type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { inSiteBrowser } from '../../webmcp/route.ts';
import { defineTool } from '../definition.ts';

export const discoverTool = defineTool({
  name: 'discover_tools',
  description:
    "Lists the WebMCP tools that a page declares, with their input schemas. Uses the person's browser if they have the site open and have allowed it, else a signed-out sandbox browser.",
  input: z.strictObject({
    url: z.string().describe('The page whose tools to list'),
    reload: z
      .boolean()
      .optional()
      .describe("Load the page afresh, losing its state. The person's own tab is never reloaded"),
  }),
  hints: { readOnly: true },
  quotesPage: true,
  run: ({ url, reload }, { browsers, call }): Promise<ToolResult> =>
    inSiteBrowser(browsers, url, (service, onlyIf) => service.discoverTools({ url, reload, onlyIf }, call)).catch(
      (error: unknown) => ({ url, page_title: null, tools_count: 0, tools: [], ...toFailure(error) }),
    ),
});
