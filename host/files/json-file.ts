import { readFile, stat } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import type { z } from 'zod';
import { clip } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';

export const FORMAT_VERSION = 1;

const MEND_HINT = 'Mend the file, or restore it from a backup.';

/** Gives undefined where the file or folder does not exist. */
export async function unlessMissing<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export async function readText(path: string): Promise<string | undefined> {
  const bytes = await unlessMissing(readFile(path));
  return bytes && new TextDecoder().decode(bytes);
}

/** Parses JSON as people save it, with comments and trailing commas. An error gives the line. */
export function parseJson(text: string, path: string, hint: string = MEND_HINT): unknown {
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return data;
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const cause = text.includes('\0')
    ? 'it is not UTF-8 text'
    : printParseErrorCode(first.error)
        .replace(/(?<=.)[A-Z]/g, ' $&')
        .toLowerCase();
  throw new RoteError('invalid_input', `${path} is not valid JSON at line ${line}: ${cause}.`, hint);
}

export function checkFormatVersion(data: unknown, path: string): void {
  const found = (data as { formatVersion?: unknown } | null)?.formatVersion;
  if (typeof found === 'number' && found > FORMAT_VERSION) {
    throw new RoteError(
      'state_error',
      `${path} has format version ${found}, and this Rote reads up to version ${FORMAT_VERSION}.`,
      'Update Rote.',
    );
  }
}

export function conform<Data>(schema: z.ZodType<Data>, data: unknown, what: string, hint: string = MEND_HINT): Data {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new RoteError('invalid_input', `${what} is not valid. ${clip(issues.join('; '), 600)}`, hint);
}

/** A stored file's data, with its format version checked. */
async function readUnchecked(path: string): Promise<unknown> {
  const text = await readText(path);
  if (text === undefined) return undefined;
  let data: unknown;
  try {
    // Many times faster than the forgiving parser, which only hand-edited files need.
    data = JSON.parse(text);
  } catch {
    data = parseJson(text, path);
  }
  checkFormatVersion(data, path);
  return data;
}

export async function readStored<Data>(path: string, schema: z.ZodType<Data>): Promise<Data | undefined> {
  const data = await readUnchecked(path);
  return data === undefined ? undefined : conform(schema, data, path);
}

export async function writeStored(path: string, data: object): Promise<void> {
  await writeFile(path, `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...data }, null, 2)}\n`, { mode: 0o600 });
}

/** Remembers what `read` gave for a file until any process replaces that file. */
export function cachedByFile<Data>(
  read: (path: string) => Promise<Data | undefined>,
): (path: string) => Promise<Data | undefined> {
  const cache = new Map<string, { stamp: string; data: Data | undefined }>();
  return async (path: string): Promise<Data | undefined> => {
    const file = await unlessMissing(stat(path, { bigint: true }));
    if (!file) return undefined;
    const stamp = `${file.ino} ${file.size} ${file.ctimeNs}`;
    const known = cache.get(path);
    if (known?.stamp === stamp) return known.data;
    const data = await read(path);
    cache.set(path, { stamp, data });
    return data;
  };
}
