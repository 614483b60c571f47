import { unusedName } from '../language/words.ts';
import type { Recipe } from './recipe.ts';
import { parameterOf, targetsOf } from './walk.ts';

/** Each parameter's name by where its value goes: a part of the address, a row or a field. That outlasts any renaming. */
export function slotsOf({ view, steps }: Pick<Recipe, 'view' | 'steps'>): Record<string, string> {
  const inAddress = [...view.url.matchAll(/(?:([^?&=]+)=)?\{(\w+)\*?\}/g)].map(([, key = '', name]) => [
    `address ${key}`,
    name,
  ]);
  const inSteps = steps.flatMap((step) => {
    const [target] = targetsOf(step);
    // A toggle's wording changes with its state.
    const field =
      'whenOn' in step && step.whenOn ? '' : (target?.fingerprint?.attributes?.name ?? target?.description ?? '');
    return [
      [`row ${target?.row?.list.key}`, parameterOf(target?.row?.key)],
      [`${step.do} ${field}`, 'value' in step ? parameterOf(step.value) : undefined],
    ];
  });
  const slots: Record<string, string> = {};
  for (const [slot = '', name] of [...inAddress, ...inSteps])
    if (name && !Object.values(slots).includes(name)) slots[unusedName(slot.trim(), (each) => each in slots)] = name;
  return slots;
}
