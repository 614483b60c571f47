import { namesSelected } from '../../language/selection.ts';
import { closest, queryAll } from '../../page/dom.ts';
import { CHECKBOXES } from '../../page/rows.ts';
import { BUTTONS, checkedState, nameOf } from '../../page/semantics.ts';

/** A button may act on whichever rows are ticked, so the ticks are a part of what it does. */

export const ROW_MARKUP = 'tr, li, [role=row], [role=listitem], [role=treeitem]';

const namesBulkAction = (name: string): boolean => /^(bulk|batch|action\d?$)/i.test(name);

function rowBoxes(): Element[] {
  return queryAll(document, CHECKBOXES).filter((box) => closest(box, ROW_MARKUP));
}

export function tickedBoxes(): Element[] {
  return rowBoxes().filter(checkedState);
}

function speaksOfTicks(control: Element): boolean {
  // "Mark as checked" names a state.
  return control.matches(`${BUTTONS}, a`) && namesSelected(nameOf(control).replace(/\bas \w+/i, ''));
}

/** The button beside a dropdown of bulk actions, such as Apply or Go. */
function runsChosenAction(control: Element): boolean {
  const { form, type, parentElement } = control as HTMLButtonElement;
  const [choice, other] = form && type === 'submit' && parentElement ? parentElement.querySelectorAll('select') : [];
  return (
    choice !== undefined &&
    !other &&
    namesBulkAction(choice.name) &&
    !closest(control, ROW_MARKUP) &&
    rowBoxes().some((box) => form?.contains(box))
  );
}

/** Whether a press of the control acts on the box's row. A box that came ticked with its form is a setting. */
export function actsOnRowOf(control: Element, box: Element): boolean {
  const { form, type } = control as HTMLButtonElement;
  const isSent = type === 'submit' && form && box instanceof HTMLInputElement && box.form === form;
  return checkedState(box) === true && ((isSent && !box.defaultChecked) || speaksOfTicks(control));
}

/** Whether the control acts on the ticked rows, and there are none. */
export function lacksTicks(control: Element): boolean {
  const boxes = speaksOfTicks(control) || runsChosenAction(control) ? rowBoxes() : [];
  return (
    boxes.length > 0 && !boxes.some(checkedState) && !document.querySelector('[aria-selected=true]:is(tr, [role=row])')
  );
}
