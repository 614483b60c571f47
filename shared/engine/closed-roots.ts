import type { Protocol } from 'devtools-protocol';
import engineScript from '../page/engine.gen.ts';
import type { Frame } from '../tab/frame.ts';

/** Hands a frame's closed shadow roots to the page scripts. It reads the whole DOM, so it runs only where one is expected. */
export async function revealClosedRoots(frame: Frame): Promise<void> {
  const { root } = await frame.tab.send('DOM.getDocument', { depth: -1, pierce: true }, frame.sessionId);
  const closed: number[] = [];
  const pending: Protocol.DOM.Node[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.shadowRootType === 'closed') closed.push(node.backendNodeId);
    for (const inner of [node.children, node.shadowRoots, node.contentDocument].flat()) if (inner) pending.push(inner);
  }
  // While it is on, the DOM domain reports every mutation.
  await frame.tab.send('DOM.disable', undefined, frame.sessionId);
  if (closed.length > 0) await frame.passNodes(engineScript, 'adoptClosedRoots', closed);
}
