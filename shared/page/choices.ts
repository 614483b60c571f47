import { computeAccessibleName } from 'dom-accessibility-api';
import type { Labelled } from '../language/options.ts';
import { fold, tidy } from '../language/words.ts';
import {
  activeElement,
  ancestorsOf,
  closest,
  contains,
  isEnabled,
  isVisible,
  linesOf,
  queryAll,
  queryVisible,
  surfaceOf,
  textHolders,
  textOf,
} from './dom.ts';
import { rowOptions } from './record-picker.ts';
import { elementOf, refOf } from './registry.ts';
import { BUTTONS, checkedState, FIELDS, isTextEntry, labelOf, nameOf } from './semantics.ts';

export interface Option extends Labelled {
  ref: number;
  selected: boolean;
}

/** Text that appears but is no option. A "tooltip" with links or buttons is really a popover, and is not included. */
const ANNOUNCEMENTS = '[aria-live], [role=status], [role=tooltip]:not(:has(a[href], button))';
const GROUP_MEMBERS = 'input:is([type=radio], [type=checkbox]), [role=radio], [role=checkbox]';
const OPTION_ROLES = '[role=option], [role^=menuitem], [role=treeitem]';
const OPTION_MARKUP = `${OPTION_ROLES}, li, a, button, label, [data-value], .item`;

/** `native` is a select; `group` shows all its options; `popup` must be opened. */
export function choiceKindOf(ref: number): 'native' | 'group' | 'popup' {
  const element = elementOf(ref);
  if (element instanceof HTMLSelectElement) return 'native';
  return element && membersOf(element).length > 0 ? 'group' : 'popup';
}

/** The radios or checkboxes that an element holds, or shares its name with. */
export function membersOf(element: Element): HTMLElement[] {
  if (element instanceof HTMLInputElement && element.matches(GROUP_MEMBERS)) {
    const inputs = queryAll(element.form ?? (element.getRootNode() as Document), 'input');
    return inputs.filter((input) => input.getAttribute('name') === element.getAttribute('name') && surfaceOf(input));
  }
  return queryAll(element, element.matches('[role=listbox]') ? '[role=option]' : GROUP_MEMBERS).filter(surfaceOf);
}

export function fixedOptions(ref: number): Option[] {
  const element = elementOf(ref);
  if (element instanceof HTMLSelectElement) {
    return [...element.options].filter(isEnabled).map((option) => ({
      ref: refOf(option),
      text: tidy(option.label),
      group: groupOf(option),
      selected: option.selected,
    }));
  }
  return (element ? membersOf(element) : []).map((member) => ({
    ref: refOf(member),
    text: (member.matches('input') && labelOf(member)) || nameOf(member) || (member as HTMLInputElement).value,
    group: groupOf(member),
    selected: checkedState(member) === true,
  }));
}

export function groupOf(option: Element): string | undefined {
  const group = closest(option, 'optgroup, [role=group], fieldset');
  const isNamed = group?.matches('optgroup, fieldset, [aria-label], [aria-labelledby]');
  return (group && isNamed && tidy(group.getAttribute('label') ?? computeAccessibleName(group))) || undefined;
}

let shownBefore = new WeakSet<Element>();

/** Remembers what shows now, so that whatever a click reveals can be told from it. */
export function markShown(): void {
  shownBefore = new WeakSet([
    ...textHolders(document.documentElement),
    ...queryVisible(document, `${FIELDS}, ${BUTTONS}`),
  ]);
}

/** Whether a text, a field or a button has appeared since `markShown`. */
export function isNewlyShown(element: Element): boolean {
  return !shownBefore.has(element);
}

/** The options of the popup that opened since `markShown`, by role, as a picker's rows, or else by being new. */
export function revealedOptions(triggerRef: number): Option[] {
  const trigger = elementOf(triggerRef);
  const fresh = textHolders(document.documentElement).filter(
    (holder) => !shownBefore.has(holder) && !holder.closest(ANNOUNCEMENTS),
  );
  const owned =
    trigger
      ?.getAttribute('aria-controls')
      ?.split(' ')
      .flatMap((id) => (trigger.getRootNode() as Document).getElementById(id) ?? []) ?? [];
  const byRole = new Set([
    ...fresh.flatMap((holder) => closest(holder, OPTION_ROLES) ?? []),
    ...owned.flatMap((popup) => queryVisible(popup, OPTION_ROLES)),
  ]);
  const rows = byRole.size > 0 ? [] : rowOptions(fresh, trigger);
  if (rows.length > 0) return rows;
  const options =
    byRole.size > 0
      ? byRole
      : new Set(
          fresh.map((holder) => {
            const item = closest(holder, OPTION_MARKUP);
            return item && !(trigger && contains(item, trigger)) ? item : holder;
          }),
        );
  return [...options].filter(isEnabled).flatMap((option) => {
    // The first line names an option; the rest describes it.
    const text = linesOf(option).split('\n').map(tidy).find(Boolean);
    return text ? [{ ref: refOf(option), text, group: groupOf(option), selected: isPicked(option) }] : [];
  });
}

function isPicked(option: Element): boolean {
  const box = option.querySelector(GROUP_MEMBERS);
  // In a single choice, aria-selected often follows the highlight.
  const isMultiple = option.closest('[aria-multiselectable=true]') !== null;
  return (
    (box && checkedState(box)) ||
    option.ariaChecked === 'true' ||
    option.classList.contains('checked') ||
    (isMultiple && option.ariaSelected === 'true')
  );
}

/** The text field that narrows the open popup, if it has the focus. */
export function focusedFilter(triggerRef: number): number | undefined {
  const [active, trigger] = [activeElement(), elementOf(triggerRef)];
  if (!active || !trigger || !isTextEntry(active) || (active as HTMLInputElement).readOnly) return undefined;
  const belongs =
    contains(trigger, active) ||
    active.matches('[type=search], [role=searchbox], [role=combobox], [aria-autocomplete]') ||
    closest(active, '[role=listbox], [role=menu], [class*=dropdown], [class*=popover], [class*=select]');
  return belongs ? refOf(active) : undefined;
}

/** Whether the widget shows the choice by one of its names: on the option, or in and around the trigger. */
export function showsChoice(triggerRef: number, optionRef: number, ...names: string[]): boolean {
  const [trigger, option] = [elementOf(triggerRef), elementOf(optionRef)];
  if (option && isVisible(option) && isPicked(option)) return true;
  const popup = option && isVisible(option) ? option.parentElement : undefined;
  // A widget that redrew its trigger is judged by what newly shows.
  const around = trigger
    ? [trigger, ...ancestorsOf(trigger).slice(0, 3)].filter((box) => !box.matches('form, body, html'))
    : [];
  const texts = trigger
    ? around.flatMap((box) => [
        linesOf(box, (inner) => inner === popup),
        ...[box, ...box.querySelectorAll('input')].map((input) => (input as HTMLInputElement).value ?? ''),
      ])
    : textHolders(document.documentElement)
        .filter((holder) => !shownBefore.has(holder))
        .map(textOf);
  // A chosen record may be listed below its field, outside the boxes that were read above.
  const field =
    trigger &&
    ancestorsOf(trigger).findLast(
      (box) => !box.matches('form, main, body, html') && queryVisible(box, FIELDS).length === 1,
    );
  const listed = field
    ? textHolders(field).filter(
        (holder) => isNewlyShown(holder) && !closest(holder, OPTION_ROLES) && !(popup && contains(popup, holder)),
      )
    : [];
  return [...texts, ...listed.map(textOf)].some((shown) =>
    names.some((name) => fold(String(shown)).includes(fold(name))),
  );
}
