import { phraseTest, tidy, wordsOf } from '../../language/words.ts';
import { CELLS } from '../cells.ts';
import {
  ancestorsOf,
  closest,
  isAnchorJump,
  isEnabled,
  isVisible,
  parentOf,
  queryAll,
  surfaceOf,
  textOf,
} from '../dom.ts';
import { refOf } from '../registry.ts';
import {
  BUTTONS,
  CONTROLS,
  checkedState,
  DIALOGS,
  EDITABLE,
  FIELDS,
  HEADINGS,
  labelOf,
  nameOf,
  regionAround,
  roleOf,
  tooltipOf,
} from '../semantics.ts';
import { stableClasses, stableId } from '../stable.ts';
import type { Control } from './page-map.ts';

const CHROME =
  'nav, footer:not(:is(main, section, article, form, dialog, [role=dialog]) *), header:not(:is(main, section, article, form, dialog, [role=dialog], [role=main], #main, #content) *), [role=navigation], [role=banner], [role=contentinfo], [role=menubar], :is(#header, #footer, [id$=_header], [id$=_footer]):not(:is(main, section, article) *)';
const OPENS =
  '[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], summary, :is([data-toggle], [data-bs-toggle]):not([data-toggle=tooltip], [data-bs-toggle=tooltip]), [popovertarget]';
const ASKS =
  '[data-method]:not([data-method=get i]), [data-turbo-method]:not([data-turbo-method=get i]), [data-confirm], [data-turbo-confirm], [onclick*=confirm i], [hx-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete]';
const warnsOfDanger = phraseTest(
  'danger,dangerous,irreversible,gefahrenzone,gefahr,peligro,perigo,pericolo,опасная,危险,危険',
);

/** A class that ends in "-trigger" marks what opens a popup. It must not be read as the verb "trigger". */
const POPUP_TRIGGER = /[-_]trigger\b/gi;

const listening = new WeakSet<Element>();

/** The debugger knows which plain elements have a click listener; the page cannot see that. */
export function markListening(...elements: Element[]): void {
  for (const element of elements) listening.add(element);
}

function takesClicks(element: Element | null): boolean {
  return element !== null && (listening.has(element) || getComputedStyle(element).cursor === 'pointer');
}

/** A plain element that a script has made clickable. */
export function isScripted(element: Element): boolean {
  const parent = parentOf(element);
  if (
    !parent ||
    element.localName === 'label' ||
    // A row that takes clicks does the same in each cell, and is tried on its name.
    (element.matches(CELLS) && [element.previousElementSibling, element.nextElementSibling].some(takesClicks)) ||
    (element instanceof SVGGraphicsElement && element.localName !== 'svg')
  )
    return false;
  const looksClickable =
    getComputedStyle(element).cursor === 'pointer' && getComputedStyle(parent).cursor !== 'pointer';
  if (!looksClickable && !listening.has(element) && !element.matches('a, [aria-haspopup]')) return false;
  if (closest(parent, `a[href], button, label, select, ${EDITABLE}`)) return false;
  // A listener on a container serves the controls inside it.
  const inner = queryAll(element, CONTROLS).slice(0, 5);
  return !inner.some(isVisible) && textOf(element).length <= 80;
}

export function isInChrome(element: Element): boolean {
  return regionAround(element, CHROME, '[class*=navbar]') !== undefined;
}

const warningBoxes = new WeakMap<Element, boolean>();

export function isInDangerZone(element: Element): boolean {
  return ancestorsOf(element)
    .slice(0, 6)
    .some((box) => {
      const known = warningBoxes.get(box);
      if (known !== undefined) return known;
      const heading = [box.firstElementChild, box.previousElementSibling].find((node) =>
        node?.matches(`${HEADINGS}, legend`),
      );
      const warns = warnsOfDanger(`${box.id} ${box.getAttribute('class')} ${heading ? textOf(heading) : ''}`);
      warningBoxes.set(box, warns);
      return warns;
    });
}

/** The words in an element's own markup. */
export function markupWords(element: Element): string {
  const data = ['data-action', 'data-command', 'data-testid', 'data-icon', 'name', 'href', 'xlink:href'].map((name) =>
    name.endsWith('href') && element.localName !== 'use' ? '' : (element.getAttribute(name) ?? ''),
  );
  const marks = [stableId(element), ...stableClasses(element), ...data].join(' ').replace(POPUP_TRIGGER, '');
  return wordsOf(marks).join(' ');
}

