import { z } from 'zod';
import { unusedName } from '../language/words.ts';

export const identifierSchema = z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, 'must be snake_case, at most 64 characters');

/** `wanted`, or that with a number where it is taken, still short enough for an identifier. */
export function freeIdentifier(wanted: string, isTaken: (name: string) => boolean): string {
  return isTaken(wanted) ? unusedName(wanted.slice(0, 60), isTaken) : wanted;
}

/** A fixed text, or the value that the caller gives for a parameter. */
export const valueSchema = z.union([z.string(), z.strictObject({ param: identifierSchema })]);
export type Value = z.infer<typeof valueSchema>;

export const locatorSchema = z.discriminatedUnion('by', [
  z.strictObject({ by: z.literal('role'), role: z.string(), name: z.string() }),
  z.strictObject({ by: z.literal('attribute'), name: z.string(), value: z.string() }),
  z.strictObject({ by: z.literal('label'), text: z.string() }),
  z.strictObject({ by: z.literal('role_text'), role: z.string(), text: z.string() }),
  z.strictObject({ by: z.literal('css'), selector: z.string() }),
  z.strictObject({ by: z.literal('text'), text: z.string() }),
  z.strictObject({ by: z.literal('position'), selector: z.string() }),
]);
export type Locator = z.infer<typeof locatorSchema>;

/** What an element looked like when it was learned. It confirms a locator's match, and finds the element when none does. */
export const fingerprintSchema = z.strictObject({
  tag: z.string(),
  role: z.string().optional(),
  name: z.string().optional(),
  text: z.string().optional(),
  classes: z.array(z.string()).optional(),
  attributes: z.record(z.string(), z.string()).optional(),
  /** The kinds and names of the forms, dialogs and landmarks around it, innermost first. */
  context: z.array(z.string()).optional(),
  /** The names of the controls near it. A candidate with one of these names is the neighbour, not the target. */
  neighbours: z.array(z.string()).optional(),
  /** How many other elements had the same role and name. */
  twins: z.int().optional(),
  /** Where those elements were in repeated blocks: the words that only this element's block had. */
  beside: z.array(z.string()).optional(),
  /** How many times the surrounding text grows on the way from the element up to that block. */
  besideDepth: z.int().optional(),
  /** Traits of its markup that none of its look-alikes had: a part of an address, an attribute, a class, an icon. */
  marks: z.array(z.string()).optional(),
  /** The similarity of the most alike other control, which a repair must beat. */
  rival: z.number().optional(),
});
export type Fingerprint = z.infer<typeof fingerprintSchema>;

export const fieldSchema = z.strictObject({
  name: identifierSchema,
  /** CSS below the row or page; absent for the row itself. */
  selector: z.string().optional(),
  /** A table column's header, or the label that stands before the value. Tried before `selector`. */
  label: z.string().optional(),
  read: z.enum(['text', 'texts', 'href', 'checked', 'value', 'frame']).default('text'),
  /** A date or number that the page rounds, as in "3 days ago", is read as its markup has it. */
  exact: z.boolean().optional(),
  /** With `href`, one part of the link: a segment of its path and hash route by index, or a query key. */
  part: z.union([z.int(), z.string()]).optional(),
});
export type Field = z.infer<typeof fieldSchema>;

export const listSchema = z.strictObject({
  /** CSS that matches each row. */
  rows: z.string(),
  fields: z.array(fieldSchema).min(1),
  /** The field by which a person names a row. */
  key: identifierSchema,
  /** The rows' tag and the container's context, to find the list again after a redesign. */
  fingerprint: fingerprintSchema.optional(),
});
export type List = z.infer<typeof listSchema>;

const elementShape = {
  /** Plain words, such as `the "Save" button`. */
  description: z.string(),
  /** Best first. Empty only with `row`, where it means the row's key element. */
  locators: z.array(locatorSchema),
  fingerprint: fingerprintSchema.optional(),
  /** The shadow hosts above it, outermost first. */
  shadow: z.array(z.strictObject({ host: z.string(), closed: z.boolean().optional() })).optional(),
};

export const targetSchema = z.strictObject({
  ...elementShape,
  /** The iframes above it, outermost first. */
  frames: z.array(z.strictObject(elementShape)).optional(),
  /** Narrows the search to the one row whose key equals the value. */
  row: z.strictObject({ list: listSchema, key: valueSchema }).optional(),
});
export type Target = z.infer<typeof targetSchema>;
