import type { JSX } from 'preact';
import type { Confidence, Recipe } from '../../shared/recipe/recipe.ts';
import { Badge } from './kit.tsx';
import { percent } from './words.ts';

const PROOFS: Record<Confidence['proof'], string> = {
  unproven: 'Not proven',
  rehearsed: 'Rehearsed',
  verified: 'Ran for real',
};

function effectOf({ risk, intent }: Pick<Recipe, 'risk' | 'intent'>): 'reads' | 'changes' | 'deletes' {
  return risk === 'safe' ? 'reads' : intent.effect === 'delete' ? 'deletes' : 'changes';
}

export function EffectBadges({ recipe }: { recipe: Pick<Recipe, 'risk' | 'intent'> }): JSX.Element {
  const effect = effectOf(recipe);
  return (
    <>
      {recipe.risk === 'dangerous' && <Badge tone="bad">dangerous</Badge>}
      <Badge tone={({ reads: 'good', changes: 'warn', deletes: 'bad' } as const)[effect]}>{effect}</Badge>
    </>
  );
}

/** How it was proven, and where it came from. */
export function Proof({ recipe: { confidence, direct }, source }: { recipe: Recipe; source?: string }): JSX.Element {
  const { proof, score } = confidence;
  const rest = [percent(score), direct && 'direct', source].filter(Boolean);
  return (
    <p class="small muted">
      <span class={`proof ${proof}`}>{PROOFS[proof]}</span> · {rest.join(' · ')}
    </p>
  );
}
