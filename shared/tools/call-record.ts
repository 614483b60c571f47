import { activityOf, type EndedCall } from '../protocol/activity-entry.ts';
import type { CallRecord } from '../protocol/authority.ts';
import { blamesApp } from '../protocol/health.ts';
import type { ToolRequest } from './write-ledger.ts';

type Ending = Pick<EndedCall, 'result' | 'call' | 'startedAt' | 'written' | 'inBatch'>;

/** A learned tool's call, for the log and for the tool's health. */
export function callRecordOf(
  { recipe, args }: ToolRequest,
  ending: Ending & { call: { signal: AbortSignal } },
): CallRecord {
  const { result, call } = ending;
  // Only a call that ran has `via` in its result.
  const hasRun = result.via !== undefined && !call.signal.aborted;
  return {
    ...activityOf({ ...ending, tool: recipe.name, args, parameters: recipe.parameters }),
    ...(hasRun && !result.success && blamesApp(recipe, result) && { blamesApp: true }),
  };
}
