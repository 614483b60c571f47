/**
 * Chrome ends an extension's debugging of a tab as soon as a page of another extension starts to load in it, as a
 * password manager's menu does when a field gets the focus. Debugging can go on only once that frame has gone.
 */

/** Long enough for the debugger to attach again, which gives the field its focus back. */
const REFOCUS_MS = 1500;

/** Gives false where the frames were left alone: in the person's tab, they may be needed to sign in. */
export async function removeForeignFrames(tabId: number, isOwnTab: boolean): Promise<boolean> {
  const injections = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: removeInDocument,
    args: [isOwnTab, REFOCUS_MS],
    injectImmediately: true,
  });
  return injections.every(({ result }) => result !== false);
}

/** Runs in the page, so it can use nothing from outside itself. */
function removeInDocument(isOwnTab: boolean, refocusMs: number): boolean {
  const elementsIn = (root: ParentNode): Element[] =>
    [...root.querySelectorAll('*')].flatMap((element) => {
      const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      return shadow ? [element, ...elementsIn(shadow)] : element;
    });
  const elements = elementsIn(document);
  if (!isOwnTab && elements.some((element) => element.matches('input[type=password]'))) return false;
  for (const frame of elements.filter((element) => element.matches('iframe[src^="chrome-extension:"]'))) {
    frame.remove();
    // A frame that is put back then stays blank.
    if (isOwnTab) frame.setAttribute('srcdoc', '');
  }
  // The focus that comes back with the debugger would bring the menu up again.
  const focused = document.activeElement;
  const swallow = (event: Event): void => {
    if (event.target === focused || event.target === window) event.stopImmediatePropagation();
  };
  for (const name of ['focus', 'focusin'])
    addEventListener(name, swallow, { capture: true, signal: AbortSignal.timeout(refocusMs) });
  return true;
}
