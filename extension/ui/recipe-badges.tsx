import type { JSX } from 'preact';
import type { Confidence, Risk } from '../../shared/recipe/recipe.ts';
import { Badge, type Tone } from './kit.tsx';
import { percent } from './words.ts';

const RISKS: Record<Risk, { tone: Tone; meaning: string }> = {
  safe: { tone: 'good', meaning: 'It only reads.' },
  cautious: { tone: 'warn', meaning: 'It changes data.' },
  dangerous: { tone: 'bad', meaning: 'It may do something that cannot be undone.' },
};

const PROOFS: Record<Confidence['proof'], string> = {
  unproven: 'It has not run successfully yet.',
  rehearsed: 'It has run with its writes held back.',
  verified: 'It has run for real.',
};

export function RiskBadge({ risk }: { risk: Risk }): JSX.Element {
  return (
    <Badge tone={RISKS[risk].tone} title={RISKS[risk].meaning}>
      {risk}
    </Badge>
  );
}

export function ConfidenceBadge({ confidence: { score, proof } }: { confidence: Confidence }): JSX.Element {
  return (
    <Badge tone={proof === 'unproven' ? 'warn' : 'plain'} title={`Confidence ${percent(score)}. ${PROOFS[proof]}`}>
      {percent(score)} {proof}
    </Badge>
  );
}
