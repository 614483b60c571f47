import { activeElement, closest } from './dom.ts';

/** Editors that keep their text in a model, draw only the lines in view, and indent or close what is typed. */
export const CODE_EDITORS = '.cm-editor, .CodeMirror, .monaco-editor, .ace_editor';

export function isInCodeEditor(element: Element): boolean {
  return closest(element, CODE_EDITORS) !== undefined;
}

/** The event carries its own data, so the person's clipboard is neither read nor changed. */
function dispatchClipboard(type: 'copy' | 'paste', clipboardData: DataTransfer): void {
  activeElement()?.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

/** Pasted text is the only text that such an editor takes as it is. */
export function pasteText(text: string): void {
  const data = new DataTransfer();
  data.setData('text/plain', text);
  dispatchClipboard('paste', data);
}

/** The selected text by the editor's model, with the lines that it does not draw. */
export function copiedText(): string {
  const data = new DataTransfer();
  dispatchClipboard('copy', data);
  // Some editors leave the copying to the browser, by selecting the text in their hidden field.
  return data.getData('text/plain') || ((activeElement() as HTMLTextAreaElement | undefined)?.value ?? '');
}
