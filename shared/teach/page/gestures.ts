import { fixedOptions } from '../../page/choices.ts';
import { isInCodeEditor } from '../../page/code-editor.ts';
import { describeElement } from '../../page/describe.ts';
import { activeElement, closest, contains, elementAt, isVisible, textOf } from '../../page/dom.ts';
import { isLoginPage } from '../../page/login.ts';
import { keepInTab } from '../../page/press.ts';
import { refOf } from '../../page/registry.ts';
import { valueOfField } from '../../page/rows.ts';
import { BUTTONS, checkedState, isTextEntry, nameOf } from '../../page/semantics.ts';
import type { Step } from '../../recipe/step.ts';
import { type Act, asChoice, type Sighting } from '../act.ts';
import { Additions } from './additions.ts';
import { sightHighlighted, sightInTurn } from './dropdowns.ts';
import { editsText, isChordKey, isIgnoredKey, keyName } from './keys.ts';
import { drawMarks } from './marks.ts';
import { PickerWatch } from './picker.ts';
import { type Readable, readingOf } from './pointing.ts';
import { actsOnRowOf, tickedBoxes } from './ticks.ts';
import { controlAt, floatingBoxOf, sight } from './witness.ts';

/** What the page reports. A choice's value `{unpicked}` takes an option out of a multiple choice. */
export type Gesture =
  Pick<Act, 'step' | 'seen' | 'value' | 'offered' | 'doubtful' | 'pickerClicks'> | { signingIn: true };

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu'];
/** A pointer that moves less while it is pressed has only slipped. */
const DRAG_PIXELS = 16;

/** Reports what a person does in this document. It only listens, except while they point at something to read. */
export class Gestures {
  private pointing?: Readable;
  /** The rest of a press that pointed at something must not reach the app either. */
  private isSwallowing = false;
  private typing?: { field: Element; seen: Sighting; text?: string };
  private pressed?: { element: Element; seen: Sighting; x: number; y: number };
  private readonly picker = new PickerWatch();
  private readonly additions = new Additions();
  /** Password fields that the person has switched to show their text. */
  private readonly revealed = new WeakSet<Node>();
  private readonly passed = new Set<Element>();
  /** The boxes that were ticked before anything listened, and have not been touched since. */
  private readonly earlyTicks = new Set(tickedBoxes());

  constructor(
    private readonly send: (gesture: Gesture) => void,
    private readonly signal: AbortSignal,
    /** A link that would open another tab opens in this one. */
    private readonly keepsInTab: boolean,
  ) {
    let listening = this.listen();
    // `document.open` drops every listener, and editors in frames are written that way.
    const observer = new MutationObserver(() => {
      listening.abort();
      listening = this.listen();
    });
    observer.observe(document, { childList: true });
    const types = new MutationObserver((changes) => {
      for (const { target, oldValue } of changes) if (oldValue === 'password') this.revealed.add(target);
    });
    types.observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
    signal.addEventListener('abort', () => {
      observer.disconnect();
      types.disconnect();
      drawMarks([]);
    });
  }

  point(what: Readable | undefined): void {
    this.pointing = what;
    drawMarks([]);
  }

  /** Reports what an editor holds now. Some raise no input event. */
  flush(): void {
    const picked = this.picker.take();
    if (picked) {
      const seen = sight(picked.field);
      this.report({
        step: { do: 'fill', target: seen.target, value: picked.field.value },
        seen,
        pickerClicks: picked.clicks,
      });
    }
    const { typing } = this;
    if (!typing?.field.isConnected) return;
    const { field, seen } = typing;
    const text = seen.field?.secret ? '' : textIn(field);
    const entry = seen.field?.multiline ? this.additions.entryFor(field, text) : { value: text };
    if (text !== typing.text) this.report({ step: { do: 'fill', target: seen.target, ...entry }, seen });
    typing.text = text;
  }

  private listen(): AbortController {
    const round = new AbortController();
    const options = { capture: true, signal: AbortSignal.any([this.signal, round.signal]) };
    const on = <Name extends keyof WindowEventMap>(name: Name, handle: (event: WindowEventMap[Name]) => void): void =>
      addEventListener(name, (event) => event.isTrusted && handle(event), options);
    for (const name of PRESS_EVENTS) on(name as 'click', (event) => this.swallow(event));
    on('pointerover', (event) => this.passOver(event));
    on('pointerdown', (event) => this.press(event));
    on('pointerup', (event) => this.release(event));
    on('drop', (event) => this.release(event));
    on('dblclick', () => this.pressAgain());
    on('keydown', (event) => this.key(event));
    on('beforeinput', () => this.startTyping());
    on('paste', () => this.startTyping());
    on('input', (event) => this.input(event));
    // A picker fills its field in answer to the click.
    on('click', () => setTimeout(() => this.flush()));
    on('keyup', () => this.flush());
    return round;
  }

