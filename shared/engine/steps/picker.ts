import type { Option } from '../../page/choices.ts';
import { unlessGone } from '../../tab/frame.ts';
import { pressKey } from '../../tab/input.ts';
import { until } from '../../tab/waiting.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { click } from '../pointer.ts';

/** A picker's button is enabled within a render or two of the tick. */
const WAKING_MS = 500;

async function isClosed({ frame }: Handle, row: Option): Promise<boolean> {
  return !(await unlessGone(inPage(frame).isAnyShown([row.ref])));
}

/** A drawer or dialog of records either closes on its row, or has a button that takes it. */
export async function takeRow(run: Run, trigger: Handle, row: Option, description: string): Promise<void> {
  const button = await until(
    run.tab,
    async () => (await isClosed(trigger, row)) || inPage(trigger.frame).pickerButton(trigger.ref, row.ref, 'take'),
    WAKING_MS,
  );
  if (typeof button !== 'number') return;
  await click(run, { ...trigger, ref: button }, `the button in the picker of ${description}`);
  await until(run.tab, () => isClosed(trigger, row), run.stepMs);
}

/** Closes a picker, by its own button if it has one. Escape could also close the dialog that the field is in. */
export async function leavePicker(run: Run, trigger: Handle, row: Option, description: string): Promise<void> {
  const button = await inPage(trigger.frame).pickerButton(trigger.ref, row.ref, 'leave');
  if (button) await click(run, { ...trigger, ref: button }, `the button that closes the picker of ${description}`);
  else await pressKey(run.tab, 'Escape');
  await until(run.tab, () => isClosed(trigger, row), run.stepMs);
}
