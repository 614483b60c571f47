import { z } from 'zod';
import { findKnownApp, type LearnOutcome, learnApp, MODE_MEANINGS } from '../../shared/lifecycle/learn.ts';
import { awaitsVerdict, describeAlarm, isAlarm, MARKING_HINT } from '../../shared/protocol/held.ts';
import { LEARN_MODES, OUT_OF_TIME } from '../../shared/protocol/learning.ts';
import type { PendingDraft, StoredApp } from '../../shared/protocol/library.ts';
import { originOf, parseWebUrl } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import { showRequest } from '../../shared/requests/signature.ts';
import { clip, LIMITS } from '../../shared/result/limits.ts';
import { RoteError, type ToolResult } from '../../shared/result/result.ts';
import { learnSetting } from '../lifecycle/context.ts';
import { defineTool } from './definition.ts';
import { checkOffered } from './learned-tools.ts';
import { Learnings, type SoFar } from './learnings.ts';

const MOST_HELD = 10;
const MOST_GAPS = 20;
/** The drafts so far say more than the server's own answer that a call goes on, so they come first. */
const SHARE_OF_DEADLINE = 0.9;
const MODES = LEARN_MODES.map((mode) => `${mode}: ${MODE_MEANINGS[mode]}`).join('. ');

const learnings: Learnings = new Learnings();

export const learnAppTool = defineTool({
  name: 'learn_app',
  description: `Explores a web app with its writes held back, and drafts tools for it. Takes up to ${LIMITS.learningSeconds} s. The drafts are not callable until the person approves them. An app that changes data when a page is merely opened cannot be stopped from doing so.`,
  input: z.strictObject({
    url: z.string().describe('The page to start from'),
    name: z.string().optional().describe('A name for the app, in place of the one derived from its address'),
    mode: z.enum(LEARN_MODES).optional().describe(`Needed for an app that is already learned. ${MODES}`),
    budget_seconds: z
      .number()
      .min(1)
      .max(3600)
      .optional()
      .describe(`How long to explore, in place of ${LIMITS.learningSeconds} s`),
    wait_seconds: z
      .number()
      .min(0)
      .max(3600)
      .optional()
      .describe(
        'Answer after this long with the drafts so far and running: true. Learning goes on, and the same call joins it again',
      ),
    resume: z.boolean().optional().describe('Go on from where earlier learning of this app stopped or ran out of time'),
  }),
  hints: { readOnly: false },
  quotesPage: true,
  async run({ budget_seconds: budgetSeconds, wait_seconds: waitSeconds, ...order }, context): Promise<ToolResult> {
    const { store, call, answerMs } = context;
    const known = await findKnownApp(store, order.url, order.name);
    if (known) checkOffered(known.app.name, context);
    const { outcome, soFar } = await learnings.run(
      JSON.stringify([call.client, parseWebUrl(order.url).href, order.name?.toLowerCase(), order.mode]),
      (own) => learnApp(learnSetting(context), { ...order, budgetSeconds }, own),
      call,
      waitSeconds === undefined ? answerMs && answerMs * SHARE_OF_DEADLINE : waitSeconds * 1000,
    );
    if (!outcome) return stillRunning(soFar);
    if (!outcome.stored)
      throw new RoteError(
        'state_error',
        `${outcome.unfinished} No tools had been found yet.`,
        'Call again with resume: true to go on.',
      );
    // The person may have reviewed the drafts since learning ended.
    return finished(outcome, await store.getApp(outcome.stored.app.name));
  },
});

function stillRunning({ message, checkpoint, gaps = [] }: SoFar): ToolResult {
  return {
    success: true,
    running: true,
    doing: clip(message, 200),
    drafts: checkpoint?.drafts.map(summarise) ?? [],
    gaps: gaps.slice(0, MOST_GAPS),
    next: 'Learning goes on, and these drafts may change. Make the same call again to wait for its end.',
  };
}

const HELD_HINT = `held_reads are requests that Rote did not send, so a page may have lacked data. ${MARKING_HINT}`;

function finished({ mode, unfinished, isOutOfTime }: LearnOutcome, stored: StoredApp): ToolResult {
  const { app, drafts, gaps, skipped, held, pending } = stored;
  const waiting = held.filter(awaitsVerdict).map(({ request }) => showRequest(request, originOf(app)));
  const alarms = held.filter(isAlarm).map(describeAlarm);
  return {
    success: true,
    app: app.name,
    mode,
    drafts: drafts.map(summarise),
    gaps: gaps.slice(0, MOST_GAPS),
    ...(pending?.removes.length && { removes: pending.removes }),
    skipped_as_dangerous: [
      ...new Set(skipped.filter(({ dangerous }) => dangerous).map(({ label }) => clip(label, 60))),
    ],
    ...(waiting.length > 0 && { held_reads: waiting.slice(0, MOST_HELD), hint: HELD_HINT }),
    ...(alarms.length > 0 && { tell_the_person: alarms }),
    ...(unfinished && { unfinished: `${unfinished} Call again with resume: true to go on.` }),
    ...(isOutOfTime && { out_of_time: `${OUT_OF_TIME} Call again with resume: true to keep learning.` }),
    next:
      drafts.length > 0
        ? `Call review_drafts to ask the person, or have them approve in Rote's side panel or with \`rote approve ${app.name}\`.`
        : 'Nothing awaits approval. To add a tool, use page_snapshot and page_act, then propose_tool.',
  };
}

function summarise({ recipe, ticked, caution, change }: Draft & Partial<PendingDraft>): object {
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
