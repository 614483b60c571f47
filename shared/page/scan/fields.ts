import { namesMany } from '../../language/actions.ts';
import { optionName } from '../../language/options.ts';
import { phraseTest, tidy } from '../../language/words.ts';
import { groupOf, membersOf } from '../choices.ts';
import { CODE_EDITORS } from '../code-editor.ts';
import { ancestorsOf, closest, isEnabled, isVisible, queryAll, surfaceOf, textOf } from '../dom.ts';
import { isFieldButton } from '../field-buttons.ts';
import { unlockerOf } from '../locked-fields.ts';
import { refOf } from '../registry.ts';
import { valueOfField } from '../rows.ts';
import {
  BUTTONS,
  checkedState,
  FIELDS,
  isBlockList,
  isSecret,
  isTextEntry,
  labelOf,
  looseLabelOf,
  nameOf,
  sectionLabelOf,
} from '../semantics.ts';
import { hiddenPartner, POPUP } from '../widgets.ts';
import { markupWords } from './controls.ts';
import type { InputField } from './page-map.ts';

const MOST_OPTIONS = 300;
const BINDINGS = ['formcontrolname', 'data-field', 'data-name'];

export function isFieldElement(element: Element): boolean {
  if (element.matches(`${FIELDS}, ${CODE_EDITORS}, [role=radiogroup], [aria-haspopup=listbox]`) || isBlockList(element))
    return true;
  return (
    element.matches('[class~=dropdown], [class~=select], [class*=multiselect], [class*=picker]') &&
    !element.matches('a') &&
    hiddenPartner(element) !== undefined
  );
}

/**
 * Whether exploring fills this in. That includes a button that stands for a field, whose picker a recording follows
 * click by click instead.
 */
export function takesValue(element: Element): boolean {
  return isFieldElement(element) || isFieldButton(element);
}

/** A dropdown may show its value in an input that takes clicks and no keys. */
function opensChoices(input: Element): boolean {
  return getComputedStyle(input).cursor === 'pointer';
}

const namesCalendar = phraseTest(
  'calendar,datepicker,date picker,flatpickr,date,datum,fecha,deadline,due,birthday,日付',
);

/** A date that may be set through a calendar alone. */
function opensCalendar(field: Element): boolean {
  if (!field.matches('input[readonly]') && !isFieldButton(field)) return false;
  const markup = [field, field.parentElement].flatMap((box) => [box?.id, box?.className]);
  return namesCalendar(`${markup} ${field.getAttribute('name')} ${labelOf(field)}`);
}

/** Frameworks bind a field by an attribute of their own, and leave out its `name`. */
function boundName(field: Element): string {
  const holder = closest(field, BINDINGS.map((name) => `[${name}]`).join());
  const isOwn = holder && holder.querySelectorAll(FIELDS).length <= 1;
  return (isOwn && BINDINGS.map((name) => holder.getAttribute(name)).find(Boolean)) || '';
}

/** A field that is kept for autofill, or the arrow beside a combobox. Neither is reached by the Tab key. */
function isPartOfWidget(field: Element): boolean {
  return (
    field.ariaHidden === 'true' ||
    field.matches('[aria-hidden=true] :is(select, [type=text])[tabindex="-1"]') ||
    (field.matches('button[tabindex="-1"]') &&
      ancestorsOf(field)
        .slice(0, 2)
        .some((box) => box.querySelector('input[role=combobox]')))
  );
}

/** One element for each thing that a person fills in: a group stands for its members, a widget for its inner parts. */
export function distinctFields(elements: Element[]): Element[] {
  const usable = elements.filter((element) => {
    const isUsable =
      isEnabled(element) &&
      !(
        (element as HTMLInputElement).readOnly &&
        !element.matches(POPUP) &&
        !opensChoices(element) &&
        !opensCalendar(element) &&
        !unlockerOf(element)
      ) &&
      !isPartOfWidget(element);
    return (
      isUsable &&
      (surfaceOf(element) !== undefined ||
        (element.matches('[type=file]') && isVisible(element.parentElement ?? element)))
    );
  });
  const all = new Set(usable);
  const groups = new Set<string>();
  return usable.filter((element) => {
    if (
      ancestorsOf(element)
        .slice(0, 6)
        .some((ancestor) => all.has(ancestor))
    )
      return false;
    if (element instanceof HTMLSelectElement && element.multiple && transferPartner(element, 'before')) return false;
    const name =
      element.matches('[type=radio], [type=checkbox]') && !isOnePerRow(element, 'tr, li:not(form li)')
        ? element.getAttribute('name')
        : null;
    return !name || (!groups.has(name) && Boolean(groups.add(name)));
  });
}

