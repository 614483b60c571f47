import type { Protocol } from 'devtools-protocol';
import type { StepOf } from '../../recipe/step.ts';
import { describeTarget } from '../../recipe/wording.ts';
import { RoteError } from '../../result/result.ts';
import { type Point, pressKey } from '../../tab/input.ts';
import type { Tab } from '../../tab/tab.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { find } from '../find.ts';
import { aimAt, aimOnce, hover } from '../pointer.ts';
import { onTarget } from './on-target.ts';

/** Further than the distance at which browsers and libraries take a press for a drag. */
const LIFT_PIXELS = 12;
/** Libraries find the drop zone from the moves before the release, one animation frame at a time. */
const WAYPOINTS = [0.5, 0.9, 1, 1];

export async function drag(run: Run, step: StepOf<'drag'>): Promise<void> {
  const { tab } = run;
  const destination = await find(run, step.to, { slot: 'to', commits: step.commits });
  await aimAt(run, destination, describeTarget(step.to));
  const ended = new AbortController();
  const native: NativeDrag = {};
  // The system would take over an HTML drag, and follow the person's own mouse.
  tab.on('Input.dragIntercepted', ({ data }) => Object.assign(native, { data }), ended.signal);
  await tab.send('Input.setInterceptDrags', { enabled: true });
  try {
    await onTarget(run, step, async (source, description) => {
      await run.runner.beforeInput?.();
      const from = await hover(run, source, description);
      await mouse(tab, 'mousePressed', from);
      for (const lift of [LIFT_PIXELS / 2, LIFT_PIXELS]) await mouse(tab, 'mouseMoved', { ...from, x: from.x + lift });
      await inPage(source.frame).nextFrame();
      await carry(tab, native, from, destination, describeTarget(step.to));
      run.touched = source;
    });
  } finally {
    ended.abort();
    await tab.send('Input.setInterceptDrags', { enabled: false });
  }
}

interface NativeDrag {
  data?: Protocol.Input.DragData;
  entered?: boolean;
}

async function carry(tab: Tab, native: NativeDrag, from: Point, destination: Handle, name: string): Promise<void> {
  // What is dragged covers the destination, and the page may have made room for it.
  const aimed = await aimOnce(destination, false, true);
  if (aimed.status !== 'ready') {
    if (native.data) await tab.send('Input.cancelDragging');
    await pressKey(tab, 'Escape');
    await mouse(tab, 'mouseReleased', from);
    throw new RoteError('state_error', `Did not drop: ${name} left the page.`, 'Call again once the page is at rest.');
  }
  const to = aimed.point;
  for (const share of WAYPOINTS) {
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    if (native.data) {
      await tab.send('Input.dispatchDragEvent', {
        type: native.entered ? 'dragOver' : 'dragEnter',
        ...point,
        data: native.data,
      });
      native.entered = true;
    } else await mouse(tab, 'mouseMoved', point);
    await inPage(destination.frame).nextFrame();
  }
  if (native.data) await tab.send('Input.dispatchDragEvent', { type: 'drop', ...to, data: native.data });
  else await mouse(tab, 'mouseReleased', to);
}

async function mouse(tab: Tab, type: 'mousePressed' | 'mouseMoved' | 'mouseReleased', point: Point): Promise<void> {
  const buttons = type === 'mouseReleased' ? 0 : 1;
  const clickCount = type === 'mouseMoved' ? 0 : 1;
  await tab.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', buttons, clickCount });
}
