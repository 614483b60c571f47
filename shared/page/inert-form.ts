import { tidy } from '../language/words.ts';
import { shownAddress } from './inert.ts';
import { labelOf } from './semantics.ts';
import { attributeOf, type NamedRow, rowNamed } from './spots.ts';

/** Fills in a form of a page whose scripts do not run, and gives what the browser would send. */

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Button = HTMLButtonElement | HTMLInputElement;

export interface FormShown {
  /** The names of all its controls. `settable` has only those that a person can set. */
  names: string[];
  settable: string[];
  /** The ways to submit it: one for each submit button, and last the one with no button. */
  ways: { url: string; button?: string; name?: string; value?: string }[];
}

export interface Submission {
  url: string;
  isMultipart: boolean;
  /** A file field, which is always empty, has null. */
  values: [string, string | null][];
}

function formsIn(named?: NamedRow): HTMLFormElement[] {
  return [...((named ? rowNamed(named) : document)?.querySelectorAll('form') ?? [])];
}

function controlsOf(form: HTMLFormElement): Control[] {
  return [...(Reflect.get(HTMLFormElement.prototype, 'elements', form) as HTMLFormControlsCollection)] as Control[];
}

function buttonsOf(form: HTMLFormElement): Button[] {
  return controlsOf(form).filter((each) => each.type === 'submit' && !each.matches(':disabled')) as Button[];
}

function wordingOf(button: Button): string {
  return tidy(button.textContent) || button.ariaLabel || button.title || button.value;
}

function addressOf(form: HTMLFormElement, button?: Button): string {
  const action = (button && attributeOf(button, 'formaction')) || attributeOf(form, 'action');
  return action && URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI).href : shownAddress();
}

export function formsShown(named?: NamedRow): FormShown[] {
  return formsIn(named).map((form) => ({
    names: controlsOf(form).flatMap(({ name }) => name || []),
    settable: controlsOf(form).flatMap(({ name, type }) => (type !== 'hidden' && name) || []),
    ways: [
      ...buttonsOf(form).map((button) => {
        const { name, value } = button;
        return { url: addressOf(form, button), button: wordingOf(button), name, value };
      }),
      { url: addressOf(form) },
    ],
  }));
}

/**
 * Fills in a form and gives its submission. Where a value does not fit a control, or would keep the browser from
 * sending the form, it gives that control's name instead.
 */
export function fillForm(
  [index, way]: [number, number],
  given: [name: string, value: unknown][],
  named?: NamedRow,
): Submission | string {
  const form = formsIn(named)[index] as HTMLFormElement;
  const button = buttonsOf(form)[way];
  const controls = controlsOf(form);
  const usable = (name: string): Control[] =>
    controls.filter((each) => each.name === name && each.type !== 'hidden' && !each.matches(':disabled, [readonly]'));
  const [unfit] = given.find(([name, value]) => !setControl(usable(name), value)) ?? [];
  const isChecked = attributeOf(form, 'novalidate') === undefined && !button?.formNoValidate;
  const invalid =
    unfit ?? controls.find(({ willValidate, validity }) => isChecked && willValidate && !validity.valid)?.name;
  if (invalid !== undefined) return invalid;
  return {
    url: addressOf(form, button),
    isMultipart: /multipart/i.test(attributeOf(form, 'enctype') ?? ''),
    values: [...new FormData(form, button)].map(([name, value]) => [name, typeof value === 'string' ? value : null]),
  };
}

function setControl(controls: Control[], value: unknown): boolean {
  const [control] = controls;
  if (control?.type === 'radio') return pick(controls as HTMLInputElement[], labelOf, value, 'checked');
  if (!control || controls.length > 1) return false;
  if (control instanceof HTMLSelectElement)
    return !control.multiple && pick([...control.options], ({ label }) => tidy(label), value, 'selected');
  if (control.type === 'checkbox') return typeof value === 'boolean' && Reflect.set(control, 'checked', value);
  control.value = String(value);
  const isTooLong = control.maxLength >= 0 && control.value.length > control.maxLength;
  return control.value === String(value) && !isTooLong && control.validity.valid;
}

function pick<Option extends Element>(
  options: Option[],
  labelFor: (option: Option) => string,
  value: unknown,
  state: 'checked' | 'selected',
): boolean {
  const [option, ...others] = options.filter((each) => labelFor(each) === String(value));
  return (
    option !== undefined && others.length === 0 && !option.matches(':disabled') && Reflect.set(option, state, true)
  );
}
