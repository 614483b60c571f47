import { fold, tidy } from '../../language/words.ts';
import { isInCodeEditor } from '../../page/code-editor.ts';
import {
  hasOwnText,
  isEnabled,
  isVisible,
  linesOf,
  queryAll,
  queryVisible,
  surfaceOf,
  textOf,
} from '../../page/dom.ts';
import { elementOf, refOf, shadowOf } from '../../page/registry.ts';
import { CELLS, valueOfField } from '../../page/rows.ts';
import { isScripted, markupWords } from '../../page/scan/controls.ts';
import { isFieldElement } from '../../page/scan/fields.ts';
import {
  CONTROLS,
  checkedState,
  DIALOGS,
  EDITABLE,
  HEADINGS,
  isSecret,
  isTextEntry,
  labelOf,
  nameOf,
  roleOf,
  sectionLabelOf,
  tooltipOf,
} from '../../page/semantics.ts';
import { clip, LIMITS } from '../../result/limits.ts';

/** Something that can be named by a ref. */
export interface Token {
  ref: number;
  text: string;
}

export interface Line {
  depth: number;
  parts: (string | Token)[];
  /** The iframe whose own outline goes under this line. */
  frame?: number;
}

export interface OutlineOptions {
  region?: number;
  /** Gives a ref to each text that holds this. */
  text?: string;
}

const REGIONS = `nav, main, aside, form, table, [role=navigation], [role=main], [role=region], [role=search], [role=menu], [role=listbox], [role=grid], [role=tabpanel], ${DIALOGS}`;
const ROWS = 'tr, li, [role=row], [role=listitem]';
const MORE_CONTROLS = '[role=slider], [role=spinbutton], [draggable=true], audio[controls], video[controls]';
const UNSHOWN = new Set(['script', 'style', 'noscript', 'template', 'head']);
const SHORT_ROLES: Record<string, string> = { textbox: 'field', searchbox: 'field', combobox: 'dropdown' };
/** What is no taller than this reads as one line, however its markup is nested. */
const LINE_PIXELS = 72;
/**
 * Limits that keep an outline cheap in tokens: the characters of a name, of a hint from markup and of a region's label,
 * and the height, in lines, up to which a row is written as one line.
 */
const SHORT = { name: 100, hint: 30, region: 40, rowLines: 3 };
const BRIEF = { text: 160, options: 12 };
const WHOLE = { text: 4000, options: 300 };

/** What the page shows, as lines of text with its controls in place. */
export function outline({ region, text }: OutlineOptions): Line[] | { tooLarge: number } | undefined {
  const root = region === undefined ? (document.body ?? document.documentElement) : elementOf(region);
  if (!root) return undefined;
  const { length } = queryAll(root, '*');
  if (length > LIMITS.scannedElements) return { tooLarge: length };
  const writer = new Outliner(region !== undefined, text === undefined ? undefined : fold(text));
  writer.visit(root, { depth: 0, inline: false, named: false });
  return writer.finish();
}

interface Place {
  depth: number;
  inline: boolean;
  /** Inside something whose token has already given this text. */
  named: boolean;
  /** The control that it is in. */
  control?: Element;
}

class Outliner {
  private readonly lines: Line[] = [];
  private readonly most: typeof BRIEF;
  private open?: Line;

  constructor(
    private readonly isNarrowed: boolean,
    private readonly sought?: string,
  ) {
    this.most = isNarrowed || sought !== undefined ? WHOLE : BRIEF;
  }

  finish(): Line[] {
    const trim = (part: string | Token): (string | Token)[] =>
      typeof part !== 'string' ? [part] : /[^\s|]/.test(part) ? [clip(tidy(part), this.most.text)] : [];
    return this.lines
      .map((line) => ({ ...line, parts: line.parts.flatMap(trim) }))
      .filter(({ parts }) => parts.length > 0);
  }

