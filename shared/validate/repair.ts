import type { Learned } from '../protocol/learning.ts';
import type { App } from '../recipe/app.ts';
import type { Draft, Recipe } from '../recipe/recipe.ts';
import { applyRepairs } from '../recipe/repairs.ts';
import { confidenceAfter } from './report.ts';
import type { Trial } from './trials.ts';

export function isBroken({ how, result }: Trial): boolean {
  return how !== 'skipped' && !result.success;
}

/** A draft of each tool: with the targets that the engine found again or, where it could not, as explored anew. */
export function repairedDrafts(
  app: App,
  { trials, doubted }: { trials: Trial[]; doubted: string[] },
  explored: Learned | undefined,
  seconds: number,
): Learned {
  const drafts = trials.map((trial): Draft => {
    const { id, name, description } = trial.recipe;
    // A tool that found no record to work on may have failed to recognise a redesigned list.
    const successor =
      trial.result.success && !doubted.includes(id)
        ? undefined
        : successorOf(trial.recipe, trials, explored?.drafts ?? []);
    if (successor) return { ...successor, ticked: true, recipe: { ...successor.recipe, id, name, description } };
    const recipe = { ...applyRepairs(trial.recipe, trial.repairs), confidence: confidenceAfter(trial) };
    return { recipe, ticked: !isBroken(trial) && recipe.risk !== 'dangerous', source: 'explored' };
  });
  const operations = drafts.map(({ recipe }) => ({ name: recipe.name, evidence: recipe.confidence.evidence }));
  const log = { views: [], probes: [], operations, skipped: [], unexplored: [], seconds };
  return {
    app: { ...app, frameOrigins: explored?.app.frameOrigins ?? app.frameOrigins },
    drafts,
    log,
    screenshots: {},
  };
}

/** The proven draft that was found under the tool's own id, else the only new one with its intent. */
function successorOf({ id, intent, risk }: Recipe, trials: Trial[], drafts: Draft[]): Draft | undefined {
  const proven = drafts.filter(({ recipe }) => recipe.confidence.proof !== 'unproven' && recipe.risk === risk);
  const alike = proven.filter(
    ({ recipe }) =>
      recipe.intent.effect === intent.effect &&
      recipe.intent.entity === intent.entity &&
      !['act', 'toggle'].includes(intent.effect) &&
      !trials.some((trial) => trial.recipe.id === recipe.id),
  );
  return proven.find(({ recipe }) => recipe.id === id) ?? (alike.length === 1 ? alike[0] : undefined);
}
