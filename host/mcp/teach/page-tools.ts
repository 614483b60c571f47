import { z } from 'zod';
import type { EndedCall } from '../../../shared/protocol/activity-entry.ts';
import { parseWebUrl } from '../../../shared/recipe/app.ts';
import type { ToolResult } from '../../../shared/result/result.ts';
import { HIDDEN } from '../../../shared/result/secrets.ts';
import { type PageStep, pageStepSchema } from '../../../shared/teach/requests.ts';
import { defineTool } from '../definition.ts';
import { browserForPage, lessonBrowser, noteLesson } from './lesson-browser.ts';

const refSchema = z.coerce.number().int().positive();
const taskSchema = z.string().trim().min(1).max(500).optional();

export const pageSnapshot = defineTool({
  name: 'page_snapshot',
  description:
    'Outlines a page, signed in as the person, with a ref for each control, as in [12 button Save]. To do something that no tool does, give url and task, then page_act. With only a url, writes are held back. With neither it shows the current page.',
  input: z.strictObject({
    url: z.string().optional().describe('Starts over there, and forgets the steps so far'),
    task: taskSchema.describe('What you are about to do for real, in a sentence. The person is asked once'),
    region: refSchema.optional().describe('A ref: show only what it holds, in full, with refs for its texts'),
    text: z.string().trim().min(1).optional().describe('Show only the lines that hold this text, with refs for it'),
  }),
  hints: { readOnly: true },
  quotesPage: true,
  logAs: (): Partial<EndedCall> => ({ kind: 'teaching' }),
  async run({ url: typed, ...request }, context): Promise<ToolResult> {
    const url = typed?.trim() ? parseWebUrl(typed).href : undefined;
    const browser = await (url ? browserForPage(url, context) : lessonBrowser(context));
    const result = await browser.service.snapshot({ url, ...request }, context.call);
    noteLesson(String(result.url), browser, context);
    return result;
  },
});

export const pageScreenshot = defineTool({
  name: 'page_screenshot',
  description: 'A picture of the current page or of one ref, for what an outline cannot show. Secrets are covered.',
  input: z.strictObject({ ref: refSchema.optional() }),
  hints: { readOnly: true },
  quotesPage: true,
  showsPicture: true,
  logAs: (_args, { picture: _picture, ...result }): Partial<EndedCall> => ({
    kind: 'teaching',
    result: result as ToolResult,
  }),
  run: async (request, context): Promise<ToolResult> =>
    (await lessonBrowser(context)).service.screenshot(request, context.call),
});

export const pageAct = defineTool({
  name: 'page_act',
  description:
    'Performs steps on refs, and returns what changed. In a task they are real, and every value and clicked row becomes a parameter. Otherwise they are rehearsed: nothing is stored, and only what `param` and `row` name varies. Dangerous controls ask the person. The steps add up until propose_tool.',
  input: z.strictObject({
    steps: z.array(pageStepSchema).min(1).max(50),
    task: taskSchema.describe('Begins a task on this page'),
    done: z.boolean().optional().describe('Ends the task after these steps'),
    live: z.boolean().optional().describe('Outside a task: act for real, if the person says yes to these steps'),
  }),
  hints: { readOnly: false },
  quotesPage: true,
  logAs: (args, { forLog, ...result }): Partial<EndedCall> => {
    // Only the page can tell that a field is no secret's.
    const { openly = [] } = (forLog ?? {}) as { openly?: number[] };
    const steps = [args.steps].flat().map((step, index) => {
      const { value, ...rest } = { ...(step as PageStep) };
      return value === undefined ? rest : { ...rest, value: openly.includes(index) ? value : HIDDEN };
    });
    return {
      kind: 'teaching',
      args: { ...args, steps },
      written: result.sent as string[] | undefined,
      result: result as ToolResult,
    };
  },
  run: async (request, context): Promise<ToolResult> =>
    (await lessonBrowser(context)).service.act(request, context.call),
});