/**
 * Whether a checkbox or radio picks its row, and is not one of a group of options. It is an option where one row holds
 * all boxes of its name, as in a table that lays out a form.
 */
function isOnePerRow(box: Element, rows: string): boolean {
  const row = box.closest(rows);
  if (!row) return false;
  // A shortcut: `membersOf` searches the whole form, which is too slow for each row of a long table.
  const isNamedAlike = (input: Element): boolean => input.getAttribute('name') === box.getAttribute('name');
  if (box.matches('[type=radio], [type=checkbox]') && queryAll(row, 'input').filter(isNamedAlike).length === 1)
    return true;
  const members = membersOf(box);
  return members.length < 2 || !members.every((member) => row.contains(member));
}

/** Two multiple selects in one small box are a picker's two sides. */
function transferPartner(select: HTMLSelectElement, side: 'before' | 'after'): Element | undefined {
  const box = ancestorsOf(select)
    .slice(0, 3)
    .find((ancestor) => ancestor.querySelectorAll('select[multiple]').length === 2);
  const pair = [...(box?.querySelectorAll<HTMLSelectElement>('select[multiple]') ?? [])];
  const isPicker = box && !box.matches('form, fieldset') && box.querySelector(`a, ${BUTTONS}`);
  return isPicker && pair.indexOf(select) === (side === 'after' ? 0 : 1) ? box : undefined;
}

function transferButton(select: HTMLSelectElement): Element | undefined {
  const buttons = [...(transferPartner(select, 'after')?.querySelectorAll(`a, ${BUTTONS}`) ?? [])];
  return buttons.find(
    (button) =>
      select.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING &&
      !namesMany(nameOf(button)) &&
      !/>>|»/.test(nameOf(button)),
  );
}

function groupLabel(element: Element, members: Element[]): string {
  const group = closest(element, 'fieldset, [role=radiogroup], [role=group]');
  const isOwn = group && group.querySelectorAll(FIELDS).length <= members.length * 2;
  const box = ancestorsOf(element).find((ancestor) => members.every((member) => ancestor.contains(member)));
  const caption =
    box?.firstElementChild && !box.firstElementChild.querySelector(FIELDS) && !box.firstElementChild.matches(FIELDS)
      ? textOf(box.firstElementChild)
      : '';
  const legend = isOwn ? group.querySelector('legend') : undefined;
  return (
    (legend && textOf(legend)) ||
    (isOwn && (group.ariaLabel || (group.hasAttribute('aria-labelledby') && nameOf(group)))) ||
    caption ||
    (box ? looseLabelOf(box) : '')
  );
}

function optionsOf(element: Element, members: Element[]): InputField['options'] {
  const isSelect = element instanceof HTMLSelectElement;
  if (!isSelect && members.length < 2) return undefined;
  const options = isSelect
    ? [...element.options]
        .slice(0, MOST_OPTIONS)
        .filter((option) => option.value !== '' && !option.disabled)
        .map((option) => ({ option, text: tidy(option.label), value: option.value, selected: option.selected }))
    : members.map((member) => ({
        option: member,
        text: (member.matches('input') && labelOf(member)) || nameOf(member),
        value: member.getAttribute('value') ?? '',
        selected: checkedState(member) === true,
      }));
  const grouped = options.map((each) => ({ ...each, group: groupOf(each.option) }));
  return grouped.map((each) => ({ text: optionName(each, grouped), value: each.value, selected: each.selected }));
}

