import { type Handle, type Run, startRun } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import type { App } from '../recipe/app.ts';
import type { Recipe } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';
import type { Frame } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import teachScript from './teach.gen.ts';

/** Long enough to look from the panel to the page. */
const SHOWN_MS = 8000;

/** Draws numbered boxes over the targets that the page shows, without touching it. Gives those steps' indices. */
export async function highlight(tab: Tab, app: App, recipe: Recipe): Promise<number[]> {
  const ended = new AbortController();
  const run = startRun(tab, { app, args: { ...recipe.sample }, signal: ended.signal }, false);
  const marks = new Map<Frame, { ref: number; label?: string }[]>(tab.frames().map((frame) => [frame, []]));
  const found: number[] = [];
  try {
    for (const [index, step] of recipe.steps.entries()) {
      const handles = await handlesOf(run, step);
      if (handles.length > 0) found.push(index);
      for (const [place, { frame, ref }] of handles.entries()) {
        const known = marks.get(frame)?.find((mark) => mark.ref === ref && mark.label);
        if (known) known.label += `, ${index + 1}`;
        else marks.get(frame)?.push({ ref, label: place === 0 ? String(index + 1) : undefined });
      }
    }
    await Promise.allSettled([...marks].map(([frame, shown]) => frame.use(teachScript).mark(shown, SHOWN_MS)));
    return found;
  } finally {
    ended.abort();
  }
}

async function handlesOf(run: Run, step: Step): Promise<Pick<Handle, 'frame' | 'ref'>[]> {
  const frame = run.tab.mainFrame;
  const page = frame.use(teachScript);
  if (step.do === 'read' && !step.target) return (await page.readRefs(step)).map((ref) => ({ frame, ref }));
  const handles: Handle[] = [];
  for (const target of targetsOf(step)) {
    const name = parameterOf(target.row?.key);
    // Any row shows where the control is.
    if (name && target.row) run.args[name] = (await page.firstKey(target.row.list)) ?? run.args[name];
    const handle = await lookExactly(run, target);
    if (handle) handles.push(handle);
  }
  return handles;
}
