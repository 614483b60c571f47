import { clip } from '../result/limits.ts';
import { type Failure, RoteError, type Success, toFailure } from '../result/result.ts';
import { namesOfSent } from '../tab/traffic.ts';
import { within } from '../tab/waiting.ts';
import type { Run, RunLog } from './context.ts';
import { outcomeUnknown, Refusal } from './failures.ts';
import { isAtLogin, signInNeeded } from './view.ts';

export function success(run: Run, more: Record<string, unknown> = {}): Success {
  return { success: true, ...run.log.output, ...more, ...lastDialog(run.log), url: run.tab.url };
}

function lastDialog({ dialogs }: RunLog): { dialog?: string } {
  const dialog = dialogs.at(-1);
  return dialog ? { dialog: clip(dialog.message, 300) } : {};
}

/** Turns what a run threw into its failure. Once a write may have gone out, only a refusal by the app is certain. */
export async function explain(run: Run, error: unknown, { committed }: { committed: boolean }): Promise<Failure> {
  const sent = run.mode.strict ? run.log.writes.filter(({ state }) => state !== 'held') : [];
  const lostContact = run.signal.aborted || run.tab.closed.aborted;
  const isInDoubt =
    !run.mode.rehearsal && !(error instanceof Refusal) && (committed || (lostContact && sent.length > 0));
  let failure = toFailure(
    run.signal.aborted && !(error instanceof RoteError)
      ? new RoteError('state_error', 'The call was cancelled.', 'Call again if it is still wanted.')
      : error,
  );
  if (isInDoubt) failure = { ...failure, ...toFailure(outcomeUnknown(failure.error)) };
  else if (!lostContact && /^(selector_not_found|timeout|state_error)$/.test(failure.category)) {
    if (
      await within(
        isAtLogin(run).catch(() => false),
        1000,
      )
    )
      failure = toFailure(signInNeeded(run));
  }
  return {
    ...failure,
    ...lastDialog(run.log),
    ...(sent.length > 0 && { writes: namesOfSent(sent) }),
    ...(run.tab.url.startsWith('http') && { url: run.tab.url }),
  };
}