function typeOf(field: Element): string {
  if (!(field instanceof HTMLInputElement)) return field.localName;
  if (field.type !== 'text') return field.type;
  return /numeric|decimal/.test(field.inputMode) ? 'numeric' : field.inputMode === 'tel' ? 'tel' : 'text';
}

export function describeField(element: Element): InputField {
  const input = element as HTMLInputElement;
  const members =
    element.matches('[type=radio], [type=checkbox][name], [role=radiogroup]') && !isOnePerRow(element, 'tr')
      ? membersOf(element)
      : [];
  const fixed = optionsOf(element, members);
  const isToggle = !fixed && checkedState(element) !== undefined && !element.matches(POPUP);
  const isEditor = element.matches(CODE_EDITORS) || isBlockList(element);
  const isDay = opensCalendar(element);
  const isText =
    isDay ||
    (!element.matches(POPUP) && unlockerOf(element) !== undefined) ||
    ((isEditor || isTextEntry(element)) && !(element.matches(`${POPUP}, [readonly]`) && element.matches('input')));
  const kind = input.type === 'file' ? 'file' : isToggle ? 'toggle' : isText ? 'text' : 'choice';
  const partner = kind === 'choice' && !fixed ? hiddenPartner(element) : undefined;
  // A widget that fetches its options keeps only the chosen ones in its select.
  const kept = partner && optionsOf(partner, []);
  const options = fixed ?? (kept?.some(({ selected }) => !selected) && kept.length > 1 ? kept : undefined);
  const transfer = element instanceof HTMLSelectElement ? transferButton(element) : undefined;
  const source = partner ?? input;
  const own =
    members.length > 1
      ? groupLabel(element, members)
      : (partner?.labels?.length && labelOf(partner)) || labelOf(element);
  // A widget may label its input for any use: "Type a value". The heading of its table row says more.
  const heading = element.closest('td')?.previousElementSibling;
  const pairLabel = heading?.matches('th') ? textOf(heading) : '';
  const labelElement = source.labels?.[0];
  const number = (value: string | null): number | undefined =>
    value && Number.isFinite(Number(value)) ? Number(value) : undefined;
  return {
    ref: refOf(element),
    kind,
    label:
      (isEditor && 'Content') ||
      (!labelElement && pairLabel) ||
      own ||
      sectionLabelOf(element) ||
      (kind === 'choice' && !fixed ? textOf(element).slice(0, 40) : element.getAttribute('title') || ''),
    hint: [element, ...(element.parentElement ? [element.parentElement] : [])].map(markupWords).join(' '),
    name: source.getAttribute('name') ?? boundName(element),
    type: isDay ? 'date' : typeOf(element),
    placeholder:
      element.getAttribute('placeholder') ?? element.getAttribute('data-placeholder') ?? element.ariaPlaceholder ?? '',
    required:
      source.required === true ||
      element.ariaRequired === 'true' ||
      /\*\s*:?\s*$/.test(labelElement?.textContent ?? '') ||
      Boolean(labelElement?.matches('.required') || element.parentElement?.matches('.required')),
    filled:
      kind === 'text'
        ? (isDay ? /\d/ : /\S/).test(valueOfField(element))
        : Boolean(options?.some(({ selected }) => selected) || partner?.value),
    value: kind === 'text' ? valueOfField(element).slice(0, 200) : '',
    secret: isSecret(element),
    multiline: kind === 'text' && !isDay && !(element instanceof HTMLInputElement),
    multiple:
      source.multiple === true ||
      (members.length > 1 && input.type === 'checkbox') ||
      /(_ids|\[\])$/.test(partner?.name ?? '') ||
      element.matches('[class*=multi]'),
    checked: isToggle ? checkedState(element) : undefined,
    options,
    typeable: kind === 'choice' && isTextEntry(element) && !input.readOnly,
    transfer: transfer && refOf(transfer),
    limits: {
      minimum: number(element.getAttribute('min')),
      maximum: number(element.getAttribute('max')),
      maxLength: number(element.getAttribute('maxlength')),
    },
  };
}
