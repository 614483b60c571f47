import { tidy } from './words.ts';

const SELECTED = /(\d+ )?\b(selected|checked|ausgewählten?|sélectionnée?s|seleccionad[oa]s)(?!\p{L})/giu;

/** Whether a label speaks of the ticked rows, as "Delete selected" does. */
export function namesSelected(label: string): boolean {
  return label.search(SELECTED) >= 0;
}

export function withoutSelected(label: string): string {
  return tidy(label.replace(SELECTED, ''));
}
