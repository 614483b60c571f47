import { proofAfter, scoreOf } from '../draft/confidence.ts';
import type { ScenarioStep, Tool, ToolValidation, ValidationReport } from '../protocol/library.ts';
import type { Confidence } from '../recipe/recipe.ts';
import { applyRepairs } from '../recipe/repairs.ts';
import { clip } from '../result/limits.ts';
import { PASS_RATE } from './pass-rate.ts';
import { planScenario } from './scenario.ts';
import type { Scope } from './scope.ts';
import type { Findings, Trial } from './trials.ts';

/** A rehearsed tool scores less only if it finds a target by its text or position alone. */
const LOW_CONFIDENCE = 0.6;
/** A report lists every tool's error. */
const ERROR_LENGTH = 400;

export function confidenceAfter({ recipe, how, result, repairs }: Trial): Confidence {
  if (how === 'skipped') return recipe.confidence;
  const proof = proofAfter(recipe.confidence.proof, { how, passed: result.success });
  return { ...recipe.confidence, proof, score: scoreOf(applyRepairs(recipe, repairs), proof) };
}

export function reportOn(
  tools: Tool[],
  { trials, warnings, leftovers }: Findings,
  unexplored: string[],
  scope?: Scope,
): ValidationReport {
  const isKept = ({ tool }: { tool: string }): boolean =>
    !scope?.only.includes(tool) && tools.some(({ recipe, policy }) => recipe.name === tool && policy !== 'off');
  const { at, tools: earlier = [], scenario = [] } = scope?.earlier ?? {};
  const results: ToolValidation[] = [
    ...earlier.filter(isKept).map((result) => ({ at, ...result })),
    ...trials.map((trial) => ({ ...outcomeOf(trial), confidence: confidenceAfter(trial).score })),
  ];
  const steps: ScenarioStep[] = [
    ...scenario.filter(isKept),
    ...trials.map((trial) => ({ ...outcomeOf(trial), args: trial.args })),
  ];
  const ran = results.filter(({ how }) => how !== 'skipped');
  const passRate = ran.length > 0 ? ran.filter(({ passed }) => passed).length / ran.length : 1;
  return {
    at: new Date().toISOString(),
    passing: passRate >= PASS_RATE,
    passRate,
    tools: results,
    warnings: [...(ran.length > 0 ? [] : ['No tool could be tried.']), ...trials.flatMap(warningsAbout), ...warnings],
    leftovers,
    unexplored,
    scenario: planScenario(tools).flatMap(({ name }) => steps.find(({ tool }) => tool === name) ?? []),
  };
}

function outcomeOf({ recipe, how, result }: Trial): Omit<ToolValidation, 'confidence'> {
  return {
    tool: recipe.name,
    passed: result.success,
    how,
    ...(!result.success && { error: clip(result.error, ERROR_LENGTH) }),
  };
}

function warningsAbout(trial: Trial): string[] {
  const { recipe, result, repairs } = trial;
  const { score } = confidenceAfter(trial);
  return [
    ...(result.success && score < LOW_CONFIDENCE ? [`${recipe.name} has low confidence (${score.toFixed(2)}).`] : []),
    ...(repairs.length > 0
      ? [`${recipe.name} had to search for its targets. Learning in repair mode saves them.`]
      : []),
  ];
}
