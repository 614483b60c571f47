import { z } from 'zod';
import type { EndedCall } from '../../../shared/protocol/activity-entry.ts';
import { parseJson } from '../../../shared/requests/words.ts';
import type { ToolResult } from '../../../shared/result/result.ts';
import { HIDDEN } from '../../../shared/result/secrets.ts';
import { callSiteTool } from '../../webmcp/route.ts';
import { defineTool } from '../definition.ts';

/** Clients and models send null or "" for what they mean to leave out. */
const optionalText = z.string().nullish();

export const callTool = defineTool({
  name: 'call_tool',
  description:
    'Calls a WebMCP tool that a page declares, and waits for its answer. Name the tool, or give only tool_args or a question to have it picked; it never guesses between several. discover_tools gives the schemas.',
  input: z.strictObject({
    url: z.string().describe('The page that declares the tool'),
    question: optionalText.describe("Plain text, for the tool's own text parameter"),
    tool_name: optionalText.describe('The tool to call'),
    tool_args: z
      .union([z.record(z.string(), z.unknown()), z.string()])
      .nullish()
      .describe("The tool's arguments, as an object or as JSON text"),
    frame: optionalText.describe(
      'Where several frames declare one name: "top", or the frame that discover_tools gives',
    ),
  }),
  hints: { readOnly: false, destructive: true },
  quotesPage: true,
  logAs: ({ tool_args: given, ...args }, { tool_name: picked }): Partial<EndedCall> => ({
    kind: 'site tool',
    tool: String(picked || args.tool_name || 'call_tool'),
    // Its secrets are known by their names.
    args: { ...args, tool_args: typeof given === 'string' ? (parseJson(given) ?? HIDDEN) : given },
  }),
  run: ({ url, question, tool_name, tool_args, frame }, { browsers, call }): Promise<ToolResult> =>
    callSiteTool(
      browsers,
      {
        url,
        name: tool_name?.trim() || undefined,
        args: tool_args ?? undefined,
        question: question || undefined,
        frame: frame || undefined,
      },
      call,
    ),
});
