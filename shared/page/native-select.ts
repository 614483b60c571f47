import { elementOf, refOf } from './registry.ts';

/** The one trusted input that completes a choice. */
export type LastInput = { key: string } | { option: number } | 'none';

/**
 * A script's change event is not trusted, and arrowing through the options would announce each one on the way. So the
 * selection is moved, unannounced, to one input short of the choice.
 */
export function prepareChoice(ref: number, optionRefs: number[]): LastInput {
  const select = elementOf(ref);
  if (!(select instanceof HTMLSelectElement)) return 'none';
  const options = [...select.options];
  const isWanted = (option: HTMLOptionElement): boolean => optionRefs.includes(refOf(option));
  const last = options.findLast(
    (option) => option.selected !== isWanted(option) && (select.multiple || isWanted(option)),
  );
  if (!last) return 'none';
  if (select.multiple) {
    for (const option of options) if (option !== last) option.selected = isWanted(option);
    return { option: refOf(last) };
  }
  // Typing a letter picks the next option that starts with it. Leaving the field forgets earlier letters.
  select.blur();
  select.focus();
  select.selectedIndex = (last.index + options.length - 1) % options.length;
  const letter = last.label.trim().charAt(0);
  return { key: letter.isWellFormed() && letter !== '' ? letter : last.index === 0 ? 'Home' : 'ArrowDown' };
}

export function isChosen(ref: number, optionRefs: number[]): boolean {
  const chosen = [...((elementOf(ref) as HTMLSelectElement | undefined)?.selectedOptions ?? [])].map(refOf);
  return chosen.length === optionRefs.length && chosen.every((option) => optionRefs.includes(option));
}

export function takesSeveral(ref: number): boolean {
  return (elementOf(ref) as HTMLSelectElement | undefined)?.multiple === true;
}
