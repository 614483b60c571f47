import { isRecord } from '../requests/words.ts';
import { parseObjects } from './payload.ts';

/** GraphQL puts a record under `data`, the mutation's name and often one more. */
const DEEPEST = 3;

/** The record that the answer to a write gives back: the outermost object with an id, where only one has. */
export function savedRecord(body: string): Record<string, unknown> | undefined {
  const [answer] = parseObjects(body);
  let level: unknown[] = [answer && 'jsonrpc' in answer ? answer.result : answer];
  for (let depth = 0; depth <= DEEPEST; depth += 1) {
    const objects = level.filter(isRecord);
    const [record, ...others] = objects.filter(({ id }) => typeof id === 'string' || Number.isSafeInteger(id));
    if (record) return others.length === 0 ? record : undefined;
    level = objects.flatMap(Object.values);
  }
  return undefined;
}

/**
 * The saved record's id, for a tool's result. Only after a create or an update is the record in the answer sure to be
 * the tool's.
 */
export function idInAnswer(effect: string, body: string = ''): { id?: string } {
  const record = /^(create|update)$/.test(effect) ? savedRecord(body) : undefined;
  return record ? { id: String(record.id) } : {};
}
