import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { tidy } from '../language/words.ts';
import { ancestorsOf, closest, isVisible, linesOf, parentOf, queryAll, textOf } from './dom.ts';

export const EDITABLE = '[contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only]';
export const FIELDS = `input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select, ${EDITABLE}, [role=textbox], [role=searchbox], [role=combobox], [role=checkbox], [role=switch], [role=radio]`;
export const BUTTONS =
  'button, summary, input:is([type=submit], [type=button], [type=reset], [type=image]), [role=button]';
export const CONTROLS = `${FIELDS}, ${BUTTONS}, a[href], [role=link], [role=tab], [role^=menuitem], [role=option], [role=treeitem], [onclick]`;
export const DIALOGS = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], .modal';
export const MAIN = 'main, [role=main], #main, #content';
export const ASIDE = 'aside, [role=complementary], #sidebar, [class*=sidebar]:not(body, html, :has(main, #content))';
export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

/** What stands in a block editor for the paragraph that it would add. */
export const APPENDER = '[class*=appender]';
const BLOCK = '[data-block], [data-block-id], [data-id][class*=block]';
const NAME_LENGTH = 120;
/** A tooltip's attribute may hold only the id of the box that a script will show. */
export const RANDOM_ID = /^(?=.*[a-z])(?=(.*[A-Z]){3})[\w-]{16,}$/;

/** The text of a block editor, in which each paragraph is an editor of its own. An empty one may only offer to add one. */
export function isBlockList(element: Element): boolean {
  return (
    element.firstElementChild?.matches(BLOCK) === true &&
    !element.closest(BLOCK) &&
    !(element as HTMLElement).isContentEditable &&
    element.querySelector(`${EDITABLE}, ${APPENDER}`) !== null &&
    // A page's layout may be made of blocks too, and there a form stands in one.
    element.querySelector('form, [name]:is(input, select, textarea)') === null
  );
}

export function blockListIn(box: Element): Element | undefined {
  const holder = box.querySelector(BLOCK)?.parentElement;
  return holder && isBlockList(holder) ? holder : undefined;
}

export function roleOf(element: Element): string {
  const role = getRole(element);
  if (role) return role;
  if (element.matches(EDITABLE)) return 'textbox';
  return element instanceof HTMLInputElement && element.type !== 'file' ? 'textbox' : '';
}

/** The accessible name; for an element that has none, its placeholder, tooltip or text. */
export function nameOf(element: Element): string {
  if (isBlockList(element)) return 'Content';
  const isField = element.matches(FIELDS);
  const isPlain =
    !isField && element.childElementCount === 0 && !element.ariaLabel && !element.hasAttribute('aria-labelledby');
  const name =
    (isPlain && textOf(element)) ||
    tidy(
      computeAccessibleName(element, {
        hidden: !element.checkVisibility(),
        computedStyleSupportsPseudoElements: false,
      }),
    ) ||
    (isField ? element.getAttribute('placeholder') : textOf(element)) ||
    tooltipOf(element);
  return tidy(name).slice(0, NAME_LENGTH);
}

export function tooltipOf(element: Element): string {
  const tip = [...element.attributes].find(
    ({ name, value }) =>
      value && /^(title|data-(.*-)?(tooltip|tip|title)(-content)?)$/.test(name) && !RANDOM_ID.test(value),
  );
  return tip?.value ?? '';
}

/** What a person reads as a field's label, also where the markup does not tie the two. */
export function labelOf(field: Element): string {
  const tied = [...((field as HTMLInputElement).labels ?? [])]
    .map((label) => tidy(linesOf(label, (inner) => inner === field)))
    .find(Boolean);
  const label = tied || declaredLabelOf(field) || looseLabelOf(field);
  // A count of what the field holds differs from record to record.
  return label.replace(/( \(\d+\))?[\s:*]*$/, '').slice(0, NAME_LENGTH);
}

/** A dropdown's button is often named by what is chosen and by its label together. */
function declaredLabelOf(field: Element): string {
  if (!field.matches('[aria-label], [aria-labelledby]')) return '';
  const name = nameOf(field);
  return (field.matches('button[aria-labelledby]') && tidy(name.replace(textOf(field), ''))) || name;
}

/** For a text field with no label: the name of the form's section that holds it and no other field. */
export function sectionLabelOf(field: Element): string {
  if (!isTextEntry(field)) return '';
  const section = closest(field, 'form :is(section, [role=group], [role=region])');
  if (!section?.matches('[aria-label], [aria-labelledby]')) return '';
  const isAlone = queryAll(section, FIELDS).every((other) => field.contains(other) || !isVisible(other));
  return isAlone ? nameOf(section).replace(/[\s:*]*$/, '') : '';
}

/** How many wrappers may stand between a field and any text, or a text whose class says that it labels a field. */
const LABEL_REACH = { plain: 5, marked: 9 };

/** What a dropdown draws before its input: the choice, or the prompt for one. */
const SHOWN_CHOICE =
  '[class*=placeholder i], [class*=singleValue i], [class*=single-value], [class*=multiValue i], [class*=multi-value]';

