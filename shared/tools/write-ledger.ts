import type { Authority } from '../protocol/authority.ts';
import type { App } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { RoteError, type ToolResult } from '../result/result.ts';

/** How long a call whose outcome is unknown keeps an identical one from running. */
const DOUBT_MS = 10 * 60_000;

export interface ToolRequest {
  app: App;
  recipe: Recipe;
  args: Arguments;
}

interface WriteOrder {
  app: string;
  key: string;
  repeat: boolean;
  /** After a success, the caller clears the mark once it has passed the result on. */
  keepsMark?: boolean;
  signal: AbortSignal;
}

/** The same for identical calls. `args` are those that `checkArguments` gives. */
export function writeKey({ recipe, args }: ToolRequest): string {
  return hashData([recipe.id, args]);
}

/**
 * Runs a write so that it never happens twice unasked. `write` calls `mark` before it changes anything, and the mark
 * stays until the outcome is known, whichever process dies meanwhile.
 */
export async function writeOnce(
  authority: Authority,
  { app, key, repeat, keepsMark, signal }: WriteOrder,
  write: (mark: () => Promise<void>) => Promise<ToolResult>,
): Promise<ToolResult> {
  const age = Date.now() - ((await authority.unsettledWrite(app, key)) ?? 0);
  const inDoubt = age < DOUBT_MS;
  if (inDoubt && !repeat) {
    throw new RoteError(
      'outcome_unknown',
      `The same call was made ${Math.max(1, Math.round(age / 1000))} s ago, and it is not known whether it took effect. It was not run again.`,
      'Look in the app whether the change is there. If it is not, call again with repeat: true.',
    );
  }
  let marked: Promise<void> | undefined;
  const result = await write(() => {
    marked ??= authority.markWrite(app, key);
    return marked;
  });
  // A caller that has gone never hears the result, so for it the outcome stays unknown.
  const isSettled =
    !signal.aborted && (result.success ? !keepsMark : result.category !== 'outcome_unknown' && !inDoubt);
  // A mark that stays costs the caller one `repeat`, which is no reason to withhold the result.
  if (marked && isSettled) await marked.then(() => authority.clearWrite(app, key)).catch(() => undefined);
  return result;
}
