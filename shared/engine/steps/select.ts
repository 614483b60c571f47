import { optionName, optionsNamed } from '../../language/options.ts';
import type { Option } from '../../page/choices.ts';
import type { StepOf } from '../../recipe/step.ts';
import { clip } from '../../result/limits.ts';
import { RoteError } from '../../result/result.ts';
import { unlessGone } from '../../tab/frame.ts';
import { pressKey } from '../../tab/input.ts';
import { settle, until } from '../../tab/waiting.ts';
import { braceFor } from '../brace.ts';
import { type Handle, inPage, noteChoice, type Run, resolveValue, withoutCommit } from '../context.ts';
import { click, ElementGone } from '../pointer.ts';
import { typeInto } from './fill.ts';
import { chooseNative } from './native-select.ts';
import { onTarget } from './on-target.ts';
import { leavePicker, takeRow } from './picker.ts';

/** Longer than the usual debounce of a search-as-you-type. */
const DEBOUNCE_MS = 700;
/** Long enough for a popup's closing animation. */
const CLOSING_MS = 350;

export async function select(run: Run, step: StepOf<'select'>): Promise<void> {
  const values = [resolveValue(run, step.value)].flat().map(String);
  const isDone = await onTarget(run, step, async (handle, description) => {
    const [kind] = await Promise.all([inPage(handle.frame).choiceKindOf(handle.ref), noteChoice(run, step, handle)]);
    if (kind !== 'popup') await chooseFixed(run, handle, values, kind, description);
    return kind !== 'popup';
  });
  for (const value of isDone ? [] : values) {
    await onTarget(run, step, (handle, description) => chooseFromPopup(run, step, handle, value, description));
  }
}

/** The one option with this name. */
function pick(options: Option[], value: string, description: string): Option | undefined {
  const matches = optionsNamed(options, value);
  if (matches.length < 2) return matches[0];
  const names = new Set(matches.map((option) => `"${optionName(option, options)}"`));
  throw new RoteError(
    'ambiguous_target',
    `${matches.length} options of ${description} are named "${value}".`,
    names.size === matches.length
      ? `Give one of ${[...names].join(', ')}.`
      : 'Rote does not guess between them. Rename one in the app.',
  );
}

function noSuchOption(options: Option[], value: string, description: string): RoteError {
  const offered = options
    .slice(0, 20)
    .map((option) => `"${clip(optionName(option, options), 50)}"`)
    .join(', ');
  return new RoteError(
    'invalid_input',
    `"${value}" is not an option of ${description}.`,
    offered ? `It offers ${offered}.` : 'Give the exact text of an option.',
  );
}

function notTaken(value: string, description: string): RoteError {
  return new RoteError(
    'readback_mismatch',
    `After choosing "${value}", ${description} does not show it.`,
    'The app may not allow this choice here.',
  );
}

async function chooseFixed(
  run: Run,
  handle: Handle,
  values: string[],
  kind: 'native' | 'group',
  description: string,
): Promise<void> {
  const page = inPage(handle.frame);
  const offersAll = async (): Promise<Option[] | false> => {
    const now = await page.fixedOptions(handle.ref);
    return values.every((value) => pick(now, value, description)) && now;
  };
  // One dropdown's options may be loading in answer to another's choice.
  const options =
    (await offersAll()) ||
    ((await settle(run.tab, run.stepMs, CLOSING_MS)) && (await offersAll())) ||
    (await page.fixedOptions(handle.ref));
  const wanted = values.map((value) => {
    const option = pick(options, value, description);
    if (!option) throw noSuchOption(options, value, description);
    return option.ref;
  });
  if (kind === 'native') {
    await chooseNative(run, handle, wanted, description);
  } else {
    for (const option of options.filter(({ ref, selected }) => wanted.includes(ref) && !selected))
      await click(run, { ...handle, ref: option.ref }, `"${option.text}"`);
    // Ticking a radio has cleared the others; checkboxes are cleared here.
    for (const option of (await page.fixedOptions(handle.ref)).filter(
      ({ ref, selected }) => selected && !wanted.includes(ref),
    )) {
      await click(run, { ...handle, ref: option.ref }, `"${option.text}"`);
    }
  }
  const now = (await unlessGone(page.fixedOptions(handle.ref))) ?? [];
  if (now.some(({ ref, selected }) => wanted.includes(ref) && !selected))
    throw notTaken(values.join(', '), description);
}

