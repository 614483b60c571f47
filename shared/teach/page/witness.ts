import { actionOf } from '../../language/actions.ts';
import { overlap } from '../../language/words.ts';
import { CODE_EDITORS } from '../../page/code-editor.ts';
import { describeElement } from '../../page/describe.ts';
import { ancestorsOf, closest, contains, isVisible, queryAll, queryVisible, textOf } from '../../page/dom.ts';
import { isFieldButton } from '../../page/field-buttons.ts';
import { type FoundList, listAround, RECORD_SCORE } from '../../page/lists.ts';
import { elementOf, refOf } from '../../page/registry.ts';
import { keyElementOf, keyOf, valueOfField } from '../../page/rows.ts';
import { describeControl, isScripted, markupWords } from '../../page/scan/controls.ts';
import { describeField, isFieldElement } from '../../page/scan/fields.ts';
import type { InputField } from '../../page/scan/page-map.ts';
import { isUnread } from '../../page/scan/sample-rows.ts';
import { BUTTONS, CONTROLS, checkedState, DIALOGS, EDITABLE, FIELDS } from '../../page/semantics.ts';
import { attributeSelector, compoundOf, isGenerated } from '../../page/stable.ts';
import { digestOf } from '../../page/storage.ts';
import { rankOf } from '../../recipe/rank.ts';
import type { Target } from '../../recipe/target.ts';
import type { Scene, SeenRow, Sighting } from '../act.ts';
import { lacksTicks, ROW_MARKUP } from './ticks.ts';

const CHOSEN = '[class*=selected], [class*=checked], [class~=active], [aria-selected=true], [aria-expanded=true]';
const ROW = {
  /** Each gesture is sighted as it happens, so only so many rows, peers and elements in a row are looked at. */
  keys: 200,
  rows: 20,
  peers: 8,
  elements: 80,
  /** Records share more than this of their markup, with the few rows that they are compared to. */
  compared: 4,
  likeness: 0.5,
  /** A few other rows are enough to replay with. */
  others: 3,
  weekDays: 7,
};
/** How far up from what was hit its control, or its field, may lie. */
const DEPTH = { control: 8, field: 4 };

export function sceneOf(): Scene {
  const controls = queryVisible(document, CONTROLS);
  const states = queryAll(document, `${FIELDS}, input, [aria-pressed]`).map(
    (field) => `${valueOfField(field)} ${checkedState(field)}`,
  );
  const chosen = queryVisible(document, CHOSEN).map(placeOf);
  const text = [location.href, controls.length, document.body ? textOf(document.body) : '', states, chosen].join();
  return { digest: digestOf(text), controls: controls.length };
}

function placeOf(element: Element): number {
  return [...(element.parentNode?.children ?? [])].indexOf(element);
}

/** The element that a press acts on: the control around it, a label's field, or else the element itself. */
export function controlAt(hit: Element): Element {
  const editor = closest(hit, EDITABLE) ?? closest(hit, CODE_EDITORS);
  if (editor) return editor.matches(EDITABLE) ? editor : (editor.querySelector(EDITABLE) ?? editor);
  for (const element of [hit, ...ancestorsOf(hit).slice(0, DEPTH.control)]) {
    if (element instanceof HTMLLabelElement && element.control) return element.control;
    if (element instanceof HTMLOptionElement) continue;
    // A dropdown may show its value in a field that lets clicks through to the box around it.
    const shown = textOf(element) === '' ? element.querySelector(':scope > input[readonly]') : undefined;
    if (shown && element === hit) return shown;
    // A button with no size may draw its icon beside itself. A tool can only aim at what is around it.
    const isSizeless = element.matches('button') && !isVisible(element);
    if (!isSizeless && (element.matches(CONTROLS) || isFieldElement(element) || isScripted(element))) return element;
  }
  return hit;
}

