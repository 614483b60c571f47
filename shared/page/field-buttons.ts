import { actionOf } from '../language/actions.ts';
import { ancestorsOf, queryAll, queryVisible, type Scope } from './dom.ts';
import { FIELDS, isFieldLabel, labelOf, nameOf } from './semantics.ts';

/** How many boxes up a label is sought. A component library wraps each field many times over. */
const LABEL_REACH = 6;
/** A field spans most of the width that its label heads. A command is as wide as its words. */
const LEAST_SHARE = 0.6;

const FIELD_BUTTON = 'button[type=button], [role=button]';

/** A button that stands in a form for a field: it shows the value, and opens a drawer, a menu or a calendar to set it. */
export function isFieldButton(element: Element): boolean {
  if (!element.matches(FIELD_BUTTON) || element.matches(`${FIELDS}, [aria-haspopup=listbox], [aria-pressed]`))
    return false;
  const isLabelled = Boolean((element as HTMLButtonElement).labels?.length) || fillsLabelledBox(element);
  return isLabelled && actionOf(nameOf(element)) === undefined && labelOf(element) !== '';
}

/** The fields in a scope, shown or not, with the buttons that stand for one. */
export function fieldsIn(scope: Scope): HTMLElement[] {
  return queryAll(scope, `${FIELDS}, ${FIELD_BUTTON}`).filter((each) => each.matches(FIELDS) || isFieldButton(each));
}

function fillsLabelledBox(button: Element): boolean {
  const boxes = ancestorsOf(button).slice(0, LABEL_REACH);
  const isLabel = (node: Element): boolean => node.matches('label') || isFieldLabel(node);
  const box = boxes.find(
    ({ firstElementChild: head }) =>
      head && !head.contains(button) && [head, ...head.querySelectorAll('label, [class*=label i]')].some(isLabel),
  );
  if (!box || box.matches('form, body') || queryVisible(box, `${FIELDS}, iframe`).length > 0) return false;
  const others = queryVisible(box, FIELD_BUTTON).filter(
    (other) => !button.contains(other) && !box.firstElementChild?.contains(other),
  );
  return others.length === 0 && button.getBoundingClientRect().width >= box.getBoundingClientRect().width * LEAST_SHARE;
}
