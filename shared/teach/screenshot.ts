import type { Protocol } from 'devtools-protocol';
import { frameBehind } from '../engine/find.ts';
import { revealHidden } from '../rehearse/reveal.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { Frame } from '../tab/frame.ts';
import { capture } from '../tab/picture.ts';
import type { Tab } from '../tab/tab.ts';
import { ownOrigin } from './frames.ts';
import type { Named, Viewer } from './snapshot.ts';
import teachScript from './teach.gen.ts';

export interface Picture {
  mimeType: string;
  /** In base64. */
  data: string;
}

/** A model gains nothing from more. */
const PICTURE = { longestSide: 1400, quality: 75 };

/** What the tab shows, or one element of it. Secrets, and frames of origins that may not be shown, are covered. */
export async function pictureOf(tab: Tab, viewer: Viewer, named?: Named): Promise<Picture> {
  const { documents } = tab;
  const holders = new Map<Frame, Named[]>();
  try {
    await mask(tab.mainFrame, viewer, holders, []);
    const clip = await clipFor(tab, named, named && holders.get(named.frame));
    const data = await capture(tab, { quality: PICTURE.quality, clip }, LIMITS.stepMs);
    // A document that has come meanwhile has no masks.
    if (!data || tab.documents !== documents)
      throw new RoteError('timeout', 'The page gave no picture, or went on to another.', 'Call again.');
    return { mimeType: 'image/jpeg', data };
  } finally {
    await Promise.allSettled([...holders.keys()].map((frame) => frame.use(teachScript).unmask()));
  }
}

/** `holders` gets each frame that shows, with the elements that hold it. */
async function mask(frame: Frame, viewer: Viewer, holders: Map<Frame, Named[]>, through: Named[]): Promise<void> {
  const page = frame.use(teachScript);
  holders.set(frame, through);
  await revealHidden(frame, teachScript);
  const { isCovered, frames } = await page.maskSecrets();
  if (!isCovered) throw uncovered();
  for (const ref of frames) {
    const inner = await frameBehind({ frame, ref });
    const origin = inner && ownOrigin(inner);
    if (inner && (!origin || (await viewer.mayShow(origin))))
      await mask(inner, viewer, holders, [...through, { frame, ref }]);
    else if (!(await page.maskRef(ref))) throw uncovered();
  }
}

function uncovered(): RoteError {
  return new RoteError('state_error', "The page's styles keep Rote from covering a secret.", 'Use page_snapshot.');
}

async function clipFor({ mainFrame }: Tab, named?: Named, through: Named[] = []): Promise<Protocol.Page.Viewport> {
  const box = named && (await named.frame.use(teachScript).boxOf(named.ref, true));
  const offsets = await Promise.all(through.map(({ frame, ref }) => frame.use(teachScript).boxOf(ref, false)));
  const { density, ...view } = await mainFrame.use(teachScript).viewportBox();
  const along = (axis: 'x' | 'y', size: 'width' | 'height'): [number, number] => {
    const start = [box, ...offsets].reduce((sum, each) => sum + (each?.[axis] ?? 0), 0);
    const from = Math.max(0, start);
    return [view[axis] + from, Math.min(view[size], start + (box ?? view)[size]) - from];
  };
  const [[x, width], [y, height]] = [along('x', 'width'), along('y', 'height')];
  if ((named && !box) || width < 1 || height < 1)
    throw new RoteError('state_error', 'That element is not shown.', 'Leave out `ref` for the whole page.');
  return { x, y, width, height, scale: Math.min(1, PICTURE.longestSide / density / Math.max(width, height)) };
}
