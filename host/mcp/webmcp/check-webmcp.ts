import { z } from 'zod';
import { type ToolResult, toFailure } from '../../../shared/result/result.ts';
import { defineTool } from '../definition.ts';

export const checkTool = defineTool({
  name: 'check_webmcp',
  description:
    "Checks a page's HTML for WebMCP tools, quickly and with no browser. It cannot see what external scripts register; discover_tools can.",
  input: z.strictObject({ url: z.string().describe('The page to check') }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ url }, { call }): Promise<ToolResult> {
    // The HTML parser loads only now, which keeps the start of the server quick.
    const { checkWebMcp } = await import('../../webmcp/check.ts');
    return checkWebMcp(url, call.signal).catch((error: unknown) => ({ url, ...toFailure(error) }));
  },
});