const redPaints = new Map<string, boolean>();

/** A canvas turns any CSS colour into red, green and blue. */
function isRedPaint(paint: string): boolean {
  if (!redPaints.has(paint)) {
    const pixel = new OffscreenCanvas(1, 1).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    pixel.fillStyle = paint;
    pixel.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
    redPaints.set(paint, alpha > 127 && red > 170 && green < 75 && blue < 85);
  }
  return redPaints.get(paint) === true;
}

function isRed(element: Element): boolean {
  const { color, backgroundColor } = getComputedStyle(element);
  return [color, backgroundColor].some(isRedPaint);
}

function kindOf(element: Element, href: string | undefined): Control['kind'] {
  if (element.matches('[role=tab]')) return 'tab';
  if (element.matches('[type=checkbox], [role=checkbox], [role=switch], [role=menuitemcheckbox], [aria-pressed]'))
    return 'toggle';
  if (href) return 'link';
  return element.matches(OPENS) ? 'opener' : 'button';
}

function labelOfControl(element: Element): string {
  return (element.matches(FIELDS) && labelOf(element)) || nameOf(element);
}

export function signatureOf(element: Element, label: string = labelOfControl(element)): string {
  return [
    element.localName,
    label.replace(/\d+/g, ''),
    stableClasses(element).slice(0, 2).join('.'),
    stableId(element) ?? '',
  ].join('|');
}

export function isAwake(control: Element): boolean {
  return isEnabled(control) && !control.classList.contains('disabled');
}

/** The label of the entry under which a link of a nested menu stands. */
function sectionOf(link: Element): string | undefined {
  const outer = ancestorsOf(link).filter((box) => box.matches('li, [role=treeitem]'));
  const head = outer.length > 1 ? outer.at(-1)?.querySelector('a, button') : undefined;
  return head && head !== link ? textOf(head) : undefined;
}

export function describeControl(element: Element, list?: number): Control {
  const shown = surfaceOf(element) !== undefined;
  const label = shown
    ? labelOfControl(element)
    : tidy(element.ariaLabel ?? element.textContent ?? '').slice(0, 120) || (element.getAttribute('value') ?? '');
  const written = element.getAttribute('href') ?? '';
  // On a control that a script serves, a bare fragment is only a name.
  const isHook = /^#[^/!]*$/.test(written) && element.matches(`${OPENS}, [onclick], [role=button]`);
  const href =
    element instanceof HTMLAnchorElement &&
    written &&
    !isHook &&
    !isAnchorJump(element) &&
    element.protocol !== 'javascript:'
      ? element.href
      : undefined;
  const { form, type } = element as HTMLButtonElement;
  const submits = Boolean(form) && element.matches(BUTTONS) && /^(submit|image)$/.test(type);
  const icons = [...element.querySelectorAll('svg, use, i, img, span:empty')].slice(0, 3);
  const declared = [...element.attributes].find(({ name }) =>
    /^(formaction|hx-(post|put|patch|delete)|data-(url|action-url|href))$/.test(name),
  );
  const warnings: Control['warnings'] = [];
  if (/danger|destructive|negative|\bred\b/.test(element.getAttribute('class') ?? '') || isRed(element))
    warnings.push('styled');
  if (isInDangerZone(element)) warnings.push('zone');
  const asks = element.matches(ASKS);
  if (href && (asks || element.hasAttribute('onclick'))) warnings.push('acts');
  if (asks) warnings.push('asks');
  return {
    ref: refOf(element),
    kind: element.hasAttribute('download') ? 'link' : kindOf(element, href),
    grade: roleOf(element) && label ? 'semantic' : label && !listening.has(element) ? 'text' : 'structural',
    label,
    tooltip: tooltipOf(element).slice(0, 120),
    hint: [element, ...icons].map(markupWords).join(' ').trim(),
    signature: signatureOf(element, label),
    shown: shown && isAwake(element),
    href: element.hasAttribute('download') ? undefined : href,
    endpoint: declared?.value ?? (submits ? (form?.getAttribute('action') ?? undefined) : undefined),
    checked: checkedState(element),
    inChrome: isInChrome(element),
    section: href && sectionOf(element),
    inDialog: closest(element, DIALOGS) !== undefined,
    warnings,
    list,
    submits,
  };
}
