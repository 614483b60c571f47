import { actionOf } from '../../language/actions.ts';
import { ancestorsOf, closest, contains, isVisible, queryAll, queryVisible, textOf } from '../dom.ts';
import { refOf } from '../registry.ts';
import { BUTTONS, blockListIn, DIALOGS, FIELDS, HEADINGS, labelOf, nameOf, tooltipOf } from '../semantics.ts';
import { describeControl, isInChrome, isInDangerZone, signatureOf } from './controls.ts';
import { describeField } from './fields.ts';
import type { Form } from './page-map.ts';

const COMMITTING = new Set(['save', 'create', 'send', 'publish', 'pay', 'search', 'next', 'rename']);
/** How far from a field its button may sit where no form or dialog ties them. */
const REACH = 6;
/** How many boxes up other labelled fields are sought. A component library wraps each field many times over. */
const LABELLED_REACH = 9;
/** A document's title stands right above its text. */
const TITLE_REACH = 3;
const MOST_FIELDS = 60;

function commits(button: Element): boolean {
  // A heading that folds its section is named for what that holds.
  if (button.matches(HEADINGS)) return false;
  const label = `${nameOf(button)} ${tooltipOf(button)}`;
  // "New …" opens a form; it does not submit the field beside it.
  return button.matches('[type=submit]') || (COMMITTING.has(actionOf(label) ?? '') && !/^new\b/i.test(label));
}

/** A button that a form has many times, such as "Add comment" beside each field, does not complete it. */
function servesField(button: Element, form: Element): boolean {
  const name = nameOf(button);
  if (button.matches('[type=submit]') || actionOf(name) !== 'create') return false;
  return queryAll(form, BUTTONS).some((other) => other !== button && nameOf(other) === name);
}

/** The element that holds a field together with the rest of its form; the field itself where it stands alone. */
function holderOf(field: Element, buttons: Element[]): Element {
  const declared = (field as HTMLInputElement).form ?? closest(field, `form, [role=form], [role=search], ${DIALOGS}`);
  const known = declared ?? documentAround(field);
  if (known) return known;
  const near = ancestorsOf(field)
    .slice(0, REACH)
    .filter((box) => !box.matches('body, html, main') && !box.querySelector('form, table, ul > li ~ li'));
  const box = near.find((each) => buttons.some((button) => contains(each, button)));
  return box ?? buttonAfter(near.at(-1) ?? field, buttons) ?? labelledBox(field) ?? field;
}

/** The box that holds a block editor's text and the title above it. */
function documentAround(field: Element): Element | undefined {
  return ancestorsOf(field)
    .slice(0, TITLE_REACH)
    .find((box) => {
      const blocks = blockListIn(box);
      return blocks && queryVisible(box, FIELDS).some((other) => !contains(blocks, other));
    });
}

/** The nearest box in which other labelled fields stand beside this one. Such a form's button is in the page's own bar. */
function labelledBox(field: Element): Element | undefined {
  const isLabelled = (part: Element): boolean =>
    queryVisible(part, FIELDS).some((each) => !each.matches('[type=checkbox], [type=search]') && labelOf(each) !== '');
  const boxes = ancestorsOf(field)
    .slice(0, LABELLED_REACH)
    .filter((box) => !box.matches('body, html') && !box.querySelector('form, table'));
  return labelOf(field) ? boxes.find((box) => [...box.children].filter(isLabelled).length > 1) : undefined;
}

/** The button that ends a run of fields, where no box sets them apart from the rest of the page. */
function buttonAfter(box: Element, buttons: Element[]): Element | undefined {
  const next = box.nextElementSibling;
  if (!next) return undefined;
  return buttons.includes(next) ? next : next.matches(`label, br, ${FIELDS}`) ? buttonAfter(next, buttons) : undefined;
}

/** A long form's buttons may stand just outside it. */
function boxWithButtons(form: HTMLFormElement): Element {
  const box = form.parentElement;
  const isAlone = box?.querySelectorAll('form').length === 1 && !box.querySelector('table');
  return isAlone && form.querySelector('textarea') ? box : form;
}

