import { actionOf } from '../language/actions.ts';
import { hasWord } from '../language/words.ts';
import { ancestorsOf, queryVisible } from './dom.ts';
import { elementOf, refOf } from './registry.ts';
import { markupWords } from './scan/controls.ts';
import { BUTTONS, FIELDS, nameOf, tooltipOf } from './semantics.ts';

/**
 * How many boxes up the button is sought. It stands in the field's own box, or in the one that also holds its label.
 */
const REACH = 3;

/** The one pencil or padlock beside a read-only field. */
export function unlockerOf(field: Element): Element | undefined {
  if (!field.matches('input[readonly], textarea[readonly]')) return undefined;
  const [button, ...others] =
    ancestorsOf(field)
      .slice(0, REACH)
      .filter((box) => !box.matches('form, tr, body') && queryVisible(box, FIELDS).length === 1)
      .map((box) => queryVisible(box, BUTTONS))
      .find(({ length }) => length > 0) ?? [];
  if (!button || others.length > 0 || button.matches('form :is([type=submit], button:not([type]))')) return undefined;
  const words =
    [nameOf(button), tooltipOf(button)].find(hasWord) ??
    [button, ...button.querySelectorAll('*')].map(markupWords).join(' ');
  return actionOf(words) === 'edit' || /^unlock$/i.test(words) ? button : undefined;
}

export function unlocker(ref: number): number | undefined {
  const field = elementOf(ref);
  const button = field && unlockerOf(field);
  return button && refOf(button);
}
