import { z } from 'zod';
import { clip } from '../result/limits.ts';
import type { DeclaredTool } from './page/channel.ts';

const DESCRIPTION_CHARACTERS = 1_000;
const MAX_SCHEMA_DEPTH = 64;

export interface InputSchema {
  type: 'object';
  properties?: Record<string, Record<string, unknown>>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A tool that a site declares. `origin` and `frame` come from the browser; the rest is the page's own word. */
export interface SiteTool {
  name: string;
  description: string;
  inputSchema: InputSchema;
  /** Why the declared schema cannot be used. Such a tool is listed, and refuses calls. */
  schemaError?: string;
  readOnly: boolean;
  form: boolean;
  origin: string;
  /** `top`, or the frame's index at each level below it, such as `0.2`. */
  frame: string;
}

const typeName = z.enum(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);

/** The keywords that a validator or an MCP client would trip over if they had the wrong shape. */
const keywords = z.looseObject({
  type: z.union([typeName, z.array(typeName)], 'not a JSON Schema type').optional(),
  required: z.array(z.string()).optional(),
  enum: z.array(z.unknown()).optional(),
  pattern: z.string().refine(isPattern, 'not a regular expression').optional(),
  get properties(): z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodType>> {
    return z.record(z.string(), subschema).optional();
  },
  get items(): z.ZodOptional<z.ZodType> {
    return z.union([subschema, z.array(subschema)]).optional();
  },
  get anyOf(): z.ZodOptional<z.ZodType> {
    return z.array(subschema).optional();
  },
});
/** `true` and `false` are schemas too. MCP clients take only their long forms. */
const subschema: z.ZodType = z.preprocess(
  (value) => (value === true ? {} : value === false ? { not: {} } : value),
  keywords,
);

export const inputSchemaSchema = keywords.extend({
  type: z.literal('object').default('object'),
}) as z.ZodType<InputSchema>;

export function toSiteTool({ schema, ...declared }: DeclaredTool, origin: string, path: number[]): SiteTool {
  const frame = path.map((index) => (index < 0 ? 'shadow' : index)).join('.') || 'top';
  const description = clip(declared.description, DESCRIPTION_CHARACTERS);
  return { ...declared, description, ...readSchema(schema ?? '{}'), origin, frame };
}

function readSchema(text: string): Pick<SiteTool, 'inputSchema' | 'schemaError'> {
  const broken = (why: string): ReturnType<typeof readSchema> => ({
    inputSchema: { type: 'object' },
    schemaError: clip(why, 200),
  });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return broken('it is circular, not JSON, or over the limit of 100,000 characters');
  }
  if (isDeeperThan(value, MAX_SCHEMA_DEPTH)) return broken(`it is nested more than ${MAX_SCHEMA_DEPTH} deep`);
  const parsed = inputSchemaSchema.safeParse(value);
  if (parsed.success) return { inputSchema: parsed.data };
  const [issue] = parsed.error.issues;
  return broken(`${issue?.path.join('.') || 'its root'}: ${issue?.message}`);
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}

function isPattern(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern));
  } catch {
    return false;
  }
}
