import { z } from 'zod';
import { LIMITS } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';

export interface FormField {
  name: string;
  /** `json` takes whatever the simpler controls cannot express. */
  control: 'text' | 'number' | 'choice' | 'choices' | 'lines' | 'file' | 'json';
  required: boolean;
  description?: string;
  /** The values of a `choice` or `choices`. The form holds their indexes, so they keep their types. */
  options: unknown[];
  fallback?: unknown;
}

/** The name of the one field of a schema that names no properties but is not a plain object either. */
const WHOLE = 'arguments (JSON)';

// A site's schema may be anything, so each keyword that is not as expected is dropped by itself.
const keywordsSchema = z
  .object({
    type: z.union([z.string(), z.array(z.string())]).catch([]),
    description: z.string().optional().catch(undefined),
    enum: z.array(z.unknown()).optional().catch(undefined),
    const: z.unknown().optional(),
    default: z.unknown().optional(),
    items: z.unknown().optional(),
    properties: z.record(z.string(), z.unknown()).optional().catch(undefined),
    required: z.array(z.unknown()).optional().catch(undefined),
    additionalProperties: z.unknown().optional(),
    $ref: z.unknown().optional(),
    anyOf: z.array(z.unknown()).optional().catch(undefined),
    oneOf: z.array(z.unknown()).optional().catch(undefined),
    allOf: z.unknown().optional(),
  })
  .catch({ type: [] });
type Keywords = z.infer<typeof keywordsSchema>;

export function fieldsOf(schema: unknown): FormField[] {
  const root = keywordsSchema.parse(schema);
  if (!root.properties && (root.$ref || root.anyOf || root.oneOf || root.allOf || root.additionalProperties)) {
    return [{ name: WHOLE, control: 'json', required: false, options: [] }];
  }
  return Object.entries(root.properties ?? {})
    .map(([name, property]): FormField => {
      const keywords = keywordsSchema.parse(property);
      const required = root.required?.includes(name) ?? false;
      return { name, required, description: keywords.description, fallback: keywords.default, ...controlOf(keywords) };
    })
    .sort((first, second) => Number(second.required) - Number(first.required));
}

/** The arguments that a filled form stands for. A field left empty is left out. */
export async function readArguments(fields: FormField[], form: FormData): Promise<Record<string, unknown>> {
  const entries: [string, unknown][] = [];
  for (const [index, field] of fields.entries()) {
    const given = form.getAll(String(index)).filter((entry) => (entry instanceof File ? entry.name : entry));
    if (given.length > 0) entries.push([field.name, await readValue(field, given)]);
  }
  const args = Object.fromEntries(entries);
  if (!Object.hasOwn(args, WHOLE)) return args;
  const whole = z.record(z.string(), z.unknown()).safeParse(args[WHOLE]);
  if (whole.success) return whole.data;
  throw new RoteError('invalid_input', 'The arguments are not a JSON object.', 'Write them like {"name": "value"}.');
}

function controlOf(keywords: Keywords): Pick<FormField, 'control' | 'options'> {
  const options = optionsOf(keywords);
  if (options) return { control: 'choice', options };
  const type = typeOf(keywords);
  if (type === 'array') {
    const items = keywordsSchema.parse(keywords.items);
    const choices = optionsOf(items);
    if (choices) return { control: 'choices', options: choices };
    if (typeOf(items) === 'string') return { control: 'lines', options: [] };
  }
  if (type === 'string') return { control: 'text', options: [] };
  if (type === 'number' || type === 'integer') return { control: 'number', options: [] };
  return { control: keywords.properties?.base64 && keywords.properties.name ? 'file' : 'json', options: [] };
}

function typeOf({ type }: Keywords): string | undefined {
  const types = [type].flat().filter((name) => name !== 'null');
  return types.length === 1 ? types[0] : undefined;
}

function optionsOf(keywords: Keywords): unknown[] | undefined {
  if (keywords.enum) return keywords.enum;
  if (typeOf(keywords) === 'boolean') return [true, false];
  const constants = (keywords.oneOf ?? keywords.anyOf ?? [keywords]).map((part) => keywordsSchema.parse(part).const);
  return constants.length > 0 && !constants.includes(undefined) ? constants : undefined;
}

async function readValue(field: FormField, given: FormDataEntryValue[]): Promise<unknown> {
  const text = String(given[0]).replaceAll('\r\n', '\n');
  switch (field.control) {
    case 'text':
      return text;
    case 'number':
      return Number(text);
    case 'choice':
      return field.options[Number(text)];
    case 'choices':
      return given.map((index) => field.options[Number(index)]);
    case 'lines':
      return text.split('\n').filter((line) => line.trim());
    case 'file':
      return readFile(given[0] as File);
    case 'json':
      return parseJson(field.name, text);
  }
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    throw new RoteError('invalid_input', `"${name}" is not valid JSON.`, 'Put texts and keys in double quotes.');
  }
}

async function readFile(file: File): Promise<{ name: string; mime_type?: string; base64: string }> {
  if ((file.size * 4) / 3 > LIMITS.argumentBytes) {
    throw new RoteError(
      'invalid_input',
      `"${file.name}" is over the 25 MB limit on arguments.`,
      'Choose a smaller file.',
    );
  }
  const binary = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join('');
  return { name: file.name, mime_type: file.type || undefined, base64: btoa(binary) };
}
