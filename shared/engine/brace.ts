import scanScript from '../page/scan/scan.gen.ts';
import type { Step } from '../recipe/step.ts';
import { inputFor } from '../risk/stance.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Input } from '../tab/guard.ts';
import { type Handle, type Run, textOf } from './context.ts';

/** Tells a guarded tab what a step is about to act on. Without a handle, that is whatever has the focus. */
export async function braceFor(run: Run, step: Step, handle?: Handle): Promise<void> {
  const { guard, mainFrame } = run.tab;
  if (!guard) return;
  const frame = handle?.frame ?? run.touched?.frame ?? mainFrame;
  const sight = await unlessGone(frame.use(scanScript).sight(handle?.ref ?? null));
  const text = step.do === 'fill' ? textOf(run, step.value) : undefined;
  const input: Input = sight
    ? inputFor(step.do, sight, guard.book.rules, text)
    : { stance: 'probing', control: '', typed: text };
  const commits = step.commits || run.step.committing;
  await guard.assume({ ...input, frameUrl: frame.url, ...(commits && { stance: 'acting' }) });
}
