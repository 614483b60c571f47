import type { StoredApp, Tool } from '../../shared/protocol/library.ts';
import type { FailureCategory } from '../../shared/result/result.ts';

/** The caller's doing, which says nothing about the tool. */
const NOT_THE_TOOLS_FAULT: (FailureCategory | undefined)[] = ['invalid_input', 'not_approved', 'browser_unavailable'];

/** What went wrong when the tool last ran, in a call or in validation. Undefined for a healthy tool. */
export function troubleOf({ recentCalls, validation }: StoredApp, { recipe }: Tool): string | undefined {
  const call = recentCalls.find(
    ({ tool, category }) => tool === recipe.name && !NOT_THE_TOOLS_FAULT.includes(category),
  );
  const check = validation?.tools.find(({ tool, how }) => tool === recipe.name && how !== 'skipped');
  if (validation && check && (!call || validation.at > call.at)) {
    return check.passed ? undefined : (check.error ?? 'It failed validation.');
  }
  return call && !call.success ? `Its last call failed with ${call.category}.` : undefined;
}

/** Drafts that an approval left out are unticked, and wait for nobody. */
export function awaitsReview({ drafts, version }: StoredApp): boolean {
  return drafts.some(({ ticked }) => ticked || !version);
}
