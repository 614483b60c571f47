import { z } from 'zod';
import { findKnownApp, learnApp, MODE_MEANINGS } from '../../shared/lifecycle/learn.ts';
import { awaitsVerdict, describeAlarm, isAlarm, MARKING_HINT } from '../../shared/protocol/held.ts';
import { LEARN_MODES } from '../../shared/protocol/learning.ts';
import type { PendingDraft } from '../../shared/protocol/library.ts';
import { originOf } from '../../shared/recipe/app.ts';
import { showRequest } from '../../shared/requests/signature.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import { learnSetting } from '../lifecycle/context.ts';
import { defineTool } from './definition.ts';
import { checkOffered } from './learned-tools.ts';

const MOST_HELD = 10;
const MOST_GAPS = 20;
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
    const outcome = await learnApp(learnSetting(context), { url, name, mode, budgetSeconds, resume }, context.call);
    if (!outcome.stored)
      throw new RoteError(
        'state_error',
        `${outcome.unfinished} No tools had been found yet.`,
        'Call again with resume: true to go on.',
      );
    const gaps = (outcome.types ?? []).flatMap(({ name: type, gaps: effects }) =>
      effects.map((effect) => `${effect} ${type}`),
    );
    const { app, drafts, skipped, held, pending } = outcome.stored;
    const waiting = held.filter(awaitsVerdict).map(({ request }) => showRequest(request, originOf(app)));
    const alarms = held.filter(isAlarm).map(describeAlarm);
    return {
      success: true,
      app: app.name,
      mode: outcome.mode,
      drafts: drafts.map(summarise),
      gaps: gaps.slice(0, MOST_GAPS),
      ...(pending?.removes.length && { removes: pending.removes }),
      skipped_as_dangerous: [
        ...new Set(skipped.filter(({ dangerous }) => dangerous).map(({ label }) => clip(label, 60))),
      ],
      ...(waiting.length > 0 && { held_reads: waiting.slice(0, MOST_HELD), hint: MARKING_HINT }),
      ...(alarms.length > 0 && { tell_the_person: alarms }),
      ...(outcome.unfinished && { unfinished: `${outcome.unfinished} Call again with resume: true to go on.` }),
      next:
        drafts.length > 0
          ? `Call review_drafts to ask the person, or have them approve in Rote's side panel or with \`rote approve ${app.name}\`.`
          : 'Nothing awaits approval. To add a tool, use page_snapshot and page_act, then propose_tool.',
    };
  },
});

function summarise({ recipe, ticked, caution, change }: PendingDraft): object {
  const { name, description, parameters, risk, confidence } = recipe;
  return {
    name,
    description: clip(description, 200),
    parameters: Object.keys(parameters.properties).map((key) => (parameters.required.includes(key) ? key : `${key}?`)),
    risk,
    confidence: confidence.score,
    proof: confidence.proof,
    ticked,
    caution,
    ...(change !== 'added' && { change }),
  };
}