  private report(gesture: Gesture): void {
    this.send(window === top && isLoginPage() ? { signingIn: true } : gesture);
  }

  private swallow(event: MouseEvent): void {
    if (event.type === 'pointerdown') {
      const hit = this.pointing && hitOf(event);
      const reading = hit && this.pointing && readingOf(hit, this.pointing);
      this.isSwallowing = this.pointing !== undefined;
      if (reading) this.report({ step: reading.step });
    }
    if (!this.isSwallowing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === 'click') this.isSwallowing = false;
  }

  private passOver(event: PointerEvent): void {
    const hit = hitOf(event);
    if (!hit) return;
    if (this.pointing) drawMarks(readingOf(hit, this.pointing)?.shown.map((element) => ({ element })) ?? []);
    else this.passed.add(hit);
  }

  private press(event: PointerEvent): void {
    const hit = hitOf(event);
    if (!hit || (event.button !== 0 && event.button !== 2)) return;
    const element = controlAt(hit);
    this.reportHover(element);
    const seen = this.activate(element, event.button === 2 ? 'right_click' : 'click');
    this.pressed = { element, seen, x: event.clientX, y: event.clientY };
  }

  /** Reports a hover step where the element is in a menu that opened under the pointer, with no click. */
  private reportHover(element: Element): void {
    const opener = floatingBoxOf(element)?.previousElementSibling;
    const wasPassed = opener && [...this.passed].some((each) => contains(opener, each));
    const last = this.pressed?.element;
    this.passed.clear();
    if (!opener || !wasPassed || !isVisible(opener) || (last && contains(opener.parentElement ?? opener, last))) return;
    const seen = sight(controlAt(opener));
    if (!seen.row?.isRecord && !seen.field) this.report({ step: { do: 'hover', target: seen.target }, seen });
  }

  private activate(element: Element, how: 'click' | 'right_click'): Sighting {
    this.endTyping();
    this.reportEarlyTicks(element);
    const seen = sightInTurn(element);
    const state = checkedState(element);
    const { target, option } = seen;
    if (this.keepsInTab) keepInTab(element);
    if (option) this.picker.forget();
    else this.picker.press(element);
    const group = element.matches('[role=radio]:not(input)') ? closest(element, '[role=radiogroup]') : undefined;
    if (option && how === 'click') this.reportChoice(option);
    else if (group && how === 'click')
      this.report(asChoice({ of: sight(group), text: nameOf(element), picked: false, others: [] }));
    else if (
      how === 'click' &&
      state !== undefined &&
      element.matches('[role=checkbox], [role=switch], [aria-pressed]') &&
      !element.matches('input')
    )
      this.report({ step: { do: 'set_checked', target, value: !state }, seen });
    // A native choice, toggle or file is reported by its input event.
    else if (!element.matches('select, input:is([type=checkbox], [type=radio], [type=file])'))
      this.report({ step: { do: how, target }, seen });
    return seen;
  }

  /**
   * Reports the rows that were ticked before recording began. Without those steps, a tool would press the control with
   * no row ticked.
   */
  private reportEarlyTicks(control: Element): void {
    this.earlyTicks.delete(control);
    for (const box of [...this.earlyTicks].filter((each) => each.isConnected && actsOnRowOf(control, each))) {
      this.earlyTicks.delete(box);
      const seen = sight(box);
      if (seen.row?.isRecord) this.report({ step: { do: 'set_checked', target: seen.target, value: true }, seen });
    }
  }

  private reportChoice(option: NonNullable<Sighting['option']>): void {
    this.report({ ...asChoice(option), ...(option.picked && { value: { unpicked: option.text } }) });
  }

  private pressAgain(): void {
    const { element, seen } = this.pressed ?? {};
    if (!element || !seen || isTextEntry(element)) return;
    const step: Step = seen.transfer
      ? { do: 'click', target: seen.transfer.target }
      : { do: 'double_click', target: seen.target };
    this.report({
      step,
      seen: seen.transfer ? { ...seen, ...seen.transfer, field: undefined, transfer: undefined } : seen,
    });
  }

