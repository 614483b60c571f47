import { actionOf } from '../../language/actions.ts';
import { CODE_EDITORS } from '../code-editor.ts';
import { ancestorsOf, textOf } from '../dom.ts';
import { BUTTONS, CONTROLS, EDITABLE, isBlockList, isFieldLabel, nameOf, regionAround } from '../semantics.ts';
import { isScripted } from './controls.ts';
import { isFieldElement } from './fields.ts';

export const MOST_CONTROLS = 400;

/** The elements that a person can press or fill in, without the inner parts of widgets and editors. */
export function interactiveIn(elements: Element[]): Element[] {
  return elements.filter(
    (element) =>
      (element.matches(CONTROLS) || (element.checkVisibility() && (isFieldElement(element) || isScripted(element)))) &&
      !element.parentElement?.closest(`${EDITABLE}, ${CODE_EDITORS}`) &&
      !ancestorsOf(element).some(isBlockList) &&
      !isInnerButton(element) &&
      !isWrapper(element) &&
      !ancestorsOf(element).slice(0, 2).some(isFieldLabel) &&
      !isEditorTool(element),
  );
}

/** A custom element that is a button often draws a native one inside itself. */
function isInnerButton(element: Element): boolean {
  return element.matches(BUTTONS) && (element.getRootNode() as ShadowRoot).host?.matches(BUTTONS) === true;
}

/** An item of a menu or a tree often only holds the link that does the work. */
function isWrapper(element: Element): boolean {
  const inner = element.matches('li') ? element.querySelector(`:scope > :is(a[href], ${BUTTONS})`) : null;
  return inner !== null && textOf(element).startsWith(textOf(inner));
}

/** The buttons over a text editor only format what is typed. */
function isEditorTool(element: Element): boolean {
  const toolbar = regionAround(element, '[role=toolbar]', '[class*=toolbar]');
  if (
    !toolbar ||
    toolbar.querySelector(`textarea, ${EDITABLE}`) ||
    /^(save|cancel|delete)$/.test(actionOf(nameOf(element)) ?? '')
  )
    return false;
  const isNear = ancestorsOf(toolbar)
    .slice(0, 5)
    .some((box) => box !== document.body && box.querySelector(`textarea, iframe, ${EDITABLE}`));
  return isNear && toolbar.querySelector('[title*=bold i], [aria-label*=bold i], [class*=bold]') !== null;
}
