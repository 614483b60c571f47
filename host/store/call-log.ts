import { appendFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import type { CallRecord } from '../../shared/protocol/authority.ts';
import { parseJson } from '../../shared/requests/words.ts';
import { cachedByFile, readText } from '../files/json-file.ts';
import { callRecordSchema } from '../files/schemas.ts';

/** Every call, a line each. It is kept apart from the approvals, which each call reads and would else have to parse anew. */

export interface LoggedCall extends CallRecord {
  app: string;
}

/** The newer first. When that is full, it takes the older one's place. */
const FILES = ['calls.jsonl', 'calls.old.jsonl'] as const;
const FULL_BYTES = 1_000_000;

const readCalls: (path: string) => Promise<LoggedCall[] | undefined> = cachedByFile(async (path) =>
  // A kill may have cut a line short.
  ((await readText(path)) ?? '')
    .split('\n')
    .map(parseJson)
    .filter((line): line is LoggedCall => callRecordSchema.safeParse(line).success),
);

/** Each line starts with its break, so that it never joins one that was cut short. */
function linesOf(calls: LoggedCall[]): string {
  return calls.map((call) => `\n${JSON.stringify(call)}`).join('');
}

/** Under the store's lock. */
export async function logCalls(home: string, calls: LoggedCall[]): Promise<void> {
  const [newer, older] = [join(home, FILES[0]), join(home, FILES[1])];
  await appendFile(newer, linesOf(calls), { mode: 0o600 });
  if ((await stat(newer)).size > FULL_BYTES) await rename(newer, older);
}

/** The latest first. */
export async function loggedCalls(home: string): Promise<LoggedCall[]> {
  const files = await Promise.all(FILES.map((file) => readCalls(join(home, file))));
  return files.flatMap((calls = []) => calls.toReversed());
}

/** Under the store's lock. */
export async function forgetCalls(home: string, app: string): Promise<void> {
  for (const path of FILES.map((file) => join(home, file))) {
    const calls = await readCalls(path);
    if (calls) await writeFile(path, linesOf(calls.filter((call) => call.app !== app)), { mode: 0o600 });
  }
}
