import { createReadStream } from 'node:fs';
import { appendFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { writeFile } from 'atomically';
import type { Activity } from '../../shared/protocol/activity.ts';
import { parseJson } from '../../shared/requests/words.ts';
import { unlessMissing } from '../files/json-file.ts';
import { callRecordSchema } from '../files/schemas.ts';

/** Every call, a line each. It is kept apart from the approvals, which each call reads and would else have to parse anew. */

/** The newer first. When that is full, it takes the older one's place. */
const FILES = ['calls.jsonl', 'calls.old.jsonl'] as const;
export const FULL_BYTES = 10_000_000;
const LINE_BREAK = 10;

/**
 * The calls parsed from each file, up to but not including its last line, which may be half written. They are cached
 * because an open panel asks again after every call.
 */
const parsed = new Map<string, { identity: string; bytes: number; calls: Activity[] }>();

async function readCalls(path: string): Promise<Activity[] | undefined> {
  const file = await unlessMissing(stat(path, { bigint: true }));
  if (!file) return undefined;
  const identity = `${file.ino} ${file.birthtimeNs}`;
  const known = parsed.get(path);
  const { bytes, calls } = known?.identity === identity && known.bytes <= file.size ? known : { bytes: 0, calls: [] };
  const rest = (await unlessMissing(buffer(createReadStream(path, { start: bytes })))) ?? Buffer.of();
  const last = Math.max(0, rest.lastIndexOf(LINE_BREAK));
  const whole = [...calls, ...callsIn(rest.subarray(0, last))];
  parsed.set(path, { identity, bytes: bytes + last, calls: whole });
  return [...whole, ...callsIn(rest.subarray(last))];
}

/** A kill may have cut a line short. */
function callsIn(lines: Buffer): Activity[] {
  return String(lines)
    .split('\n')
    .map(parseJson)
    .filter((line): line is Activity => callRecordSchema.safeParse(line).success);
}

/** Each line starts with its break, so that it never joins one that was cut short. */
function linesOf(calls: Activity[]): string {
  return calls.map((call) => `\n${JSON.stringify(call)}`).join('');
}

/** Under the store's lock. */
export async function logCalls(home: string, calls: Activity[]): Promise<void> {
  const [newer, older] = [join(home, FILES[0]), join(home, FILES[1])];
  await appendFile(newer, linesOf(calls), { mode: 0o600 });
  if ((await stat(newer)).size > FULL_BYTES) await rename(newer, older);
}

/** All logged calls, the one that ended last first. */
export async function loggedCalls(home: string): Promise<Activity[]> {
  const files = await Promise.all(FILES.map((file) => readCalls(join(home, file))));
  return files.flatMap((calls = []) => calls.toReversed());
}

/** Under the store's lock. Gives how many there were. */
export async function forgetCalls(home: string, isMeant: (call: Activity) => boolean): Promise<number> {
  let count = 0;
  for (const path of FILES.map((file) => join(home, file))) {
    const calls = await readCalls(path);
    if (!calls) continue;
    const kept = calls.filter((call) => !isMeant(call));
    await writeFile(path, linesOf(kept), { mode: 0o600 });
    parsed.delete(path);
    count += calls.length - kept.length;
  }
  return count;
}