  visit(element: Element, place: Place): void {
    if (UNSHOWN.has(element.localName)) return;
    const { display, visibility } = getComputedStyle(element);
    const isControl = takesInput(element) && !(place.control && isPartOf(element, place.control));
    if (!isControl && display !== 'contents' && !element.checkVisibility()) return;
    if (element.matches('iframe, frame')) {
      this.frame(element, place);
      return;
    }
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    const kind = !isControl && element.matches(REGIONS) && isRegion(element) ? regionName(element) : undefined;
    const breaks = (isBlock && !place.inline) || kind !== undefined || (!isControl && isDataRow(element));
    const gap = (): void => (breaks ? this.endLine() : this.write(display === 'inline' ? '' : ' ', place));
    gap();
    if (element.localName === 'br') this.write(' ', place);
    if (element.matches(CELLS) && element.previousElementSibling) this.write(' | ', place);
    if (kind) {
      this.write({ ref: refOf(element), text: kind }, place);
      this.endLine();
    }
    const named = isControl ? this.control(element, place) : !kind && !place.named && this.content(element, place);
    const isClosed = element.matches('select, textarea, svg') || (isControl && isTextEntry(element));
    const inner = {
      depth: place.depth + Number(kind !== undefined),
      inline: (place.inline && !kind) || (display !== 'inline' && isOneLine(element)),
      named: (place.named && !kind) || named,
      control: isControl ? element : place.control,
    };
    for (const node of isClosed ? element.querySelectorAll('a[href]') : childrenOf(element)) {
      if (node instanceof Element) this.visit(node, inner);
      else if (node instanceof Text && !inner.named && visibility === 'visible') this.write(node.data, inner);
    }
    gap();
  }

  private frame(element: Element, place: Place): void {
    if (!isVisible(element)) return;
    const ref = refOf(element);
    this.endLine();
    this.lines.push({ depth: place.depth, parts: [{ ref, text: tidy(`frame ${nameOf(element)}`) }], frame: ref });
  }

  /** True when the token stands for all of the control's text. */
  private control(element: Element, place: Place): boolean {
    const isField = isFieldElement(element);
    const role = element.matches('[type=file]') ? 'file' : roleOf(element);
    const kind = SHORT_ROLES[role] ?? (role && role !== 'generic' ? role : isField ? 'dropdown' : 'button');
    const shown = isTextEntry(element) ? '' : textOf(element);
    const name =
      (isField && labelOf(element)) ||
      (element.matches(`${EDITABLE}, select`) ? element.ariaLabel : nameOf(element)) ||
      (element.matches('select') ? tooltipOf(element) : shown) ||
      sectionLabelOf(element) ||
      hintOf(element);
    const text = [kind, clip(name, SHORT.name), ...statesOf(element), this.valueOf(element, name)];
    this.write({ ref: refOf(element), text: text.filter(Boolean).join(' ') }, place);
    return element.matches('[role=combobox]') || (shown.length <= SHORT.name && fold(name).includes(fold(shown)));
  }

  private valueOf(element: Element, name: string): string {
    if (isSecret(element)) return '(secret)';
    if (element instanceof HTMLSelectElement) {
      const options = [...element.options].map(({ label }) => tidy(label)).filter(Boolean);
      const more = options.length - this.most.options;
      const chosen = valueOfField(element);
      const offered = options.slice(0, this.most.options).join('|') + (more > 0 ? `|+${more} more` : '');
      return `${chosen && `= ${chosen} `}(${offered})`;
    }
    const isText = isTextEntry(element) || isInCodeEditor(element);
    const value = isText ? valueOfField(element) : element.matches('[role=combobox]') ? textOf(element) : '';
    return value.trim() && (isText || value !== name) ? `= ${clip(tidy(value), this.most.text)}` : '';
  }

