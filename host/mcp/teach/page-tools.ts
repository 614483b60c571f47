import { z } from 'zod';
import { parseWebUrl } from '../../../shared/recipe/app.ts';
import type { ToolResult } from '../../../shared/result/result.ts';
import { pageStepSchema } from '../../../shared/teach/requests.ts';
import { defineTool } from '../definition.ts';
import { browserForPage, lessonBrowser, noteLesson } from './lesson-browser.ts';

export const pageSnapshot = defineTool({
  name: 'page_snapshot',
  description:
    'For teaching a tool: outlines a page, with a ref for each control, as in [12 button Save]. Given a url, it starts over there in a background tab whose writes are held back, signed in as the person. Without one it shows the current page.',
  input: z.strictObject({
    url: z.string().optional().describe('The page to open. Forgets the steps performed so far'),
    region: z.coerce
      .number()
      .int()
      .positive()
      .optional()
      .describe('A ref: show only what it holds, in full, with refs for its texts'),
    text: z.string().trim().min(1).optional().describe('Show only the lines that hold this text, with refs for it'),
  }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ url: typed, region, text }, context): Promise<ToolResult> {
    const url = typed?.trim() ? parseWebUrl(typed).href : undefined;
    const browser = await (url ? browserForPage(url, context) : lessonBrowser(context));
    const result = await browser.service.snapshot({ url, region, text }, context.call);
    noteLesson(String(result.url), browser, context);
    return result;
  },
});

export const pageAct = defineTool({
  name: 'page_act',
  description:
    'For teaching a tool: performs steps on the refs of page_snapshot, and returns what changed. Name each value that should vary with `param`, and each row with `row`. It rehearses: a write is held back and listed in `held_back`, so the page may not move on after one. So is a request that is not known to be a read, which `held_reads` names. Dangerous controls need a yes from the person. The steps add up until propose_tool.',
  input: z.strictObject({
    steps: z.array(pageStepSchema).min(1).max(50),
    live: z
      .boolean()
      .optional()
      .describe('Act for real, if the person says yes. Only where later steps need a write to have happened'),
  }),
  hints: { readOnly: false },
  quotesPage: true,
  run: async (request, context): Promise<ToolResult> =>
    (await lessonBrowser(context)).service.act(request, context.call),
});
