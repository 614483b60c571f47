import type { Handle, Run } from '../engine/context.ts';
import { lookExactly } from '../engine/find.ts';
import { performSteps } from '../engine/steps/index.ts';
import { closePopup } from '../engine/steps/select.ts';
import { originOf } from '../recipe/app.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { RoteError } from '../result/result.ts';
import { unlessGone } from '../tab/frame.ts';
import { type Act, givenValue, inFrames, MOST_OFFERED, type Sighting, targetInRow } from './act.ts';
import { framePath } from './frames.ts';
import type { Readable } from './page/pointing.ts';
import type { PageStep } from './requests.ts';
import type { Named } from './snapshot.ts';
import teachScript from './teach.gen.ts';
import { pathOf } from './view.ts';

export type Intended = Pick<Act, 'step' | 'seen' | 'value' | 'param' | 'rowParam' | 'isFixed' | 'offered'>;

const NEED_NO_REF = ['press', 'scroll', 'wait_for', 'answer_dialog', 'open', 'read_record'];
const NEED_VALUE = ['fill', 'append', 'select', 'set_checked', 'press', 'upload', 'open'];

/** Refuses a step that cannot be carried out, before any step of its call is. */
export function checkStep({ do: kind, ref, value, to, row }: PageStep, index: number): void {
  const refuse = (problem: string): never => {
    throw new RoteError('invalid_input', `Step ${index + 1} (${kind}) ${problem}.`, 'No step was performed.');
  };
  if (ref === undefined && (row !== undefined || !NEED_NO_REF.includes(kind))) refuse('needs a ref');
  if (value === undefined && NEED_VALUE.includes(kind)) refuse('needs a value');
  if (kind === 'drag' && to === undefined) refuse('needs a ref in `to`');
  if (kind === 'set_checked' && !/^(true|false)$/.test(String(value))) refuse('takes true or false');
  if (kind === 'scroll' && ref === undefined && !/^(top|bottom)$/.test(String(value)))
    refuse('takes a ref, top or bottom');
  if (typeof value === 'object' && kind !== (Array.isArray(value) ? 'select' : 'upload'))
    refuse('takes one plain value');
}

/** The element as it is now. Undefined once it has left the page. */
export async function sightNow({ frame, ref }: Named, inTurn: boolean): Promise<Sighting | undefined> {
  const seen = frame.tab.closed.aborted ? undefined : await unlessGone(frame.use(teachScript).sightRef(ref, inTurn));
  return seen && inFrames(seen, await framePath(frame));
}

/** An agent's step as a step of a recipe, with the values that it gave. */
export function intend(asked: PageStep, run: Run, seen?: Sighting, to?: Sighting): Intended {
  const { do: kind, value, param, row: rowParam, fixed: isFixed } = asked;
  const text = String(value ?? '');
  const target = seen?.target as Target;
  const base = { seen, param, rowParam, isFixed };
  if (rowParam && !seen?.row) {
    throw new RoteError(
      'invalid_input',
      `Ref ${asked.ref} is in no row of a list.`,
      'Leave out `row`. To choose from a dropdown, use `param`.',
    );
  }
  if (
    param &&
    !/^(fill|append|select|set_checked|upload|answer_dialog)$/.test(kind) &&
    !(kind === 'click' && seen?.option)
  ) {
    throw new RoteError(
      'invalid_input',
      `A ${kind} on this has no value to name ${param}.`,
      'To make the row that it is in a parameter, use `row`.',
    );
  }
  switch (kind) {
    case 'fill':
      if (seen?.field?.secret && !param) {
        throw new RoteError(
          'invalid_input',
          'A password or card field cannot have a fixed value.',
          'Name a parameter for it with `param`, and type a made-up value.',
        );
      }
      return { ...base, step: { do: kind, target, value: text } };
    case 'append':
      return { ...base, step: { do: 'fill', target, value: text, appends: true } };
    case 'select':
      return {
        ...base,
        step: { do: kind, target, value: [value].flat().join(', ') },
        value: Array.isArray(value) ? value : undefined,
      };
    case 'upload':
      return { ...base, step: { do: kind, target, value: '' }, value };
    case 'set_checked':
      return { ...base, step: { do: kind, target, value: text === 'true' } };
    case 'press':
      return { ...base, step: { do: kind, key: text, ...(asked.ref !== undefined && { target }) } };
    case 'drag':
      return { ...base, step: { do: kind, target, to: to?.target as Target } };
    case 'scroll':
      return { ...base, step: { do: kind, to: text === 'top' || text === 'bottom' ? text : 'target', target } };
    case 'wait_for':
      return { ...base, step: { do: kind, target, text: value === undefined ? undefined : text } };
    case 'answer_dialog':
      return {
        ...base,
        step: { do: kind, accept: value !== false, value: typeof value === 'string' ? value : undefined },
      };
    case 'open':
      return { step: { do: kind, url: pathOf(inApp(run, text, [])) } };
    default:
      if (seen?.control.href && kind === 'click') inApp(run, seen.control.href, run.app.frameOrigins);
      return { ...base, step: { do: kind, target } as Step };
  }
}

