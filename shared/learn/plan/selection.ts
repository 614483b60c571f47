import { tidy } from '../../language/words.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { type Flow, isPicked } from '../exploration.ts';

const SELECTED = /(\d+ )?\b(selected|checked|ausgewählten?|sélectionnée?s|seleccionad[oa]s)(?!\p{L})/giu;

export function namesSelected(label: string): boolean {
  return label.search(SELECTED) >= 0;
}

/** With one row picked, "Delete selected" is about that row alone. */
export function forPickedRow(control: Control, flow: Flow): Control {
  const reworded = (text: string): string => tidy(text.replace(SELECTED, ''));
  return isPicked(flow) ? { ...control, label: reworded(control.label), tooltip: reworded(control.tooltip) } : control;
}
