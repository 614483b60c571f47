import { z } from 'zod';
import { identifierSchema, valueSchema } from './target.ts';

/** The keys and indexes that lead to a value in some data. */
export const pathSchema = z.array(z.union([z.string(), z.int().min(0).max(9999)])).max(24);
export type Path = z.infer<typeof pathSchema>;

const plainSchema = z.union([z.string(), z.number(), z.boolean(), z.null(), z.tuple([]), z.strictObject({})]);
export type Plain = z.infer<typeof plainSchema>;

/** The value is sought in the record or row that the call names, not in the whole answer. */
const inRow = z.boolean().optional();

/** Where an answer holds a value: in its JSON, in an attribute, or under a key in an inline script. */
export const spotSchema = z.union([
  z.strictObject({ inRow, path: pathSchema }),
  z.strictObject({
    inRow,
    selector: z.string(),
    attribute: z.string(),
    /** Of an address: a segment by its index, or a query key. */
    part: z.union([z.int(), z.string()]).optional(),
  }),
  z.strictObject({ script: z.string() }),
]);
export type Spot = z.infer<typeof spotSchema>;

export const keptSchema = z.strictObject({
  /** Where the value is kept. A `header` is taken from the app's own latest request. */
  kept: z.enum(['cookie', 'localStorage', 'sessionStorage', 'header']),
  name: z.string(),
  /** Where the entry is JSON. */
  path: pathSchema.optional(),
});
export type KeptPart = z.infer<typeof keptSchema>;

export const partSchema = z.union([
  z.string(),
  z.strictObject({ fixed: plainSchema }),
  z.strictObject({
    param: identifierSchema,
    escape: z.enum(['html', 'json', 'slug']).optional(),
    /** What the app sends for each value that was seen. Any other goes through the page. */
    choices: z.array(z.tuple([plainSchema, plainSchema])).optional(),
  }),
  // What an earlier read gives under this name.
  z.strictObject({ found: z.string() }),
  keptSchema,
  z.strictObject({ fresh: z.enum(['milliseconds', 'seconds', 'time', 'uuid']) }),
]);
export type Part = z.infer<typeof partSchema>;

export const entrySchema = z.strictObject({
  /** Starts with `path`, `query`, `header` or `body`. */
  at: pathSchema.min(1),
  /** One part keeps its type. Several are joined as text. */
  parts: z.array(partSchema).min(1),
  type: z.enum(['string', 'number']).optional(),
  /** It is sent only if this parameter is given, or only if it is not. */
  when: identifierSchema.optional(),
  unless: identifierSchema.optional(),
});
export type Entry = z.infer<typeof entrySchema>;

export const requestSchema = z.strictObject({
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
  /** For an API on another host or port of the app's own site. */
  origin: z
    .string()
    .regex(/^https?:\/\/[\w.:[\]-]+$/, 'must be an origin')
    .optional(),
  format: z.enum(['json', 'form', 'multipart']).optional(),
  entries: z.array(entrySchema).max(500),
});
export type RequestTemplate = z.infer<typeof requestSchema>;

/** How a list's end is known, and how its next part is asked for. */
export const listingSchema = z.strictObject({
  /** Leads to the records in a JSON answer. A page has its rows where the recipe's list says. */
  records: pathSchema.optional(),
  total: pathSchema.optional(),
  /** How many records a full part has. */
  size: z.int().positive().optional(),
  /** The most rows that were seen in a list that had no further part. */
  longest: z.int().optional(),
  /** Other values that the answer had whenever the list had no further part. */
  ends: z.array(z.tuple([pathSchema, plainSchema])).optional(),
  next: z
    .union([
      z.strictObject({ at: pathSchema, second: z.int(), step: z.int().positive() }),
      z.strictObject({ at: pathSchema, cursor: pathSchema }),
    ])
    .optional(),
});
export type Listing = z.infer<typeof listingSchema>;

export const readSchema = z.strictObject({
  /** Absent for the address of the tool's view. */
  request: requestSchema.optional(),
  /** Its answer is HTML. */
  isPage: z.boolean().optional(),
  listing: listingSchema.optional(),
  /** Exactly one row of the whole list must have this parameter's value: in JSON, at `key`. */
  row: z.strictObject({ param: identifierSchema, key: pathSchema.optional() }).optional(),
  gives: z.record(z.string(), spotSchema).optional(),
});
export type Read = z.infer<typeof readSchema>;

/** A form of the last page that was read. It is sent with the values that the server has put in it. */
export const formSchema = z.strictObject({
  inRow,
  /** The path that it is sent to, where `*` stands for any one segment. */
  action: z.string(),
  button: z.string().optional(),
  controls: z.array(z.strictObject({ name: z.string(), value: z.union([z.boolean(), valueSchema]) })),
  /** The form's values that the page does not send. */
  without: z.array(z.string()).optional(),
});
export type FormTemplate = z.infer<typeof formSchema>;

const cellPartSchema = z.strictObject({
  path: pathSchema,
  /** For an array: what is shown of each member, and what stands between them. */
  each: pathSchema.optional(),
  between: z.string().optional(),
  /** What the page shows for each value that was seen. */
  choices: z.array(z.tuple([plainSchema, z.string()])).optional(),
  /** It is HTML, of which the page shows the text. */
  isMarkup: z.boolean().optional(),
  /** It is an amount in hundredths. */
  inCents: z.boolean().optional(),
  /** Other places that fitted as well, and must still agree. */
  alike: z.array(pathSchema).optional(),
});
export type CellPart = z.infer<typeof cellPartSchema>;

/** How a JSON record becomes what the page shows of it. */
export const mappingSchema = z.strictObject({
  cells: z.record(identifierSchema, z.array(z.union([z.string(), cellPartSchema]))),
  /** What a cell shows in place of no value. */
  blanks: z.record(identifierSchema, z.string()).optional(),
  /** Values that every record seen had. The page may show a record with other values differently, or not at all. */
  expects: z.array(z.tuple([pathSchema, plainSchema])).optional(),
});
export type Mapping = z.infer<typeof mappingSchema>;

export const takenSchema = z.strictObject({
  param: identifierSchema,
  always: z.boolean().optional(),
  /** A character of each kind with which it was proven. The page may rewrite any other. */
  characters: z.string().optional(),
  /** The one value with which it was proven. */
  only: plainSchema.optional(),
});
export type Taken = z.infer<typeof takenSchema>;

/** The app's own requests, by which a tool does its work with no page loaded. */
export const directRouteSchema = z.strictObject({
  /** The calls that its proof covers. Any other goes through the page. */
  takes: z.array(takenSchema),
  /** In order. A reading tool's result comes from the last. */
  reads: z.array(readSchema).max(8),
  /** Pairs that were equal whenever it was proven, and must be so again. */
  holds: z.array(z.tuple([partSchema, partSchema])).optional(),
  /** Who is signed in, where no page that is read shows that. */
  account: z.record(z.string(), z.array(partSchema)).optional(),
  mapping: mappingSchema.optional(),
  write: z
    .strictObject({
      request: requestSchema,
      form: formSchema.optional(),
      /** The page sends it by leaving for its answer, not from a script. */
      navigates: z.boolean().optional(),
    })
    .optional(),
});
export type DirectRoute = z.infer<typeof directRouteSchema>;
