import { z } from 'zod';
import { LEARN_MODES } from '../../shared/protocol/learning.ts';
import type { PendingDraft } from '../../shared/protocol/library.ts';
import { clip } from '../../shared/protocol/limits.ts';
import type { ToolResult } from '../../shared/protocol/result.ts';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { findKnownApp, learnApp, MODE_MEANINGS } from '../lifecycle/learn.ts';
import { defineTool } from './definition.ts';
import { checkOffered } from './learned-tools.ts';

const MODES = LEARN_MODES.map((mode) => `${mode}: ${MODE_MEANINGS[mode]}`).join('. ');

export const learnAppTool = defineTool({
  name: 'learn_app',
  description:
    'Explores a web app with its writes held back, and drafts tools for it. Takes up to 90 s. The drafts are not callable until the person approves them. An app that changes data when a page is merely opened cannot be stopped from doing so.',
  input: z.strictObject({
    url: z.string().describe('The page to start from'),
    name: z.string().optional().describe('A name for the app, in place of the one derived from its address'),
    mode: z.enum(LEARN_MODES).optional().describe(`Needed for an app that is already learned. ${MODES}`),
    budget_seconds: z.number().min(1).max(3600).optional().describe('How long to explore, in place of 90 s'),
    resume: z.boolean().optional().describe('Go on from where unfinished learning of this app stopped'),
  }),
  hints: { readOnly: false },
  quotesPage: true,
  async run({ url, name, mode, budget_seconds: budgetSeconds, resume }, context): Promise<ToolResult> {
    const known = await findKnownApp(context.store, url, name);
    if (known) checkOffered(known.app.name, context);
    const checkpoint = resume ? await context.store.findCheckpoint(parseWebUrl(url).href) : undefined;
    const outcome = await learnApp(context, { url, name, mode, budgetSeconds, resume: checkpoint }, context.call);
    const { app, drafts, skipped, pending } = outcome.stored;
    return {
      success: true,
      app: app.name,
      mode: outcome.mode,
      drafts: drafts.map(summarise),
      ...(pending?.removes.length && { removes: pending.removes }),
      skipped_as_dangerous: [
        ...new Set(skipped.filter(({ dangerous }) => dangerous).map(({ label }) => clip(label, 60))),
      ],
      ...(outcome.unfinished && { unfinished: `${outcome.unfinished} Call again with resume: true to go on.` }),
      next:
        drafts.length > 0
          ? `Call review_drafts to ask the person, or have them approve in Rote's side panel or with \`rote approve ${app.name}\`.`
          : 'Nothing awaits approval. To add a tool, use page_snapshot and page_act, then propose_tool.',
    };
  },
});

function summarise({ recipe, ticked, change }: PendingDraft): object {
  const { name, description, parameters, risk, confidence } = recipe;
  return {
    name,
    description: clip(description, 200),
    parameters: Object.keys(parameters.properties).map((key) => (parameters.required.includes(key) ? key : `${key}?`)),
    risk,
    confidence: confidence.score,
    proof: confidence.proof,
    ticked,
    ...(change !== 'added' && { change }),
  };
}
