import type { Toolset } from '../definition.ts';
import { getTool } from './get-tool.ts';
import { pageAct, pageScreenshot, pageSnapshot } from './page-tools.ts';
import { addToolPrompt, learnWebappPrompt } from './prompts.ts';
import { proposeTool } from './propose-tool.ts';
import { reviewDrafts } from './review-drafts.ts';

export const teachToolset: Toolset = {
  tools: [pageSnapshot, pageScreenshot, pageAct, getTool, proposeTool, reviewDrafts],
  prompts: [learnWebappPrompt, addToolPrompt],
};
