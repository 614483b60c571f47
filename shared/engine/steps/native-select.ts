import { RoteError } from '../../result/result.ts';
import { pressKey } from '../../tab/input.ts';
import { type Handle, inPage, type Run } from '../context.ts';
import { aimAt, click } from '../pointer.ts';

/** Sets a `<select>` with one trusted change event, or with none where it is already as asked. */
export async function chooseNative(run: Run, handle: Handle, optionRefs: number[], description: string): Promise<void> {
  const page = inPage(handle.frame);
  if (optionRefs.length > 1 && !(await page.takesSeveral(handle.ref))) {
    throw new RoteError('invalid_input', `Several options were given, but ${description} takes one.`, 'Give one.');
  }
  if (await page.isChosen(handle.ref, optionRefs)) return;
  await aimAt(run, handle, description, false);
  await run.runner.beforeInput?.();
  const input = await page.prepareChoice(handle.ref, optionRefs);
  if (input === 'none') return;
  if ('option' in input) await click(run, { ...handle, ref: input.option }, description, 'left', 1, true);
  else if (input.key.length > 1) await pressKey(run.tab, input.key);
  // A character with no key press, which the app might take for a shortcut.
  else await run.tab.send('Input.dispatchKeyEvent', { type: 'char', text: input.key });
  run.touched = handle;
}
