import { withoutSelected } from '../../language/selection.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { type Flow, isPicked } from '../exploration.ts';

/** With one row picked, "Delete selected" is about that row alone. */
export function forPickedRow(control: Control, flow: Flow): Control {
  if (!isPicked(flow)) return control;
  return { ...control, label: withoutSelected(control.label), tooltip: withoutSelected(control.tooltip) };
}
