import { hasOwnText, isVisible, queryAll, surfaceOf, textHolders } from '../dom.ts';
import type { FoundList } from '../lists.ts';
import { CONTROLS } from '../semantics.ts';
import { isAwake, signatureOf } from './controls.ts';
import { interactiveIn, MOST_CONTROLS } from './interactive.ts';

/** Tells what an action revealed from what showed before it. */

let marked = new Map<Element, string>();
let markedTexts = new WeakSet<Element>();
let markedLength: number | undefined;

/** A cheap signature, since a scene is marked before every action. */
function roughSignature(element: Element): string {
  return signatureOf(
    element,
    element.ariaLabel ??
      element.getAttribute('title') ??
      element.getAttribute('placeholder') ??
      element.textContent?.trim().slice(0, 40) ??
      '',
  );
}

/** Remembers what shows, so that a later scan can tell what an action revealed. */
export function markScene(): void {
  const elements = queryAll(document, '*');
  marked = new Map(
    interactiveIn(elements)
      .filter((element) => surfaceOf(element) && isAwake(element))
      .map((element) => [element, roughSignature(element)]),
  );
  markedTexts = new WeakSet(elements.filter((element) => hasOwnText(element) && isVisible(element)));
  markedLength = document.body?.textContent.length;
}

/** Whether other text shows now, in new elements or in the same. */
export function hasFreshText(): boolean {
  return document.body?.textContent.length !== markedLength || freshTexts().length > 0;
}

/** What shows or works now, and did not before. An element that was merely redrawn stands in for the one it replaced. */
export function freshAmong(interactive: Element[]): Element[] {
  const replaced = [...marked].filter(([element]) => !element.isConnected).map(([, signature]) => signature);
  return interactive.filter((element) => {
    if (marked.has(element) || !surfaceOf(element) || !isAwake(element)) return false;
    const twin = replaced.indexOf(roughSignature(element));
    if (twin >= 0) replaced.splice(twin, 1);
    return twin < 0;
  });
}

export function freshTexts(): Element[] {
  return queryAll(document, '*').filter(
    (element) => hasOwnText(element) && !markedTexts.has(element) && isVisible(element),
  );
}

/** The same while the same controls show. */
export function sceneDigest(): string {
  const shown = queryAll(document, CONTROLS).filter(isVisible);
  return `${shown.length} ${shown.slice(0, MOST_CONTROLS).map(roughSignature).join().length} ${shown.filter((each) => (each as HTMLInputElement).checked).length}`;
}

export function isFreshList({ rows: [first] }: FoundList): boolean {
  return first !== undefined && !textHolders(first).some((holder) => markedTexts.has(holder));
}
