import { type Run, resolveValue } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import type { Recipe } from '../recipe/recipe.ts';

/** A server labels a switch by its record's state, so the label vouches for the request that turns it. */
export async function offersToTurn(
  run: Run,
  { steps: [step] }: Recipe,
  way: 'as asked' | 'back' = 'as asked',
): Promise<boolean> {
  if (step?.do !== 'set_checked' || !step.whenOn) return false;
  const turnsOn = (String(resolveValue(run, step.value)) === 'true') === (way === 'as asked');
  return (await lookExactly(run, turnsOn ? step.target : step.whenOn)) !== undefined;
}