/** Whether a node is a chip and not a label. A field that takes chips is the last item in their list. */
function isChip(node: Element, holder: Element): boolean {
  return node.matches('li') && holder.matches('li') && !node.querySelector('label');
}

export function isFieldLabel(element: Element): boolean {
  return /(field|form|input|control)[-_]*label/i.test(element.getAttribute('class') ?? '');
}

/** A field in a toolbar holds no value of a record: it sets how an editor formats, or what a list shows. */
export function isInToolbar(field: Element): boolean {
  return closest(field, '[role=toolbar]') !== undefined;
}

/** The short text before a field, in the largest wrapper that holds no other field. */
export function looseLabelOf(field: Element): string {
  let inner = field;
  for (const [depth, wrapper] of ancestorsOf(field).slice(0, LABEL_REACH.marked).entries()) {
    // The row above an inline editor is another record, not a label.
    if (inner.matches('li, [role=row], [role=listitem]') && !wrapper.closest('form')) return '';
    const others = queryAll(wrapper, FIELDS).filter(
      (other) => !inner.contains(other) && !other.contains(field) && isVisible(other) && !isInToolbar(other),
    );
    const before = [...wrapper.children]
      .slice(0, Math.max(0, [...wrapper.children].indexOf(inner)))
      .filter((node) => isVisible(node) && !node.matches(SHOWN_CHOICE) && !isChip(node, inner));
    const label =
      others.length === 0
        ? (before.findLast((node) => node.matches('label, legend, th, dt, :has(> label:only-child)')) ?? before.at(-1))
        : before.at(-1);
    // A label may open a menu about its field.
    const isMarked = others.length === 0 && label && [label, ...queryAll(label, '*')].some(isFieldLabel);
    const fits =
      isMarked ||
      (label &&
        (depth < LABEL_REACH.plain || label.matches('label')) &&
        (label.matches('label') || others.length === 0) &&
        !label.matches(CONTROLS) &&
        !label.querySelector(CONTROLS));
    const text = fits && label && !label.matches('h1, h2') ? textOf(label) : '';
    if (text && text.length <= 40) return text;
    if (others.length > 0 || wrapper.matches('form, body')) return '';
    inner = wrapper;
  }
  return '';
}

export function isTextEntry(element: Element): boolean {
  if (element instanceof HTMLInputElement)
    return !/^(checkbox|radio|file|submit|button|reset|image|hidden)$/.test(element.type);
  return (
    element instanceof HTMLTextAreaElement ||
    (element as HTMLElement).isContentEditable ||
    Boolean((element as { editContext?: unknown }).editContext)
  );
}

const CHIPS = /token[-_ ]?(field|input|izer)|(?<![a-z])(tag|chip|label|keyword|recipient)/i;

/** Passwords, card data and one-time codes, whose values never leave the page. */
export function isSecret(element: Element): boolean {
  if (!element.matches('input, textarea')) return false;
  return isMarkedSecret(element as HTMLInputElement, element.matches('[role=combobox], [aria-autocomplete], [list]'));
}

export function isMarkedSecret(
  { type, autocomplete, name, id }: Pick<HTMLInputElement, 'type' | 'autocomplete' | 'name' | 'id'>,
  hasSuggestions: boolean,
): boolean {
  const markup = `${name} ${id}`;
  // A field of chips calls them tokens too.
  const takesChips = hasSuggestions || CHIPS.test(markup);
  return (
    type === 'password' ||
    /password|cc-|one-time-code/.test(autocomplete) ||
    /passw(or)?d|secret|api.?key|card.?n(um|o)|cv[vc]/i.test(markup) ||
    (/token/i.test(markup) && !takesChips)
  );
}

/** On or off, for anything that says which it is. */
export function checkedState(element: Element): boolean | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  const state = element.ariaChecked ?? element.ariaPressed ?? element.ariaSelected;
  return state === null ? undefined : state === 'true';
}

/** Lower than this, a box is a bar, however little else the page has. */
const TALLEST_BAR = 150;

/** The nearest box that is `marked` as some region, or `guessed` to be by its class. A guess never takes in the page's content. */
export function regionAround(element: Element | undefined, marked: string, guessed: string): Element | undefined {
  const box = element && closest(element, `${marked}, ${guessed}`);
  return box && !box.matches(marked) && holdsContent(box) ? regionAround(parentOf(box), marked, guessed) : box;
}

function holdsContent(box: Element): boolean {
  if (box.matches('html, body, main') || box.querySelector('main, [role=main], th')) return true;
  const { width, height } = box.getBoundingClientRect();
  return (
    width > innerWidth * 0.6 && height > Math.max(TALLEST_BAR, Math.min(innerHeight, document.body.offsetHeight) * 0.7)
  );
}

/** Input types whose value is set and not typed, since their picker's layout follows the person's locale. */
export const PICKED_TYPES: RegExp = /^(date|time|datetime-local|month|week|color|range)$/;
