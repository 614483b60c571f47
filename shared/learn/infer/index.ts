import { scoreOf } from '../../draft/confidence.ts';
import { classify } from '../../recipe/classify.ts';
import type { Recipe } from '../../recipe/recipe.ts';
import { recipeSchema } from '../../recipe/recipe.ts';
import { reachesServer } from '../held-writes.ts';
import type { Observation } from '../observation.ts';
import { actionTools, toggleTools } from './actions.ts';
import { type Candidate, type Knowledge, observed, type ToolKind } from './candidate.ts';
import { detailTools } from './details.ts';
import { formTools } from './forms.ts';
import { inflectAsTheApp } from './inflection.ts';
import { listTools, searchTools } from './lists.ts';

const KINDS: ToolKind[] = [listTools, searchTools, detailTools, formTools, toggleTools, actionTools];

export interface Proposal {
  recipe: Recipe;
  candidate: Candidate;
}

/** One tool per intent, the most wanted first. A candidate that `hasFailed` gives way to another of its name. */
export function inferTools(known: Knowledge, hasFailed: (recipe: Recipe) => boolean = () => false): Proposal[] {
  const rehearsed = observed(known, 'write').filter(({ unproven }) => !unproven);
  const isLocal = rehearsed.length > 0 && !rehearsed.some(({ writes }) => writes.some(reachesServer));
  // What an app with a server keeps in the browser after a click is a selection or a preference.
  const isPreference = (each: Observation): boolean =>
    !isLocal && each.kind === 'write' && !each.form && !each.rowGone && !each.writes.some(reachesServer);
  const knowledge = { ...known, observations: known.observations.filter((each) => !isPreference(each)) };
  const candidates = inflectAsTheApp(
    KINDS.flatMap((kind) => kind(knowledge)),
    knowledge.language,
  );
  const proposals = candidates.flatMap((candidate) => {
    const recipe = recipeSchema.safeParse(recipeOf(candidate, isLocal)).data;
    return recipe ? [{ recipe, candidate, rank: candidate.worth * (hasFailed(recipe) ? 0.01 : 1) }] : [];
  });
  const chosen: Proposal[] = [];
  for (const { recipe, candidate } of proposals.sort((first, second) => second.rank - first.rank)) {
    const isTaken = chosen.some(
      (other) =>
        other.recipe.name === recipe.name || (candidate.identity && other.candidate.identity === candidate.identity),
    );
    if (!isTaken) chosen.push({ recipe, candidate });
  }
  return chosen;
}

function recipeOf(candidate: Candidate, isLocal: boolean): Recipe {
  const { name, description, effect, entity, risk, url, properties, required, steps, outcome, sample, unproven } =
    candidate;
  const danger = candidate.judgement?.danger;
  const proof = unproven ? 'unproven' : 'rehearsed';
  return {
    id: name,
    name,
    description: `${description}${danger ? ` Dangerous: ${danger}.` : ''}`.slice(0, 1000),
    ...classify(effect, steps, risk !== 'safe'),
    intent: { effect, entity },
    risk,
    parameters: { type: 'object', properties, required },
    view: { url, ...(isLocal && { local: true }) },
    steps,
    outcome: unproven && isLocal ? [{ check: 'storage' }] : outcome,
    confidence: {
      score: scoreOf({ steps }, 'unproven'),
      proof,
      evidence: [
        unproven
          ? 'Never seen through to its end'
          : risk === 'safe'
            ? 'Seen while exploring'
            : 'Rehearsed with its write held back',
      ],
    },
    sample,
  };
}