/** The page's only Save button outside any form. It is taken to send a form that has no button of its own. */
function loneSave(buttons: Element[]): Element[] {
  const saving = buttons.filter((each) => !closest(each, 'form') && actionOf(nameOf(each)) === 'save');
  return saving.length === 1 ? saving : [];
}

function commonAncestor(elements: Element[]): Element {
  const [first = document.body] = elements;
  return (
    [first, ...ancestorsOf(first)].find((box) => elements.every((element) => contains(box, element))) ?? document.body
  );
}

/** Groups fields into forms. Fields that one action revealed (`together`) are one form, with the buttons that came with them. */
export function groupForms(
  fields: Element[],
  controls: Element[],
  together: boolean,
  listOf: (element: Element) => number | undefined,
): Form[] {
  const buttons = controls.filter(
    (control) => (control.matches(BUTTONS) || !control.matches('a[href]:not([href="#"])')) && isVisible(control),
  );
  const committing = buttons.filter(commits);
  const groups = new Map<Element, Element[]>();
  const loose = fields.filter((field) => together && !closest(field, 'form'));
  const shared =
    loose.length > 0 ? (closest(loose[0] as Element, DIALOGS) ?? commonAncestor([...loose, ...committing])) : undefined;
  for (const field of fields) {
    const holder = shared && loose.includes(field) ? shared : holderOf(field, committing);
    groups.set(holder, [...(groups.get(holder) ?? []), field]);
  }
  return [...groups].map(([holder, members]): Form => {
    const isForm = holder instanceof HTMLFormElement;
    const own = buttons.filter((button) => contains(holder, button) || (button as HTMLButtonElement).form === holder);
    // A dialog's buttons often stand below its form, and a revealed field may rely on a button that was there before.
    const box = closest(holder, DIALOGS) ?? (isForm ? boxWithButtons(holder) : undefined);
    // Beside Cancel stands the button that commits, whatever it is called.
    const isWhole =
      own.some((each) => commits(each) && !(isForm && servesField(each, holder))) ||
      (together && own.length > 1 && own.some((each) => actionOf(nameOf(each)) === 'cancel'));
    const further = box && !isWhole ? queryVisible(box, BUTTONS).filter((button) => !own.includes(button)) : [];
    const isStranded = isForm && !isWhole && !further.some(commits) && nativeOf(holder)?.method === 'POST';
    const all = [...own, ...further, ...(isStranded ? loneSave(buttons) : [])].filter(
      (button) => !members.some((field) => contains(field, button)),
    );
    return {
      signature: members
        .slice(0, 4)
        .map((field) => signatureOf(field, field.getAttribute('name') ?? field.getAttribute('placeholder') ?? ''))
        .join(','),
      title: titleOf(holder),
      fields: members.slice(0, MOST_FIELDS).map(describeField),
      buttons: all.slice(0, MOST_FIELDS).map((button) => describeControl(button)),
      frames: queryVisible(holder, 'iframe').map(refOf),
      native: isForm ? nativeOf(holder) : undefined,
      inChrome: isInChrome(holder),
      inDangerZone: isInDangerZone(holder),
      list: listOf(holder),
    };
  });
}

export function nativeOf(form: HTMLFormElement): Form['native'] {
  return {
    method: (form.getAttribute('method') ?? '').toUpperCase(),
    action: new URL(form.getAttribute('action') ?? '', location.href).href,
  };
}

export function headingBefore(box: Element): string {
  const before = [box, ...ancestorsOf(box).slice(0, 2)].map((each) => each.previousElementSibling);
  const heading = before.find((node) => node?.matches(HEADINGS));
  return heading ? textOf(heading).slice(0, 80) : '';
}

function titleOf(holder: Element): string {
  const dialog = closest(holder, DIALOGS);
  const [inner] = queryVisible(dialog ?? holder, dialog ? `${HEADINGS}, .header, [class*=title]` : HEADINGS);
  // A heading further down belongs to one part of the form.
  const field = holder.querySelector(FIELDS);
  const leads = inner && (!field || inner.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING);
  return (holder.ariaLabel ?? (leads ? textOf(inner) : headingBefore(holder))).slice(0, 80);
}
