import type { Target } from '../recipe/target.ts';
import type { Frame } from '../tab/frame.ts';
import teachScript from './teach.gen.ts';

/** The iframes above a frame, as a target names them. */
export async function framePath(frame: Frame): Promise<NonNullable<Target['frames']>> {
  const { parent, tab } = frame;
  if (!parent) return [];
  const { backendNodeId } = await tab.send('DOM.getFrameOwner', { frameId: frame.id }, parent.sessionId);
  const holder = (await parent.passNodes(teachScript, 'describeFrame', [backendNodeId])) as Target;
  return [...(await framePath(parent)), holder];
}

/** The origin of a frame that does not inherit its parent's. */
export function ownOrigin({ url }: Pick<Frame, 'url'>): string | undefined {
  return /^https?:/.test(url) ? new URL(url).origin : undefined;
}

/** The origins of a frame and of those above it, but for the page's own. */
export function foreignOrigins(frame: Frame): string[] {
  const origin = frame.parent && ownOrigin(frame);
  const isForeign = origin && origin !== ownOrigin(frame.tab.mainFrame);
  return frame.parent ? [...(isForeign ? [origin] : []), ...foreignOrigins(frame.parent)] : [];
}
