/** In a text field these keys only edit, and the `fill` step has the result. */
const EDITING_KEYS = /^([acvxyz]|Arrow.*|Home|End|Backspace|Delete)$/i;
const IDLE_KEYS =
  /^(Shift|Control|Alt|Meta|AltGraph|CapsLock|Tab|Arrow.*|Page.*|Home|End|Dead|Process|Unidentified| |F5|F11|F12)$/;
/** The browser's own chords: tabs, reloading, finding, zooming and copying. */
const BROWSER_KEYS = /^([cflnrtw\d+=-])$/i;

/** Whether Control or Meta is held. AltGr may report Control, but only types a character. */
export function isChordKey(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
}

/** Whether the key only types, deletes or moves the caret when it is pressed in a text field. */
export function editsText(key: string, isChord: boolean): boolean {
  return isChord ? EDITING_KEYS.test(key) : key.length === 1 || EDITING_KEYS.test(key);
}

/** Whether the key is worth no step. `leavesField` is true for a Tab out of a field that was typed into. */
export function isIgnoredKey(key: string, isChord: boolean, leavesField: boolean, focused: Element): boolean {
  return (
    (IDLE_KEYS.test(key) && !leavesField) ||
    (isChord && BROWSER_KEYS.test(key)) ||
    (focused.matches('select, input') && !isChord && !/^(Enter|Escape|Tab)$/.test(key))
  );
}

/** The key as a `press` step names it, such as `Mod+Shift+s`. */
export function keyName({ key, altKey, shiftKey }: KeyboardEvent, isChord: boolean): string {
  const held = [isChord && 'Mod', altKey && 'Alt', shiftKey && (isChord || key.length > 1) && 'Shift'];
  return [...held, key].filter(Boolean).join('+');
}
