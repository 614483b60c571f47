import { z } from 'zod';
import { type CallRecord, POLICIES } from '../../shared/protocol/authority.ts';
import { VERDICTS } from '../../shared/protocol/held.ts';
import type { PinnedTool, ValidationReport } from '../../shared/protocol/library.ts';
import { appSchema } from '../../shared/recipe/app.ts';
import { argumentsSchema, draftSchema, recipeSchema, repairSchema, riskSchema } from '../../shared/recipe/recipe.ts';

/** What a person chose to call a tool. Format 1 kept it beside the recipe, where it is now only read. */
const wordingSchema = z.object({ name: z.string().optional(), description: z.string().optional() });

const approvedToolSchema = z.object({
  recipe: recipeSchema,
  /** Taken at approval, so a recipe edited in the file afterwards does not run. */
  hash: z.string(),
  policy: z.enum(POLICIES),
  repairs: z.array(repairSchema),
  /** Tools that were first approved together share a round. Later rounds have higher numbers. */
  round: z.int().default(0),
  wording: wordingSchema.optional(),
});
export type ApprovedTool = z.infer<typeof approvedToolSchema>;

export const callRecordSchema = z.looseObject({
  tool: z.string(),
  at: z.string(),
  milliseconds: z.number(),
  success: z.boolean(),
}) as z.ZodType<CallRecord>;

const outcomeSchema = z.object({
  tool: z.string(),
  passed: z.boolean(),
  how: z.enum(['live', 'rehearsed', 'skipped']),
  error: z.string().optional(),
});

export const reportSchema: z.ZodType<ValidationReport> = z.object({
  at: z.string(),
  passing: z.boolean(),
  passRate: z.number(),
  tools: z.array(outcomeSchema.extend({ confidence: z.number().min(0).max(1), at: z.string().optional() })),
  warnings: z.array(z.string()),
  leftovers: z.array(z.string()),
  unexplored: z.array(z.string()),
  scenario: z.array(outcomeSchema.extend({ args: argumentsSchema })).default([]),
});

/** `state.json`: the one file that says what is approved. Everything generated follows from it. */
export const stateSchema = z.object({
  app: appSchema,
  version: z
    .string()
    .regex(/^\d+\.\d+\.\d+$/)
    .optional(),
  approvedAt: z.string().optional(),
  profile: z.string().optional(),
  tools: z.array(approvedToolSchema),
  validation: reportSchema.optional(),
  /** Only servers of format 1 note calls here. Later ones have the call log. */
  recentCalls: z.array(callRecordSchema),
});
export type State = z.infer<typeof stateSchema>;

/** `state.json` with its recipes checked only as far as listing them needs, which is many times faster. */
export const stateOutlineSchema = stateSchema.extend({
  tools: z.array(
    approvedToolSchema.extend({
      recipe: z.looseObject({
        name: recipeSchema.shape.name,
        description: z.string(),
        risk: recipeSchema.shape.risk,
        intent: z.looseObject({ effect: z.string() }),
        parameters: z.looseObject({
          type: z.literal('object'),
          properties: z.record(z.string(), z.looseObject({})),
          required: z.array(z.string()).optional(),
        }),
      }),
    }),
  ),
}) as unknown as z.ZodType<State>;

const storedDraftSchema = draftSchema.extend({ wording: wordingSchema.optional() });
export type StoredDraft = z.infer<typeof storedDraftSchema>;

/** `drafts.json`. Its app and profile take effect at approval. */
export const pendingSchema = z.object({
  app: appSchema,
  profile: z.string().optional(),
  mode: z.enum(['fresh', 'extend', 'repair']),
  /** The app's version when the drafts were made. */
  basedOn: z.string().optional(),
  drafts: z.array(storedDraftSchema),
});
export type Pending = z.infer<typeof pendingSchema>;

/** What the person has decided about one operation. It outlasts the operation's drafts and tools. */
const decisionSchema = wordingSchema.extend({
  /** The `id` of its recipes. */
  id: z.string(),
  /** Its identity, once exploring has found it. */
  operation: z.string().optional(),
  /** The name of each parameter, by where its value goes. */
  parameters: z.record(z.string(), z.string()).optional(),
  ticked: z.boolean().optional(),
  policy: z.enum(POLICIES).optional(),
  /** The risk that it showed when it was ticked or set free to call. */
  risk: riskSchema.optional(),
  /** The name that its draft had when it was removed. */
  removed: z.string().optional(),
});
export type Decision = z.infer<typeof decisionSchema>;

/** `decisions.json`. It is a file of its own because a generated server of format 1 rewrites `state.json` with only what it knows. */
export const decisionsSchema = z.object({ decisions: z.array(decisionSchema) });

/** `exploration/traces.json`. */
export const evidenceSchema = z.object({
  traces: z.array(z.looseObject({ source: z.string(), place: z.looseObject({ url: z.string() }) })),
  replays: z.record(z.string(), z.unknown()).optional(),
});

/** The part of `exploration/log.json` that is shown again. */
export const logSchema = z.object({
  skipped: z.array(
    z.object({ id: z.string(), label: z.string(), url: z.string(), reason: z.string(), dangerous: z.boolean() }),
  ),
  unexplored: z.array(z.string()),
  types: z.array(z.object({ name: z.string(), gaps: z.array(z.string()) })).optional(),
});

export const pinnedToolSchema: z.ZodType<PinnedTool> = z.object({
  url: z.url({ protocol: /^https?$/ }),
  origin: z.string(),
  name: z.string().min(1),
  description: z.string(),
  inputSchema: z.record(z.string(), z.unknown()),
});

export const settingsSchema = z.object({
  allowedOrigins: z.array(z.string()).default([]),
  pinnedTools: z.array(pinnedToolSchema).default([]),
});
export type Settings = z.infer<typeof settingsSchema>;

export const checkpointSchema = z.object({
  app: appSchema,
  drafts: z.array(draftSchema),
  state: z.unknown(),
  storedAs: z.string().optional(),
  isSeparate: z.boolean().optional(),
});

export const heldRequestSchema = z.object({
  request: z.string(),
  page: z.string(),
  control: z.string().optional(),
  unneeded: z.boolean().optional(),
  verdict: z.enum(VERDICTS).optional(),
  changed: z.string().optional(),
  seen: z.boolean().optional(),
});

/** `requests.json`. */
export const requestsSchema = z.object({ origins: z.record(z.string(), z.array(heldRequestSchema)) });
export type HeldByOrigin = z.infer<typeof requestsSchema>['origins'];

/** `accounts.json`. */
export const accountsSchema = z.object({ origins: z.record(z.string(), z.array(z.record(z.string(), z.string()))) });
