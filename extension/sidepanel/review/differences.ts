import { hashData } from '../../../shared/recipe/hash.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { describeRoute } from '../../../shared/recipe/route-wording.ts';
import { targetsOf } from '../../../shared/recipe/walk.ts';
import { describeRecipe, describeStep } from '../../../shared/recipe/wording.ts';

/** One part of a tool that a draft would change, in words. */
export interface Difference {
  part: string;
  removed: string[];
  added: string[];
}

const RISKS: Record<Recipe['risk'], string> = { safe: 'only reads', cautious: 'changes data', dangerous: 'dangerous' };

const PARTS: Record<string, (recipe: Recipe) => string[]> = {
  Risk: ({ risk }) => [RISKS[risk]],
  Name: ({ name }) => [name],
  Description: ({ description }) => [description],
  Parameters: ({ parameters: { properties, required } }) =>
    Object.entries(properties).map(([name, { type, enum: options, default: usual }]) => {
      const need = required.includes(name)
        ? 'required'
        : usual === undefined
          ? 'optional'
          : `${JSON.stringify(usual)} unless given`;
      return `${name}: ${options?.join(' | ') ?? type}, ${need}`;
    }),
  Steps: (recipe) => describeRecipe({ ...recipe, direct: undefined }),
  Route: ({ direct }) => (direct ? describeRoute(direct) : ['Through the page']),
};

/** Empty only where the two recipes are the same as far as approval goes. */
export function differencesOf(tool: Recipe, draft: Recipe): Difference[] {
  const told = Object.entries(PARTS).flatMap(([part, linesOf]) => {
    const [before, after] = [linesOf(tool), linesOf(draft)];
    const [removed, added] = [without(before, after), without(after, before)];
    if (removed.length + added.length > 0) return { part, removed, added };
    return part === 'Steps' && String(before) !== String(after)
      ? { part: 'Order of steps', removed: before, added: after }
      : [];
  });
  const moved = draft.steps.filter((step) => {
    const alike = tool.steps.filter((other) => describeStep(other) === describeStep(step));
    return alike.length > 0 && alike.every((other) => hashData(targetsOf(other)) !== hashData(targetsOf(step)));
  });
  if (moved.length > 0) told.push({ part: 'Found in another way', removed: [], added: moved.map(describeStep) });
  const keys = (['view', 'parameters', 'steps', 'outcome', 'direct', 'intent'] as const).filter(
    (key) => hashData([tool[key]]) !== hashData([draft[key]]),
  );
  return told.length > 0 || keys.length === 0
    ? told
    : [{ part: 'Details', removed: [], added: keys.map((key) => `In its ${key}`) }];
}

/** A line that stands twice in one and once in the other is left once. */
function without(lines: string[], others: string[]): string[] {
  const rest = [...others];
  return lines.filter((line) => !rest.includes(line) || rest.splice(rest.indexOf(line), 1).length === 0);
}
