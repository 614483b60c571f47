import type { Check, Step } from './step.ts';
import type { Target, Value } from './target.ts';
import { variablesOf } from './url-template.ts';

interface RecipeBody {
  view: { url: string; guard?: Target };
  steps: Step[];
  outcome: Check[];
}

export function targetsOf(part: Step | Check): Target[] {
  return [
    'target' in part ? part.target : undefined,
    'to' in part && typeof part.to === 'object' ? part.to : undefined,
    'whenOn' in part ? part.whenOn : undefined,
  ].filter((target) => target !== undefined);
}

export function parameterOf(value: Value | boolean | undefined): string | undefined {
  return typeof value === 'object' ? value.param : undefined;
}

/** The parameters without which a step or check has nothing to do. */
export function parametersNeededBy(part: Step | Check): string[] {
  return [
    'when' in part ? part.when : undefined,
    'value' in part ? parameterOf(part.value) : undefined,
    'text' in part ? parameterOf(part.text) : undefined,
    'key' in part ? parameterOf(part.key) : undefined,
    ...targetsOf(part).map((target) => parameterOf(target.row?.key)),
  ].filter((name) => name !== undefined);
}

export function parametersUsedBy({ view, steps, outcome }: RecipeBody): string[] {
  const urls = [view.url, ...steps.flatMap((step) => (step.do === 'open' ? step.url : []))];
  return [...new Set([...urls.flatMap(variablesOf), ...[...steps, ...outcome].flatMap(parametersNeededBy)])];
}