export function sight(element: Element): Sighting {
  const isEditor = element.matches(CODE_EDITORS);
  const field = isFieldElement(element) || isEditor ? describeField(element) : undefined;
  const plain = !field && !element.matches(CONTROLS) && !isScripted(element);
  const transfer = field?.transfer === undefined ? undefined : elementOf(field.transfer);
  const { form } = element as HTMLInputElement;
  const submit = field && form?.querySelector('button:not([type=button], [type=reset]), [type=submit]');
  const row = rowAround(element, plain);
  const layer =
    closest(element, DIALOGS) ?? ancestorsOf(element).find((box) => getComputedStyle(box).position === 'fixed');
  // A row is best known by its name.
  const shown = row && element.matches(ROW_MARKUP) ? keyElementOf(element, row.list) : element;
  return {
    ref: refOf(shown),
    target: field?.kind === 'choice' ? dropdownTarget(element, field) : describeElement(shown),
    control: describeControl(element),
    plain,
    field: field && isEditor ? { ...field, kind: 'text', multiline: true } : field,
    transfer: transfer && { ref: refOf(transfer), target: describeElement(transfer) },
    submit: submit ? describeControl(submit) : undefined,
    picks: isFieldButton(element) ? describeField(element) : undefined,
    layer: layer && refOf(layer),
    row,
    lacksTicks: lacksTicks(element) || undefined,
    scene: sceneOf(),
  };
}

/** A script-built dropdown often has no name of its own, but the hidden field that holds its value has. */
function dropdownTarget(element: Element, { name, label }: InputField): Target {
  const target = describeElement(element);
  const selector = `:has(> ${attributeSelector('name', name)}) ${compoundOf(element)}`;
  const [first, other] =
    name && !isGenerated(name) && !element.hasAttribute('name') ? queryVisible(document, selector) : [];
  if (first !== element || other || target.fingerprint?.name) return target;
  const locators = [
    ...target.locators.filter((each) => rankOf(each) > rankOf({ by: 'css', selector })),
    { by: 'css', selector } as const,
  ];
  return { ...target, locators, description: label ? `the "${label}" dropdown` : target.description };
}

function rowAround(element: Element, plain: boolean): SeenRow | undefined {
  const found = listAround(element);
  const row = found?.rows.find((each) => contains(each, element));
  const key = found && row && keyOf(row, found.list);
  if (!found || !row || !key) return undefined;
  const { list, rows } = found;
  const keys = rows.slice(0, ROW.keys).map((each) => keyOf(each, list));
  const name = keyElementOf(row, list);
  const isName = contains(element, name) || (plain && !isOtherCell(element, name));
  const popup = closest(element, DIALOGS);
  // A replay opens another row, which would mark an unread one as read. Where every row is bold, that is only the
  // list's style.
  const mayGetMarked = (other: Element): boolean =>
    isUnread(other) && (/unread|unseen/i.test(other.className) || !isUnread(row));
  return {
    list,
    key,
    others: keys
      .filter((other) => other && other !== key && keys.indexOf(other) === keys.lastIndexOf(other))
      .filter((other) => !mayGetMarked(rows[keys.indexOf(other)] as Element))
      .slice(0, ROW.others),
    hint: [row, row.parentElement ?? row].map(markupWords).join(' '),
    target: isName ? { description: 'the name', locators: [] } : targetInRow(element, row, key, plain),
    links: rows
      .slice(0, ROW.rows)
      .flatMap((each) => closest(keyElementOf(each, list), 'a[href]')?.getAttribute('href') ?? []),
    isRecord:
      isRecord(found, row) && !isCalendar(row) && !(popup && row.contains(popup)) && !isFormField(element, name, rows),
  };
}

/**
 * Whether the "row" is only one of a form's fields, which repeat like rows. A field in a real record is no part of its
 * name, and the other rows have it too.
 */