/** Opens a script-built dropdown and gives the options that appear. */
export async function openPopup(
  run: Run,
  trigger: Handle,
  description: string,
  isEnough: (options: Option[]) => boolean,
): Promise<Option[]> {
  await inPage(trigger.frame).markShown();
  // Opening it only fetches its options.
  await run.tab.guard?.assume({ stance: 'filling', control: description });
  await click(withoutCommit(run), trigger, description);
  return awaitOptions(run, trigger, isEnough, CLOSING_MS);
}

export async function awaitOptions(
  run: Run,
  { frame, ref }: Handle,
  isEnough: (options: Option[]) => boolean,
  patienceMs: number,
): Promise<Option[]> {
  let options: Option[] = [];
  let idleSince = Date.now();
  await until(
    run.tab,
    async () => {
      options = await inPage(frame).revealedOptions(ref);
      if (run.tab.traffic.busy) idleSince = Date.now();
      return isEnough(options) || Date.now() - idleSince > patienceMs;
    },
    run.stepMs,
  );
  return options;
}

async function chooseFromPopup(
  run: Run,
  step: StepOf<'select'>,
  trigger: Handle,
  value: string,
  description: string,
): Promise<void> {
  const page = inPage(trigger.frame);
  const hasValue = (options: Option[]): boolean => pick(options, value, description) !== undefined;
  let offered = await openPopup(run, trigger, description, hasValue);
  // A picker may show only its first rows, and a namesake of this one further on.
  const search = offered[0]?.aliases && (await page.pickerSearch(trigger.ref, offered[0].ref));
  const filter = search || hasValue(offered) ? undefined : await page.focusedFilter(trigger.ref);
  // It was open already, so that click has closed it.
  if (offered.length === 0 && !filter) offered = await openPopup(run, trigger, description, hasValue);
  if (search) await typeInto(withoutCommit(run), { ...trigger, ref: search }, value, description);
  let options = search ? await awaitOptions(run, trigger, () => false, DEBOUNCE_MS) : offered;
  if (filter) await typeInto(withoutCommit(run), { ...trigger, ref: filter }, value, description);
  for (let redraws = 0; redraws < 3; redraws += 1) {
    if (!hasValue(options)) options = await awaitOptions(run, trigger, hasValue, DEBOUNCE_MS);
    const option = pick(options, value, description);
    if (!option) break;
    await braceFor(run, step, trigger);
    const sent = run.log.writes.length;
    try {
      if (!option.selected) await click(run, { ...trigger, ref: option.ref }, `"${option.text}"`);
    } catch (error) {
      if (!(error instanceof ElementGone)) throw error;
      options = [];
      continue;
    }
    if (option.aliases) await takeRow(run, trigger, option, description);
    // A menu that acts on a choice has nowhere to show it, and the outcome check judges what it sent.
    const hasActed = (): boolean =>
      (run.step.committing || run.mode.rehearsal === true) && run.log.writes.length > sent;
    const names = [option.text, ...(option.aliases ?? [])];
    const shows = async (): Promise<boolean> =>
      (await unlessGone(page.showsChoice(trigger.ref, option.aliases ? 0 : option.ref, ...names))) ?? true;
    if (!(await until(run.tab, shows, run.stepMs / 5)) && !hasActed()) throw notTaken(value, description);
    return closePopup(run, trigger, options, description);
  }
  await closePopup(withoutCommit(run), trigger, [...options, ...offered], description);
  throw noSuchOption(offered, value, description);
}

/** A multiple choice stays open, and some widgets apply it only on closing. */
export async function closePopup(run: Run, trigger: Handle, options: Option[], description: string): Promise<void> {
  const isClosed = async (): Promise<boolean> =>
    !(await unlessGone(inPage(trigger.frame).isAnyShown(options.map(({ ref }) => ref))));
  if (await until(run.tab, isClosed, CLOSING_MS)) return;
  if (options[0]?.aliases) return leavePicker(run, trigger, options[0], description);
  await pressKey(run.tab, 'Escape');
  if (await until(run.tab, isClosed, CLOSING_MS)) return;
  if (!(await unlessGone(inPage(trigger.frame).isAnyShown([trigger.ref])))) return;
  await click(run, trigger, description);
  // Options that are still fading would not count as new when it opens again.
  await until(run.tab, isClosed, CLOSING_MS);
}
