import type { Aim } from '../page/aim.ts';
import { RoteError } from '../result/result.ts';
import { DocumentGone, unlessGone } from '../tab/frame.ts';
import { clickAt, moveMouse, type Point } from '../tab/input.ts';
import { until } from '../tab/waiting.ts';
import { type Handle, inPage, type Run } from './context.ts';
import { followPopups } from './popups.ts';

/** The element left the page before any input reached it, so it is safe to look for it again. */
export class ElementGone extends Error {}

const OBSTACLES: Record<string, string> = { hidden: 'is not shown', disabled: 'is disabled', moving: 'keeps moving' };
const MOST_MISSES = 3;
/** If the pointer has not reached the element by then, its frame has moved since the aim was taken. */
const ARRIVAL_MS = 200;
const MOST_OVERLAYS = 3;

export async function aimOnce({ frame, ref, through }: Handle, still: boolean, evenCovered = false): Promise<Aim> {
  let aimed: Aim = (await unlessGone(inPage(frame).aim(ref, still, evenCovered))) ?? { status: 'gone' };
  for (const holder of through.toReversed()) {
    if (aimed.status === 'ready') aimed = await inPage(holder.frame).throughFrame(holder.ref, aimed.point);
  }
  return aimed;
}

/** Waits until the element is visible, enabled, still and on top, and gives a point on it. */
export async function aimAt(run: Run, handle: Handle, description: string, still = true): Promise<Point> {
  let last: Aim | undefined;
  let dismissals = 0;
  let hasLeft = false;
  const point = await until(
    run.tab,
    async () => {
      run.signal.throwIfAborted();
      last = await aimOnce(handle, still);
      if (last.status === 'gone') throw new ElementGone(`${description} left the page.`);
      if (last.status === 'covered') {
        if (dismissals < MOST_OVERLAYS && (await dismissOverlay(run, last.ref))) dismissals += 1;
        else if (!hasLeft) await leaveField(run);
        hasLeft = true;
      }
      return last.status === 'ready' && last.point;
    },
    run.stepMs,
  );
  if (point) return point;
  const obstacle = last?.status === 'covered' ? `is covered by "${last.by}"` : OBSTACLES[last?.status ?? 'hidden'];
  // A form often says beside a field why its button is disabled.
  const notices = last?.status === 'disabled' ? await inPage(handle.frame).readNotices([]) : [];
  const reason = notices.find(({ tone }) => tone === 'error');
  throw new RoteError(
    'state_error',
    `Did not act: ${description} ${obstacle}.${reason ? ` The app says: ${reason.text}` : ''}`,
    'Deal with that in the app, or give the values that it needs, and call again.',
  );
}

/** A field's suggestions or date picker close when it loses the focus. */
async function leaveField({ touched }: Run): Promise<void> {
  if (touched) await unlessGone(inPage(touched.frame).leaveField(touched.ref));
}

/** Puts away a consent banner, tour or notice: the one that `cover` is a part of, or any. False if Rote may close none. */
export async function dismissOverlay(run: Run, cover?: number): Promise<boolean> {
  const { mainFrame: frame, guard } = run.tab;
  const ref = await inPage(frame).dismissal(cover ?? null);
  const button = ref === undefined ? undefined : { frame, ref, through: [] };
  const aimed =
    button &&
    (await until(
      run.tab,
      async () => {
        const each = await aimOnce(button, true);
        return each.status !== 'moving' && each;
      },
      run.stepMs,
    ));
  if (!button || aimed?.status !== 'ready') return false;
  const before = guard?.input;
  await guard?.assume({ stance: 'probing' });
  const isPressed = await press(run, button, aimed.point, 'left', 1);
  if (before) await guard?.assume(before);
  return isPressed;
}

async function press(
  run: Run,
  { frame, ref }: Handle,
  point: Point,
  button: 'left' | 'right',
  clicks: number,
  withMod = false,
): Promise<boolean> {
  const page = inPage(frame);
  const { documents } = run.tab;
  followPopups(run);
  await page.watchPress(ref);
  // The browser routes input to a cross-site frame by where it was last painted, which lags behind a scroll.
  const hasArrived = (): Promise<boolean> => moveMouse(run.tab, point).then(() => page.isPointedAt());
  if (frame.sessionId && !(await until(run.tab, hasArrived, ARRIVAL_MS))) return false;
  run.signal.throwIfAborted();
  await clickAt(run.tab, point, button, clicks, withMod);
  // A page that is leaving took the press, and would not answer until the next one is there.
  return run.tab.loading || run.tab.documents > documents || !(await unlessGone(page.pressMissed()));
}

export async function click(
  run: Run,
  handle: Handle,
  description: string,
  button: 'left' | 'right' = 'left',
  clicks = 1,
  withMod = false,
): Promise<void> {
  const deadline = Date.now() + (handle.frame.sessionId ? run.stepMs : 0);
  for (let misses = 0; misses < MOST_MISSES || Date.now() < deadline; misses += 1) {
    const point = await aimAt(run, handle, description);
    await run.runner.beforeInput?.();
    const isPressed = await unlessGone(press(run, handle, point, button, clicks, withMod));
    // The page can only have gone before the press, so the element may be sought again. A committing step may not do
    // that, since its filled form has gone too.
    if (isPressed === undefined) throw new (run.step.committing ? DocumentGone : ElementGone)('The page navigated.');
    if (isPressed) {
      run.touched = handle;
      return;
    }
  }
  throw new RoteError(
    'state_error',
    `Did not act: ${description} moves away from the pointer.`,
    'Call again once the page is at rest.',
  );
}

export async function hover(run: Run, handle: Handle, description: string): Promise<Point> {
  const point = await aimAt(run, handle, description);
  await moveMouse(run.tab, point);
  return point;
}
