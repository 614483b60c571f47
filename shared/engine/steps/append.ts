import { tidy } from '../../language/words.ts';
import type { StepOf } from '../../recipe/step.ts';
import { RoteError } from '../../result/result.ts';
import { pressKey, selectAll } from '../../tab/input.ts';
import { until } from '../../tab/waiting.ts';
import { inPage, type Run, textOf } from '../context.ts';
import { aimAt } from '../pointer.ts';
import { typeInto } from './fill.ts';
import { onTarget } from './on-target.ts';

const READ_BACK_MS = 2000;

/** Adds a line to a field's text. What is there is never typed again, which would lose its formatting. */
export async function append(run: Run, step: StepOf<'fill'>): Promise<void> {
  const text = textOf(run, step.value);
  if (text === '') return;
  await onTarget(run, step, async (handle, description) => {
    const page = inPage(handle.frame);
    await aimAt(run, handle, description, false);
    const before = tidy(await page.textOfEntry(handle.ref));
    const entry = await typeInto(run, handle, before ? `\n${text}` : text, description, 'at the end');
    run.touched = handle;
    const hasBoth = async (): Promise<boolean> => {
      if (entry !== 'code') return tidy(await page.textOfEntry(handle.ref)) === tidy(`${before} ${text}`);
      // A code editor draws only the lines in view, and copies them all.
      await selectAll(run.tab);
      const copied = tidy(await page.copiedText());
      await pressKey(run.tab, 'ArrowRight');
      return copied.endsWith(tidy(text)) && (before === '' || copied !== tidy(text));
    };
    if (await until(run.tab, hasBoth, READ_BACK_MS)) return;
    throw new RoteError(
      'readback_mismatch',
      `After typing, ${description} does not hold its text and the new line.`,
      'Look at the record in the app.',
    );
  });
}
