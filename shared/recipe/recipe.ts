import { z } from 'zod';
import { directRouteSchema } from './direct-route.ts';
import { checkSchema, stepSchema, urlTemplateSchema } from './step.ts';
import { identifierSchema, listSchema, targetSchema } from './target.ts';
import { parametersUsedBy } from './walk.ts';

export const argumentsSchema = z.record(z.string(), z.unknown());
export type Arguments = z.infer<typeof argumentsSchema>;

/** The JSON Schema of one parameter. Further keywords are kept and enforced. */
export const parameterSchema = z.looseObject({
  type: z.enum(['string', 'number', 'integer', 'boolean', 'array', 'object']),
  description: z.string().optional(),
  enum: z.array(z.union([z.string(), z.number()])).optional(),
  default: z.unknown().optional(),
  format: z.string().optional(),
});
export type Parameter = z.infer<typeof parameterSchema>;

export const parametersSchema = z.object({
  type: z.literal('object'),
  properties: z.record(identifierSchema, parameterSchema),
  required: z.array(identifierSchema).default([]),
});
export type Parameters = z.infer<typeof parametersSchema>;

export const riskSchema = z.enum(['safe', 'cautious', 'dangerous']);
export type Risk = z.infer<typeof riskSchema>;

export const categorySchema = z.enum(['data_retrieval', 'data_entry', 'content_editing', 'workflow', 'navigation']);
export type Category = z.infer<typeof categorySchema>;

export const effectSchema = z.enum(['list', 'search', 'get', 'create', 'update', 'toggle', 'delete', 'act']);
export type Effect = z.infer<typeof effectSchema>;

export const confidenceSchema = z.strictObject({
  score: z.number().min(0).max(1),
  /** `verified` has run for real; `rehearsed` has run with its writes held back. */
  proof: z.enum(['unproven', 'rehearsed', 'verified']),
  evidence: z.array(z.string()),
});
export type Confidence = z.infer<typeof confidenceSchema>;

/** Where a read finds a record's id, if it is given that record's name instead. */
export const lookupSchema = z.strictObject({
  param: identifierSchema,
  /** Ids have this many characters and no space. Where it is absent, they are numbers. */
  length: z.int().positive().optional(),
  url: urlTemplateSchema,
  /** Its rows have the names, and the ids in the field `id`. */
  list: listSchema,
});
export type Lookup = z.infer<typeof lookupSchema>;

export function isId(value: string, { length }: Pick<Lookup, 'length'>): boolean {
  return length ? value.length === length && !/\s/.test(value) : /^\d+$/.test(value);
}

export const LONGEST_DESCRIPTION = 1000;

export const recipeSchema = z
  .strictObject({
    /** The name it was first drafted under. It stays when the tool is renamed or learned again. */
    id: identifierSchema,
    name: identifierSchema,
    description: z.string().min(1).max(LONGEST_DESCRIPTION),
    kind: z.enum(['single_action', 'multi_step', 'parameterised', 'query']),
    category: categorySchema,
    /** What it does to which kind of record. `create` and `delete` of one entity undo each other. */
    intent: z.strictObject({ effect: effectSchema, entity: z.string() }),
    risk: riskSchema,
    parameters: parametersSchema,
    /** Where the steps start, below the app's origin. The guard is an element that proves the page is this view. */
    view: z.strictObject({
      url: urlTemplateSchema,
      guard: targetSchema.optional(),
      /** The app keeps its data in the browser, so an open page is never behind a server. */
      local: z.boolean().optional(),
      lookup: lookupSchema.optional(),
      /** The window's width when it was learned. Rote's own tabs take it on. */
      width: z.int().min(320).max(4096).optional(),
    }),
    steps: z.array(stepSchema).max(200),
    /** Every check must pass. */
    outcome: z.array(checkSchema),
    /** Tried before the steps. */
    direct: directRouteSchema.optional(),
    /** `read` returns what the read steps found; `change` returns the URL reached and the app's message. */
    returns: z.enum(['read', 'change']),
    confidence: confidenceSchema,
    /** Arguments that worked while learning. They may quote the person's data, so exports leave them out. */
    sample: argumentsSchema.optional(),
  })
  .superRefine((recipe, context): void => {
    const complain = (message: string): void => context.addIssue({ code: 'custom', message });
    for (const name of [...parametersUsedBy(recipe), ...recipe.parameters.required]) {
      if (!Object.hasOwn(recipe.parameters.properties, name)) complain(`parameter "${name}" is used but not declared`);
    }
    if (recipe.risk !== 'safe' && recipe.outcome.length === 0) complain('a tool that writes needs an outcome check');
    if (recipe.risk !== 'safe' && recipe.view.lookup) complain('only a safe tool takes a name for an id');
    if (recipe.risk === 'safe' && recipe.steps.some((step) => step.commits)) complain('a safe tool cannot commit');
    if (recipe.direct && (recipe.risk === 'safe') === (recipe.direct.write !== undefined))
      complain('a direct route writes if its tool does, and only then');
  });
export type Recipe = z.infer<typeof recipeSchema>;

export const draftSchema = z.strictObject({
  recipe: recipeSchema,
  /** The identity of what it does, where exploring found it. */
  operation: z.string().optional(),
  /** Proposed for approval without a further look. */
  ticked: z.boolean(),
  /** Why it starts unticked and at Ask, though it is not known to be dangerous. */
  caution: z.string().optional(),
  source: z.enum(['explored', 'recorded', 'taught', 'imported']),
});
export type Draft = z.infer<typeof draftSchema>;

/** A target or list as the engine found it again. `path` leads to it in the recipe, such as `steps.2.target`. */
export const repairSchema = z.strictObject({ path: z.string(), replacement: z.unknown(), reason: z.string() });
export type Repair = z.infer<typeof repairSchema>;
