import { commandInEnglish } from '../language/commands.ts';
import type { Plan } from './plan.ts';

/** A label in the app's own words, where a plan has it in English. */
export function asShown({ steps }: Plan, label: string): string {
  const names = steps.flatMap(({ step }) => ('target' in step && step.target?.fingerprint?.name) || []);
  return names.findLast((name) => commandInEnglish(name) === label) ?? label;
}