  private release(event: MouseEvent): void {
    const { pressed } = this;
    if (
      !pressed ||
      pressed.seen.field ||
      Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) < DRAG_PIXELS
    )
      return;
    const isSelecting = event.type !== 'drop' && getSelection()?.isCollapsed === false;
    const under = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((each) => !contains(pressed.element, each));
    if (isSelecting || !under || (contains(pressed.element, hitOf(event) ?? under) && contains(under, pressed.element)))
      return;
    this.report({
      step: { do: 'drag', target: pressed.seen.target, to: describeElement(dropZoneAt(under, pressed)) },
      seen: pressed.seen,
    });
  }

  private key(event: KeyboardEvent): void {
    const { key } = event;
    const element = controlAt(activeElement() ?? document.documentElement);
    const isText = isTextEntry(element) || isInCodeEditor(element);
    const isChord = isChordKey(event);
    if (event.isComposing || event.repeat) return;
    if (!this.typing) this.flush();
    this.picker.forget();
    // Leaving a field may be what saves it.
    const leaves = key === 'Tab' && this.typing?.seen.field?.multiline === false;
    if (!isChord && /^(Enter| )$/.test(key) && element.matches(key === ' ' ? BUTTONS : `${BUTTONS}, a[href]`)) {
      this.activate(element, 'click');
      return;
    }
    if (isText && editsText(key, isChord)) {
      if (!isChord && /^(.|Backspace|Delete)$/u.test(key)) this.startTyping();
      return;
    }
    if (isIgnoredKey(key, isChord, leaves, element)) return;
    const option = key === 'Enter' ? sightHighlighted(element)?.option : undefined;
    const seen =
      this.typing?.field === element
        ? this.typing.seen
        : !isText && element.matches('body, html')
          ? undefined
          : sight(element);
    this.endTyping();
    if (option) {
      this.reportChoice(option);
      return;
    }
    const doubtful = leaves || (key === 'Enter' && !isChord && seen?.field?.multiline);
    this.report({ step: { do: 'press', key: keyName(event, isChord) }, seen, doubtful });
  }

  /** The field is sighted before typing changes how it looks. */
  private startTyping(element: Element | undefined = activeElement()): void {
    const field = element && controlAt(element);
    if (!field || this.typing?.field === field || !(isTextEntry(field) || isInCodeEditor(field))) return;
    this.picker.forget();
    this.endTyping();
    const seen = sightInTurn(field);
    if (seen.field) seen.field.secret ||= this.revealed.has(field);
    this.typing = { field, seen, text: seen.field?.secret ? undefined : textIn(field) };
    this.additions.begin(field, this.typing.text ?? '');
  }

  private endTyping(): void {
    this.flush();
    this.typing = undefined;
  }

  private input(event: Event): void {
    const source = event.composedPath()[0] as Element;
    const element =
      source.shadowRoot || !source.matches('input, select, textarea') ? (activeElement() ?? source) : source;
    if (isTextEntry(element) || isInCodeEditor(element)) {
      const isNew = this.typing?.field !== controlAt(element);
      this.startTyping(element);
      // A date or a slider has changed before anything announces it.
      if (isNew && this.typing) this.typing.text = undefined;
      this.flush();
      return;
    }
    this.endTyping();
    this.earlyTicks.delete(element);
    const seen = this.pressed?.element === element ? this.pressed.seen : sightInTurn(element);
    const { target, field, option } = seen;
    // A checkbox inside an option was reported with the option.
    if (option) return;
    if (field?.kind === 'file') this.report({ step: { do: 'upload', target, value: '' }, seen });
    else if (field?.kind === 'toggle')
      this.report({ step: { do: 'set_checked', target, value: checkedState(element) === true }, seen });
    else if (field) {
      const chosen = fixedOptions(refOf(element)).flatMap(({ text, selected }) => (selected ? text : []));
      this.report({
        step: { do: 'select', target, value: chosen.join(', ') },
        seen,
        value: field.multiple ? chosen : undefined,
      });
    }
  }
}

function textIn(field: Element): string {
  return isInCodeEditor(field) ? textOf(field) : valueOfField(field);
}

/** A card that is dropped on a card of another column is meant for that column. */
function dropZoneAt(under: Element, { element, seen }: { element: Element; seen: Sighting }): Element {
  const column = seen.row && closest(under, seen.row.list.rows)?.parentElement;
  return column && !contains(column, element) ? column : under;
}

/**
 * The element under the pointer. Only the event names the slot that shows a text, and only the point leads into closed
 * shadow roots.
 */
function hitOf(event: MouseEvent): Element | undefined {
  const [source] = event.composedPath();
  return source instanceof HTMLSlotElement ? source : elementAt(event.clientX, event.clientY);
}
