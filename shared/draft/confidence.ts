import type { ToolValidation } from '../protocol/library.ts';
import { rankOf, TOP_RANK } from '../recipe/rank.ts';
import type { Confidence, Recipe } from '../recipe/recipe.ts';
import type { Target } from '../recipe/target.ts';
import { targetsOf } from '../recipe/walk.ts';

/** The proof's share of the score. Seeing a tool work counts for more than the quality of its locators. */
const EVIDENCE_SHARE = 0.6;
const EVIDENCE: Record<Confidence['proof'], number> = { verified: 1, rehearsed: 0.75, unproven: 0 };

export function scoreOf({ steps }: Pick<Recipe, 'steps'>, proof: Confidence['proof']): number {
  // A target with no locators is a row's own name, which the caller gives.
  const quality = ({ locators }: Target): number =>
    locators.length > 0 ? Math.max(...locators.map(rankOf)) / TOP_RANK : 1;
  const weakest = Math.min(1, ...steps.flatMap(targetsOf).map(quality));
  return Number((EVIDENCE_SHARE * EVIDENCE[proof] + (1 - EVIDENCE_SHARE) * weakest).toFixed(2));
}

/** A passed rehearsal leaves a verified tool verified. Any failure makes it unproven. */
export function proofAfter(
  before: Confidence['proof'],
  { how, passed }: Pick<ToolValidation, 'how' | 'passed'>,
): Confidence['proof'] {
  if (!passed) return 'unproven';
  return how === 'live' || before === 'verified' ? 'verified' : 'rehearsed';
}