function isFormField(element: Element, name: Element, rows: Element[]): boolean {
  const field = [element, ...ancestorsOf(element).slice(0, DEPTH.field)].find(isFieldElement);
  if (!field || checkedState(field) !== undefined) return false;
  const labels = [...((field as HTMLInputElement).labels ?? [])];
  if ([field, ...labels].some((each) => contains(each, name))) return true;
  const purposeOf = (each: Element): string =>
    `${each.getAttribute('name')} ${each.getAttribute('type')}`.replace(/\d+/g, '');
  const peers = rows.filter((row) => !contains(row, field)).slice(0, ROW.peers);
  return (
    peers.length > 0 &&
    !peers.some((row) => queryAll(row, field.localName).some((other) => purposeOf(other) === purposeOf(field)))
  );
}

function isCalendar(row: Element): boolean {
  return row.childElementCount >= ROW.weekDays && /^[\d\s]*$/.test(textOf(row));
}

function isOtherCell(element: Element, name: Element): boolean {
  const cell = element.closest('td, [role=cell], [role=gridcell]');
  return cell !== null && !cell.contains(name);
}

/** A cell's text belongs to its record, so only its place holds for other rows. */
function targetInRow(element: Element, row: Element, key: string, plain: boolean): SeenRow['target'] {
  const column = [...row.children].findIndex((cell) => cell.contains(element)) + 1;
  return plain && column > 0
    ? { description: `cell ${column}`, locators: [{ by: 'position', selector: `:scope > :nth-child(${column})` }] }
    : describeElement(element, { element: row, key });
}

function isRecord({ list, rows, score }: FoundList, row: Element): boolean {
  const shapeOf = (each: Element): string[] =>
    queryAll(each, '*')
      .slice(0, ROW.elements)
      .map((inner) => compoundOf(inner));
  const peers = rows.filter((other) => other !== row).slice(0, ROW.compared);
  const namesCommands =
    closest(row, 'form') !== undefined ||
    rows.slice(0, ROW.rows).some((each) => actionOf(textOf(each)) && !textOf(each).includes(' '));
  if (isMenuEntry(row) && (score < RECORD_SCORE || namesCommands)) return false;
  if (isPanelOfCommands([row, ...peers], list) || isMenuOfCommands(row)) return false;
  if (row.matches(ROW_MARKUP)) return true;
  return (
    score >= RECORD_SCORE &&
    peers.some((peer) => overlap(shapeOf(peer), shapeOf(row)) > ROW.likeness || !row.firstElementChild)
  );
}

/** A floating box of plain entries, several of which begin with a verb. */
function isMenuOfCommands({ parentElement: menu }: Element): boolean {
  const box = menu && floatingBoxOf(menu);
  if (!menu || !box || menu.childElementCount > ROW.rows || textOf(box) !== textOf(menu)) return false;
  const entries = [...menu.children];
  const commands = entries.filter((entry) => actionOf(textOf(entry).split(' ')[0] ?? ''));
  return (
    commands.length > 1 && entries.every((entry) => queryVisible(entry, CONTROLS).length === 0 || isMenuEntry(entry))
  );
}

/** Whether each row describes a different button, as in a panel of commands. Records all offer the same buttons. */
function isPanelOfCommands(rows: Element[], list: FoundList['list']): boolean {
  const labels = rows.map((row) => {
    const [only, other] = queryVisible(row, CONTROLS);
    const isBeside = only?.matches(BUTTONS) && !other && !contains(only, keyElementOf(row, list));
    return isBeside ? textOf(only as Element) : '';
  });
  // A record's button may repeat its name after one verb, and in a table it may go by the record's state.
  const verbs = new Set(labels.map((label) => label.split(' ')[0]));
  return verbs.size > 2 && !labels.includes('') && !rows.some((row) => row.matches('tr, [role=row]'));
}

/** A row that is one button and nothing else. */
function isMenuEntry(row: Element): boolean {
  const [only, other] = queryVisible(row, CONTROLS);
  return (
    only !== undefined &&
    !other &&
    !only.matches(`a[href]:not([href="#"], [href^="javascript:"]), ${FIELDS}`) &&
    textOf(only) === textOf(row)
  );
}

export function floatingBoxOf(element: Element): Element | undefined {
  return [element, ...ancestorsOf(element)].find((box) => /absolute|fixed/.test(getComputedStyle(box).position));
}
