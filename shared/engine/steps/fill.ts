import { parseDay } from '../../language/dates.ts';
import { isCode, keysForMask } from '../../language/masks.ts';
import { wordsOf } from '../../language/words.ts';
import type { Entry } from '../../page/entry.ts';
import type { StepOf } from '../../recipe/step.ts';
import { parameterOf } from '../../recipe/walk.ts';
import { clip } from '../../result/limits.ts';
import { RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import { insertText, pressKey, selectAll } from '../../tab/input.ts';
import { until } from '../../tab/waiting.ts';
import { PersonTyping } from '../borrow.ts';
import { type Filled, type Handle, inPage, type Run, textOf } from '../context.ts';
import { lookExactly } from '../find.ts';
import { aimAt, click, ElementGone } from '../pointer.ts';
import { signInNeeded } from '../view.ts';
import { fillBlocks } from './fill-blocks.ts';
import { onTarget } from './on-target.ts';
import { pickDay } from './pick-day.ts';

const REFUSALS = {
  readonly: ['state_error', 'is read-only'],
  not_a_field: ['state_error', 'takes no text'],
  unfocused: ['state_error', 'does not take the focus'],
  single_line: ['invalid_input', 'takes one line, and the value has several'],
  too_long: ['invalid_input', 'takes fewer characters than the value has'],
  unencodable: ['invalid_input', "cannot send some of the value's characters in this app's encoding"],
  wrong_format: ['invalid_input', 'does not take a value of this form'],
} as const;
/** A controlled field shows its value within a render or two. */
const READ_BACK_MS = 500;
/** How many other formats are tried after a field has misread the first. */
const MOST_TRIES = 3;
/** A rich editor may copy its text into the form only once the typing has paused. Sent sooner, the form has the old text. */
const HAND_OVER_MS = 700;

export async function fill(run: Run, step: StepOf<'fill'>): Promise<void> {
  const text = textOf(run, step.value);
  await onTarget(run, step, async (handle, description) => {
    await aimAt(run, handle, description, false);
    const day = parseDay(text);
    if (
      day &&
      (await inPage(handle.frame).isReadOnly(handle.ref)) &&
      (await pickDay(run, step, handle, day, description))
    )
      return;
    const parameter = parameterOf(step.value);
    const isNumeric =
      parameter !== undefined && (typeof run.args[parameter] === 'number' || run.form.numeric.has(parameter));
    const { typed, mayBeRewritten } = /^-?\d/.test(text)
      ? await inPage(handle.frame).spellEntry(handle.ref, text, isNumeric)
      : { typed: text, mayBeRewritten: false };
    const field: Filled = {
      handle,
      text,
      typed,
      description,
      target: step.target,
      documents: run.tab.documents,
      // Leaving a field that saves itself would be the write.
      isLeftFirst: mayBeRewritten && !run.step.committing,
    };
    run.form.typedSoFar.push(field);
    if (parameter && (await inPage(handle.frame).compareEntry(handle.ref, text)) === true)
      run.form.unchanged.add(parameter);
    const entry = await typeInto(run, handle, typed, description);
    run.touched = handle;
    if (entry === 'code') return readBackCode(run, field);
    await readBack(run, field);
    if (entry === 'editor') await until(run.tab, () => inPage(handle.frame).isHandedOver(handle.ref), HAND_OVER_MS);
    run.form.filled = [...run.form.filled.filter((other) => other.handle.ref !== handle.ref), field];
  });
}

export async function typeInto(
  run: Run,
  handle: Handle,
  text: string,
  description: string,
  place?: 'at the end',
): Promise<Entry> {
  const { tab } = run;
  const page = inPage(handle.frame);
  const { problem, secret, charset } = await page.inspectEntry(handle.ref, text);
  run.form.charset = charset;
  if (secret) run.form.secrets.add(text);
  if (problem === 'gone') throw new ElementGone(`${description} left the page.`);
  if (problem === 'login') throw signInNeeded(run);
  if (problem) throw refusal(problem, description);
  await run.runner.beforeInput?.();
  // Keys go to the focused frame, which only a click changes across sites.
  if (handle.frame.sessionId) await click(run, handle, description);
  let entry = await page.beginEntry(handle.ref, text);
  if (entry === 'unfocused' || entry === 'readonly') {
    const unlocker = await page.unlocker(handle.ref);
    await click(run, { ...handle, ref: unlocker ?? handle.ref }, description);
    if (unlocker) await until(tab, async () => !(await page.unlocker(handle.ref)), READ_BACK_MS);
    entry = await page.beginEntry(handle.ref, text);
  }
  if (entry === 'taken') throw new PersonTyping();
  if (entry === 'unfocused' || entry === 'readonly') throw refusal(entry, description);
  if (entry === 'blocks' && place) throw refusal('not_a_field', description);
  if (entry === 'blocks') await fillBlocks(run, handle, text, description);
  if (entry === 'set' || entry === 'blocks') return entry;
  if (entry !== 'keys') await selectAll(tab);
  if (place) await pressKey(tab, 'ArrowRight');
  // An editor may ignore text until a timer that it set on that key has run.
  if (entry === 'editor') await page.afterTimers();
  if (!text) await pressKey(tab, 'Backspace');
  else if (entry === 'code') await page.pasteText(text);
  else {
    // Older widgets look at a field only when a key goes up.
    await Promise.all([
      insertText(tab, text),
      tab.send('Input.dispatchKeyEvent', { type: 'keyUp', key: 'Unidentified' }),
    ]);
  }
  return entry;
}

function refusal(problem: keyof typeof REFUSALS, description: string): RoteError {
  const [category, words] = REFUSALS[problem];
  return new RoteError(
    category,
    `Did not type: ${description} ${words}.`,
    'Check the value, and the state of the record in the app.',
  );
}

function mismatch({ description }: Filled, shown: string): RoteError {
  return new RoteError(
    'readback_mismatch',
    `After typing, ${description} holds "${clip(shown, 120)}".`,
    'The field limits or reformats its value. Give one that it accepts.',
  );
}

/**
 * What the field holds, if that is not the text typed. A redrawn field is looked up again, and one that is gone counts
 * as unchanged.
 */
async function differenceIn(run: Run, field: Filled): Promise<string | undefined> {
  const compare = ({ frame, ref }: Handle): Promise<string | boolean | undefined> =>
    unlessGone(inPage(frame).compareEntry(ref, field.text));
  if (run.tab.documents > field.documents) return undefined;
  let compared = await compare(field.handle);
  if (compared === false) {
    field.handle = (await unlessGone(lookExactly(run, field.target))) ?? field.handle;
    compared = await compare(field.handle);
  }
  return typeof compared === 'string' ? compared : undefined;
}

async function readBack(run: Run, field: Filled): Promise<void> {
  let shown: string | undefined;
  const holdsText = async (): Promise<boolean> => {
    shown = await differenceIn(run, field);
    return shown === undefined;
  };
  const tried = [field.typed];
  for (let tries = 0; ; tries += 1) {
    if (field.isLeftFirst)
      await unlessGone(inPage(field.handle.frame).leaveEntry(field.handle.ref, run.step.isBeforeKey));
    if (await until(run.tab, holdsText, READ_BACK_MS)) break;
    const respelled = await inPage(field.handle.frame).respellEntry(field.handle.ref, field.text);
    // A mask shows its country code only once it has taken some keys.
    const keys = parseDay(field.text)
      ? respelled?.replace(/\D/g, '')
      : isCode(field.text) && keysForMask(field.text, shown ?? '');
    const isNew = (text?: string): text is string => Boolean(text) && !tried.includes(text as string);
    if (run.step.committing && run.log.writes.length > run.step.atInput.writes) throw mismatch(field, shown ?? '');
    if (tries < MOST_TRIES && isNew(respelled)) {
      tried.push(respelled);
      field.typed = respelled;
      await typeInto(run, field.handle, respelled, field.description);
    } else if (tries < MOST_TRIES && keys && isNew(`keys ${keys}`)) {
      tried.push(`keys ${keys}`);
      await typeIntoMask(run, field, keys);
    } else throw mismatch(field, shown ?? '');
  }
  // The next step presses a key in this field, so it gets the focus back.
  if (field.isLeftFirst && run.step.isBeforeKey) await inPage(field.handle.frame).focus(field.handle.ref);
}

/** A mask may take only one key at a time. */
async function typeIntoMask(run: Run, { handle, description }: Filled, keys: string): Promise<void> {
  await typeInto(run, handle, '', description);
  for (const key of keys) {
    // A key that went elsewhere could be one of the app's shortcuts.
    if (!(await inPage(handle.frame).focus(handle.ref))) return;
    await pressKey(run.tab, key);
  }
}

async function readBackCode(run: Run, field: Filled): Promise<void> {
  const lines = (text: string): string => text.replace(/\r\n?/g, '\n');
  let shown = '';
  const holdsText = async (): Promise<boolean> => {
    await selectAll(run.tab);
    shown = lines(await inPage(field.handle.frame).copiedText());
    // With nothing selected, an editor copies its one empty line.
    return shown === lines(field.text) || (field.text === '' && shown === '\n');
  };
  if (!(await until(run.tab, holdsText, READ_BACK_MS * 4))) throw mismatch(field, shown);
  // Left selected, the text would be replaced by the next key.
  await pressKey(run.tab, 'ArrowRight');
}

/** A re-render can put a field's old value back after it was read. Such a field is filled once more. */
export async function confirmFills(run: Run): Promise<void> {
  const filled = run.form.filled.splice(0);
  const differences = await Promise.all(filled.map((field) => differenceIn(run, field)));
  for (const [index, field] of filled.entries()) {
    const shown = differences[index];
    if (shown === undefined || (await wasTaken(field, shown))) continue;
    await typeInto(run, field.handle, field.typed, field.description);
    await readBack(run, field);
  }
}

/** The app has tidied the text's case or punctuation, or an "Add" button has moved it out of the field. */
async function wasTaken({ handle, text, clickedSince }: Filled, shown: string): Promise<boolean> {
  // Punctuation between digits is part of the value.
  const bare = (value: string): string =>
    [wordsOf(value).join(''), ...(value.match(/(^-)?\d+([.,/:-]\d+)*/g) ?? [])].join();
  if (shown !== '') return wordsOf(text).length > 0 && bare(shown) === bare(text);
  return clickedSince === true && (await inPage(handle.frame).countText(text)) > 0;
}
