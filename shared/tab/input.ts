import { RoteError } from '../result/result.ts';
import type { Tab } from './tab.ts';

/** CSS pixels in the top frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

const MODIFIER_BITS: Record<string, number> = {
  alt: 1,
  option: 1,
  control: 2,
  ctrl: 2,
  meta: 4,
  cmd: 4,
  command: 4,
  shift: 8,
};
const SHIFT = 8;

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};
const ALIASES = new Map(
  Object.entries({
    esc: 'Escape',
    return: 'Enter',
    del: 'Delete',
    ' ': 'Space',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
  }),
);
const KEY_TEXT: Record<string, string> = { Enter: '\r', Space: ' ' };
/** On macOS the system turns these chords into commands, which it does not do for keys that the debugger gives. */
const MAC_COMMANDS = new Map(
  Object.entries({
    a: 'selectAll',
    c: 'copy',
    x: 'cut',
    v: 'paste',
    z: 'undo',
    Z: 'redo',
    ArrowUp: 'moveToBeginningOfDocument',
    ArrowDown: 'moveToEndOfDocument',
    ArrowLeft: 'moveToBeginningOfLine',
    ArrowRight: 'moveToEndOfLine',
  }),
);

export async function moveMouse(tab: Tab, point: Point): Promise<void> {
  await tab.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
}

/** The events go out together: CDP keeps their order, and a lone move would wait for the next frame. */
export async function clickAt(
  tab: Tab,
  point: Point,
  button: 'left' | 'right' = 'left',
  clicks = 1,
  withMod = false,
): Promise<void> {
  const modifiers = withMod ? MODIFIER_BITS[await modKey(tab)] : 0;
  const sent = [moveMouse(tab, point)];
  for (let clickCount = 1; clickCount <= clicks; clickCount += 1) {
    for (const type of ['mousePressed', 'mouseReleased'] as const) {
      sent.push(tab.send('Input.dispatchMouseEvent', { type, ...point, button, clickCount, modifiers }));
    }
  }
  await Promise.all(sent);
}

export async function insertText(tab: Tab, text: string): Promise<void> {
  await tab.send('Input.insertText', { text });
}

const modKeys = new WeakMap<Tab, 'meta' | 'control'>();

/** The key of an editor's chords. The browser is asked, since it may run on another system than Rote. */
async function modKey(tab: Tab): Promise<'meta' | 'control'> {
  const known = modKeys.get(tab);
  if (known) return known;
  const { result } = await tab.send('Runtime.evaluate', { expression: 'navigator.platform' });
  const key = String(result.value).startsWith('Mac') ? 'meta' : 'control';
  modKeys.set(tab, key);
  return key;
}

export function selectAll(tab: Tab): Promise<void> {
  return pressKey(tab, 'Mod+a');
}

/** Presses a key or a chord such as `Control+s`. With `silent`, the key types nothing. */
export async function pressKey(tab: Tab, chord: string, silent = false): Promise<void> {
  const parts = chord.split(/\+(?!$)/);
  const last = parts.pop() ?? '';
  // People write Control+S for the key that a page knows as "s", and as "S" only with Shift.
  const isShifted = parts.some((name) => /^shift$/i.test(name));
  const key = describeKey(parts.length === 0 ? last : isShifted ? last.toUpperCase() : last.toLowerCase());
  const held = await Promise.all(parts.map((name) => (/^mod$/i.test(name) ? modKey(tab) : name.toLowerCase())));
  if (!key || held.some((name) => !Object.hasOwn(MODIFIER_BITS, name))) {
    throw new RoteError(
      'invalid_input',
      `"${chord}" is not a key.`,
      'Use a name such as Enter, ArrowDown or Control+s.',
    );
  }
  const modifiers = held.reduce((bits, name) => bits | (MODIFIER_BITS[name] ?? 0), 0);
  const text = silent || modifiers & ~SHIFT ? undefined : key.text;
  const command = (modifiers & ~SHIFT) === MODIFIER_BITS.meta && MAC_COMMANDS.get(key.key);
  const commands = command ? [isShifted && command.startsWith('move') ? `${command}AndModifySelection` : command] : [];
  await Promise.all([
    tab.send('Input.dispatchKeyEvent', { ...key, type: text ? 'keyDown' : 'rawKeyDown', modifiers, text, commands }),
    tab.send('Input.dispatchKeyEvent', { ...key, type: 'keyUp', modifiers, text: undefined }),
  ]);
}

function describeKey(
  typed: string,
): { key: string; code?: string; windowsVirtualKeyCode?: number; text?: string } | undefined {
  const name =
    ALIASES.get(typed.toLowerCase()) ??
    Object.keys(KEY_CODES).find((known) => known.toLowerCase() === typed.toLowerCase());
  if (name)
    return {
      key: name === 'Space' ? ' ' : name,
      code: name,
      windowsVirtualKeyCode: KEY_CODES[name],
      text: KEY_TEXT[name],
    };
  if ([...typed].length !== 1) return undefined;
  if (!/[a-z\d]/i.test(typed)) return { key: typed, text: typed };
  const upper = typed.toUpperCase();
  return {
    key: typed,
    code: `${/\d/.test(typed) ? 'Digit' : 'Key'}${upper}`,
    windowsVirtualKeyCode: upper.charCodeAt(0),
    text: typed,
  };
}
