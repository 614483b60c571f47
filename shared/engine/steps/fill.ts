import { clip } from '../../protocol/limits.ts';
import { RoteError } from '../../protocol/result.ts';
import type { StepOf } from '../../recipe/step.ts';
import { unlessGone } from '../../tab/frame.ts';
import { insertText, pressKey } from '../../tab/input.ts';
import type { Tab } from '../../tab/tab.ts';
import { until } from '../../tab/waiting.ts';
import { type Handle, inPage, type Run, textOf } from '../context.ts';
import { aimAt, click } from '../pointer.ts';
import { onTarget } from './on-target.ts';

const REFUSALS = {
  readonly: ['state_error', 'is read-only'],
  not_a_field: ['state_error', 'takes no text'],
  unfocused: ['state_error', 'does not take the focus'],
  single_line: ['invalid_input', 'takes one line, and the value has several'],
} as const;
/** A controlled field shows its value within a render or two. */
const READ_BACK_MS = 500;

export async function fill(run: Run, step: StepOf<'fill'>): Promise<void> {
  const text = textOf(run, step.value);
  await onTarget(run, step, async (handle, description) => {
    await aimAt(run, handle, description, false);
    await typeInto(run, handle, text, description);
    await readBack(run, handle, text, description);
    run.filled = [...run.filled.filter((field) => field.handle.ref !== handle.ref), { handle, text, description }];
    run.touched = handle;
  });
}

export async function typeInto(run: Run, handle: Handle, text: string, description: string): Promise<void> {
  const { tab } = run;
  const page = inPage(handle.frame);
  await run.beforeInput?.();
  // Keys go to the focused frame, which only a click changes across sites.
  if (handle.frame.sessionId) await click(run, handle, description);
  let entry = await page.beginEntry(handle.ref, text);
  if (entry === 'unfocused' || entry === 'readonly') {
    await click(run, handle, description);
    entry = await page.beginEntry(handle.ref, text);
  }
  if (entry === 'set') return;
  if (entry !== 'keys' && entry !== 'editor') {
    const [category, problem] = REFUSALS[entry];
    throw new RoteError(
      category,
      `Did not type: ${description} ${problem}.`,
      'Check the value, and the state of the record in the app.',
    );
  }
  if (entry === 'editor') await selectAll(tab);
  // Older widgets look at a field only when a key goes up.
  if (text)
    await Promise.all([
      insertText(tab, text),
      tab.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified' }),
    ]);
  else await pressKey(tab, 'Backspace');
}

/** Editors handle the chord themselves; on macOS the browser's own handling needs the command. */
async function selectAll(tab: Tab): Promise<void> {
  const key = { key: 'a', code: 'KeyA', windowsVirtualKeyCode: 65, modifiers: tab.isMac ? 4 : 2 };
  await tab.send('Input.dispatchKeyEvent', { ...key, type: 'rawKeyDown', commands: ['selectAll'] });
  await tab.send('Input.dispatchKeyEvent', { ...key, type: 'keyUp' });
}

async function readBack(run: Run, { frame, ref }: Handle, text: string, description: string): Promise<void> {
  let shown: string | undefined;
  const holdsText = async (): Promise<boolean> => {
    shown = await unlessGone(inPage(frame).differenceFrom(ref, text));
    return shown === undefined;
  };
  if (await until(run.tab, holdsText, READ_BACK_MS)) return;
  throw new RoteError(
    'readback_mismatch',
    `After typing, ${description} holds "${clip(shown ?? '', 120)}".`,
    'The field limits or reformats its value. Give one that it accepts.',
  );
}

/** A re-render can put a field's old value back after it was read. Such a field is filled once more. */
export async function confirmFills(run: Run): Promise<void> {
  const filled = run.filled.splice(0);
  const differences = await Promise.all(
    filled.map(({ handle, text }) => unlessGone(inPage(handle.frame).differenceFrom(handle.ref, text))),
  );
  for (const { handle, text, description } of filled.filter((_field, index) => differences[index] !== undefined)) {
    await typeInto(run, handle, text, description);
    await readBack(run, handle, text, description);
  }
}
