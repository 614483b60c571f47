import { z } from 'zod';
import { fieldSchema, identifierSchema, listSchema, targetSchema, valueSchema } from './target.ts';

const common = {
  /** Run only when this parameter is given. A step that takes its value from an absent parameter is skipped too. */
  when: identifierSchema.optional(),
  /** This step makes the change. Once it is reached, the run is never retried. */
  commits: z.boolean().optional(),
};
const onTarget = { ...common, target: targetSchema };

/** Starts with one slash, so it cannot name another origin. */
export const urlTemplateSchema = z.string().regex(/^\/(?![/\\])\S*$/, 'must be a path such as /items/{id}');

export const stepSchema = z.discriminatedUnion('do', [
  z.strictObject({ ...common, do: z.literal('open'), url: urlTemplateSchema }),
  z.strictObject({ ...onTarget, do: z.literal('click') }),
  z.strictObject({ ...onTarget, do: z.literal('double_click') }),
  z.strictObject({ ...onTarget, do: z.literal('right_click') }),
  z.strictObject({ ...onTarget, do: z.literal('hover') }),
  // With `appends`, the value becomes a further line, and the field's text stays.
  z.strictObject({ ...onTarget, do: z.literal('fill'), value: valueSchema, appends: z.boolean().optional() }),
  // The value is an option's text, or an array of them.
  z.strictObject({ ...onTarget, do: z.literal('select'), value: valueSchema }),
  z.strictObject({
    ...onTarget,
    do: z.literal('set_checked'),
    value: z.union([z.boolean(), valueSchema]),
    /** For a toggle that swaps its label: the control that stands in the target's place while it is on. */
    whenOn: targetSchema.optional(),
    /** The box picks its row for an action on all ticked rows, so no other row may be ticked. */
    alone: z.boolean().optional(),
  }),
  // A key name or a chord: `Enter`, `Control+s`. `Mod` is Meta on macOS and Control elsewhere.
  z.strictObject({ ...common, do: z.literal('press'), key: z.string().min(1), target: targetSchema.optional() }),
  z.strictObject({ ...onTarget, do: z.literal('drag'), to: targetSchema }),
  // The value is `{name, mime_type?, text | base64}`.
  z.strictObject({ ...onTarget, do: z.literal('upload'), value: valueSchema }),
  z.strictObject({ ...onTarget, do: z.literal('download') }),
  z.strictObject({
    ...common,
    do: z.literal('scroll'),
    to: z.enum(['top', 'bottom', 'target']),
    target: targetSchema.optional(),
  }),
  z.strictObject({
    ...common,
    do: z.literal('wait_for'),
    target: targetSchema.optional(),
    text: valueSchema.optional(),
    gone: z.boolean().optional(),
  }),
  // Answers the native dialog that the step before it raises.
  z.strictObject({ ...common, do: z.literal('answer_dialog'), accept: z.boolean(), value: valueSchema.optional() }),
  // Where the step before it led to a page or a dialog that asks whether to go on with `action`, it says yes.
  z.strictObject({ ...common, do: z.literal('confirm'), action: z.string().min(1) }),
  // Rows of `list` become `items`, paged by the `limit` and `offset` parameters. `fields` become `item`.
  z.strictObject({
    ...common,
    do: z.literal('read'),
    list: listSchema.optional(),
    fields: z.array(fieldSchema).optional(),
    /** The element that holds `fields`; the page when absent. */
    target: targetSchema.optional(),
  }),
]);
export type Step = z.infer<typeof stepSchema>;
export type StepOf<Kind extends Step['do']> = Extract<Step, { do: Kind }>;

export function picksRow(step: Step): boolean {
  return step.do === 'set_checked' && step.alone === true;
}

/** One proof that a write happened. The engine also looks for errors in the response and on the page, always. */
export const checkSchema = z.discriminatedUnion('check', [
  z.strictObject({
    check: z.literal('request'),
    /** An HTTP method, `SOCKET` for a WebSocket frame, or `*` for any write. */
    method: z.string(),
    /** The request's path, where `*` stands for any one segment. */
    path: z.string(),
    /** Where one address serves many purposes: the GraphQL field, the procedure or the action that it must name. */
    operation: z.string().min(1).optional(),
    /** The parameter that holds the id of the record, which the request must name. */
    record: identifierSchema.optional(),
    /** Parameters whose values the request must carry. */
    carries: z.array(identifierSchema).optional(),
  }),
  z.strictObject({ check: z.literal('storage'), carries: z.array(identifierSchema).optional() }),
  z.strictObject({ check: z.literal('text'), text: valueSchema }),
  z.strictObject({ check: z.literal('row'), list: listSchema, key: valueSchema, gone: z.boolean().optional() }),
  z.strictObject({ check: z.literal('target'), target: targetSchema, gone: z.boolean().optional() }),
]);
export type Check = z.infer<typeof checkSchema>;

export function writesBySocket({ outcome }: { outcome: Check[] }): boolean {
  return outcome.some((check) => check.check === 'request' && check.method === 'SOCKET');
}