function inApp({ app, tab }: Run, address: string, frameOrigins: string[]): string {
  const url = URL.canParse(address, tab.url) ? new URL(address, tab.url) : undefined;
  if (url && [originOf(app), ...frameOrigins].includes(url.origin)) return url.href;
  throw new RoteError(
    'invalid_input',
    `That leads out of ${originOf(app)}, and a tool stays in its app.`,
    'To look at another site, give page_snapshot its url.',
  );
}

const READABLE: Record<string, [Readable, problem: string]> = {
  read: ['value', 'shows nothing that may be read'],
  read_list: ['list', 'is in no list'],
  read_record: ['record', 'shows no record'],
};

/** With no ref, it is the record of the whole page. */
export async function readingFor(
  { do: kind, ref, param }: PageStep,
  named: Pick<Named, 'frame'> & Partial<Named>,
): Promise<Intended> {
  const [what, problem] = READABLE[kind] as [Readable, string];
  const step = await unlessGone(named.frame.use(teachScript).readStep(named.ref ?? null, what));
  if (!step) {
    throw new RoteError(
      'selector_not_found',
      `${ref ? `Ref ${ref}` : 'The page'} ${problem}.`,
      'Give page_snapshot a text or a region to get refs for texts.',
    );
  }
  const target = step.target && { ...step.target, frames: await framePath(named.frame) };
  const fields = step.fields?.map((field) => ({ ...field, name: (what === 'value' && param) || field.name }));
  return { step: { ...step, ...(target && { target }), ...(fields && { fields }) } };
}

/** The step as it runs now: in its row where one is named, and with a value that no text can hold as an argument. */
function runnable({ step, seen, rowParam, value }: Intended): Step {
  const target = targetInRow({ step, seen, rowParam });
  return { ...step, ...(target && { target }), ...(value !== undefined && { value: { param: 'value' } }) } as Step;
}

/** A target that leads to another element than the ref's would do so in the tool as well. */
export async function assertFindable(run: Run, act: Intended, { frame }: Named): Promise<Handle | undefined> {
  const step = runnable(act);
  const target = 'target' in step && !/^(read|upload)$/.test(step.do) ? step.target : undefined;
  const found = target && (await lookExactly(run, target));
  if (!target || (found?.frame === frame && (found.ref === act.seen?.ref || target.row))) return found;
  throw new RoteError(
    found || act.seen?.control.shown ? 'ambiguous_target' : 'state_error',
    `Did not act: ${target.description} ${found || act.seen?.control.shown ? 'cannot be told from others like it' : 'is not shown'}.`,
    act.seen?.row
      ? 'Name a parameter for its row with `row`.'
      : 'Take a new snapshot, or reach the same end by another control.',
  );
}

/** A dropdown that was opened to see its options is closed, since choosing opens it. Gives what it offered. */
export async function closeIfOpen(run: Run, handle: Handle): Promise<string[]> {
  const options = await handle.frame.use(teachScript).openOptions(handle.ref);
  if (options.length > 0) await closePopup(run, handle, options, 'the dropdown');
  return options.map(({ text }) => text).slice(0, MOST_OFFERED);
}

/** Performs an act with the dialog answers that follow it. */
export async function perform(run: Run, act: Intended, answers: Intended[] = []): Promise<void> {
  run.args = { value: givenValue(act) };
  await performSteps(run, [act, ...answers].map(runnable));
}