  /** Headings, rows and sought texts get refs too, since they can be read or double-clicked. */
  private content(element: Element, place: Place): boolean {
    const mark = (text: string): void => this.write({ ref: refOf(element), text }, place);
    const isWanted =
      this.sought === undefined ? this.isNarrowed : fold(element.textContent ?? '').includes(this.sought);
    if (element.matches(HEADINGS) && !element.querySelector(CONTROLS) && textOf(element)) {
      mark(`heading ${clip(textOf(element), this.most.text)}`);
      return true;
    }
    if (isDataRow(element)) mark('row');
    else if (isWanted && hasOwnText(element) && isVisible(element)) mark('text');
    else if (element instanceof HTMLImageElement && element.alt) this.write(` ${element.alt} `, place);
    // A field's token gives its label.
    const { control } = element as HTMLLabelElement;
    return element instanceof HTMLLabelElement && Boolean(control && takesInput(control));
  }

  private write(part: string | Token, { depth }: Place): void {
    if (!this.open) {
      this.open = { depth, parts: [] };
      this.lines.push(this.open);
    }
    const { parts } = this.open;
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts[parts.length - 1] += part;
    else parts.push(part);
  }

  private endLine(): void {
    this.open = undefined;
  }
}

/** A file input is usually hidden behind the button that stands for it. */
function takesInput(element: Element): boolean {
  if (element.matches('input[type=file]')) return element.parentElement?.checkVisibility() ?? false;
  if (element.matches(`${CONTROLS}, ${MORE_CONTROLS}`)) return surfaceOf(element) !== undefined;
  return element.checkVisibility() && (isFieldElement(element) || isScripted(element)) && isVisible(element);
}

/** What the markup calls a control that shows no words. */
function hintOf(element: Element): string {
  const icon = element.querySelector('svg, i, img, span');
  const title = element.querySelector('[title]')?.getAttribute('title');
  return clip(title || element.getAttribute('name') || (icon && markupWords(icon)) || markupWords(element), SHORT.hint);
}

/** A form around a button, and at most one field, is only how that button sends its request. */
const SMALL_FORM_CONTROLS = 2;

function isRegion(element: Element): boolean {
  const isSmall = element.matches('form') && queryVisible(element, CONTROLS).length <= SMALL_FORM_CONTROLS;
  return isVisible(element) && !isSmall;
}

/** A component often wraps the native control that it is made of. */
function isPartOf(inner: Element, control: Element): boolean {
  if (isFieldElement(inner)) return false;
  const name = nameOf(inner);
  if (inner.matches(CONTROLS)) return !inner.matches('a[href]') && fold(nameOf(control)).includes(fold(name));
  return name === nameOf(control) || (name !== '' && name === textOf(control));
}

/** A row with words of its own, as opposed to a menu's, which only holds a link. */
function isDataRow(element: Element): boolean {
  return element.matches(ROWS) && isVisible(element) && /[\p{L}\p{N}]/u.test(linesOf(element, takesInput));
}

function childrenOf(element: Element): Iterable<Node> {
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return slotted.length > 0 ? slotted : (shadowOf(element) ?? element).childNodes;
}

function isOneLine(element: Element): boolean {
  const { height } = element.getBoundingClientRect();
  if (element.matches(ROWS)) return !element.querySelector(ROWS) && height < LINE_PIXELS * SHORT.rowLines;
  return height > 0 && height <= LINE_PIXELS && element.scrollHeight <= LINE_PIXELS && !element.querySelector('tr');
}

function regionName(element: Element): string {
  const kind = element.matches(DIALOGS) ? 'dialog' : (element.getAttribute('role') ?? element.localName);
  return tidy(`${kind} ${clip(element.ariaLabel ?? '', SHORT.region)}`);
}

function statesOf(element: Element): string[] {
  const states = {
    on: checkedState(element) === true,
    open: element.ariaExpanded === 'true',
    disabled: !isEnabled(element),
    required: (element as HTMLInputElement).required === true || element.ariaRequired === 'true',
    multiple: (element as HTMLSelectElement).multiple === true,
  };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? `(${state})` : []));
}
