import { type Run, resolveValue } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import type { Recipe } from '../recipe/recipe.ts';

/**
 * Whether the page offers to turn a switch this way. The server labels it by the record's state, so the label shows
 * that the request applies.
 */
export async function offersToTurn(
  run: Run,
  { steps: [step] }: Recipe,
  way: 'as asked' | 'back' = 'as asked',
): Promise<boolean> {
  if (step?.do !== 'set_checked' || !step.whenOn) return false;
  const turnsOn = (String(resolveValue(run, step.value)) === 'true') === (way === 'as asked');
  return (await lookExactly(run, turnsOn ? step.target : step.whenOn)) !== undefined;
}
