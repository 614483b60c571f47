import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { recordRowsOf, recordVariablesOf } from '../recipe/records.ts';
import type { Failure } from '../result/result.ts';

/** Why a tool is marked as failing. */
export interface Trouble {
  /** When it last failed. */
  at: string;
  error: string;
  /** The arguments of the call that failed. Validation tries the tool with them again. */
  args?: Arguments;
  /** The fields that its form demands, and that it has no step for. */
  unfilled?: string[];
  /** It failed after it had written, which no rehearsal gets to see. */
  needsRealCall?: boolean;
}

/** Whether a failure of a tool that ran says that the app has changed, and not that the caller, the login or the browser is at fault. */
export function blamesApp(recipe: Recipe, { category, reason, unfilled, url }: Failure): boolean {
  if (unfilled) return true;
  // A tool that is given no record cannot have been given a wrong one.
  if (reason === 'not_found') return recordVariablesOf(recipe).length + recordRowsOf(recipe).length === 0;
  if (reason) return false;
  return (
    category === 'outcome_unknown' ||
    (url !== undefined && /^(selector_not_found|ambiguous_target|state_error)$/.test(category))
  );
}
