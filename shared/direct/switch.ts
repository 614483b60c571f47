import { type Run, resolveValue } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import type { Recipe } from '../recipe/recipe.ts';

/** A server labels a switch by its record's state, so the label vouches for the request that turns it. */
export async function offersToTurn(run: Run, { steps: [step] }: Recipe): Promise<boolean> {
  if (step?.do !== 'set_checked' || !step.whenOn) return false;
  const label = String(resolveValue(run, step.value)) === 'true' ? step.target : step.whenOn;
  return (await lookExactly(run, label)) !== undefined;
}
