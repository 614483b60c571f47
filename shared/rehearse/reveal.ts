import { revealClosedRoots } from '../engine/closed-roots.ts';
import scanScript from '../page/scan/scan.gen.ts';
import type { Frame } from '../tab/frame.ts';
import type { PageScript } from '../tab/page-script.ts';

/** Each listening element costs one call to the browser. */
const MOST_LISTENERS = 150;

/** Tells a page script of what only the debugger sees: closed shadow roots and click listeners. */
export async function revealHidden(frame: Frame, script: PageScript<{ markListening(): void }>): Promise<void> {
  const { tab, sessionId } = frame;
  if (await frame.use(scanScript).mayHaveClosedRoots()) await revealClosedRoots(frame);
  if (frame.parent && frame.parent.sessionId === sessionId) return;
  // A node that is first touched from another frame gets that frame's prototypes, and `instanceof` then fails in its own.
  const pierce = !tab.frames().some((other) => other.parent === frame && other.sessionId === sessionId);
  // The handle must come from the page's own world: through an isolated one, this call later crashes the renderer.
  const { objectId = '' } = (await tab.send('Runtime.evaluate', { expression: 'document' }, sessionId)).result;
  const { listeners } = await tab.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce }, sessionId);
  const nodes = new Set(
    listeners.flatMap(({ type, backendNodeId }) => (/^(dbl)?click$/.test(type) && backendNodeId) || []),
  );
  await frame.passNodes(script, 'markListening', [...nodes].slice(0, MOST_LISTENERS));
}
