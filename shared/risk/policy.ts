import type { Policy } from '../protocol/authority.ts';
import type { Draft } from '../recipe/recipe.ts';

/** The policy at which a new tool starts. */
export function policyFor({ recipe, caution }: Pick<Draft, 'recipe' | 'caution'>): Policy {
  return recipe.risk === 'dangerous' || caution ? 'ask' : 'allow';
}
