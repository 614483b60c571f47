import { z } from 'zod';
import type { ToolResult } from '../../shared/result/result.ts';
import { validateApp } from '../lifecycle/validate.ts';
import { defineTool } from './definition.ts';
import { checkOffered } from './learned-tools.ts';

export const validateAppTool = defineTool({
  name: 'validate_app',
  description:
    "Tries each of an app's approved tools, reads for real and writes with the write held back, and reports which work. `passing` is false under a 70% pass rate; learn_app with mode `repair` mends what it can.",
  input: z.strictObject({ app: z.string().describe('Its name in list_apps') }),
  hints: { readOnly: true },
  quotesPage: true,
  async run({ app }, context): Promise<ToolResult> {
    const name = app.trim().toLowerCase();
    checkOffered(name, context);
    const { validation } = await validateApp(context, name, {}, context.call);
    return { success: true, app: name, ...validation };
  },
});
