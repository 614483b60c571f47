import { actionOf } from '../language/actions.ts';
import type { Control, InputField } from '../page/scan/page-map.ts';
import type { Step } from '../recipe/step.ts';
import type { List, Target, Value } from '../recipe/target.ts';
import { describeStep } from '../recipe/wording.ts';
import type { Mark } from '../rehearse/tracing.ts';
import type { Write } from '../tab/traffic.ts';

/** A few of a dropdown's options are enough to replay with another. */
export const MOST_OFFERED = 20;

/** Enough of a page to tell whether an act changed it. */
export interface Scene {
  digest: number;
  controls: number;
}

export interface SeenRow {
  list: List;
  key: string;
  /** The keys of other rows, to replay with. */
  others: string[];
  /** Where the rows' names link to, as written. */
  links: string[];
  /** What the list calls its records. */
  hint: string;
  /** The element as found from within any row. */
  target: Target;
  /** The row is a record, not a panel that happens to stand among others. */
  isRecord: boolean;
}

/** An element as it was just before it was acted on. */
export interface Sighting {
  ref: number;
  target: Target;
  control: Control;
  /** Nothing in the markup says that it takes clicks. */
  plain: boolean;
  field?: InputField;
  /** The button that moves a picker's choice to its other side. */
  transfer?: { ref: number; target: Target };
  /** The button that Enter would press from this field. */
  submit?: Control;
  /** For a button that opens a picker: the field that it stands for. */
  picks?: InputField;
  /** The dialog or drawer that it is in. */
  layer?: number;
  row?: SeenRow;
  /** It acts on the ticked rows, and none was. */
  lacksTicks?: boolean;
  /** The dropdown that it is a part of. */
  within?: number;
  /** Present when it is an option of the dropdown that was opened last. */
  option?: { of: Sighting; text: string; picked: boolean; others: string[] };
  scene: Scene;
}

/** One thing that an agent or a person did. Its step holds the values as they were given. */
export interface Act {
  /** Counts up within a lesson or a recording. */
  id: number;
  step: Step;
  /** The page's address just before it. */
  url: string;
  seen?: Sighting;
  /** What was chosen or uploaded, where a step's text cannot hold it. */
  value?: unknown;
  /** The options that a script-built dropdown offered beside the chosen one. */
  offered?: string[];
  /** The parameter that its value becomes. */
  param?: string;
  /** The parameter that names its row. */
  rowParam?: string;
  /** Its value stays fixed, even where all other values become parameters. */
  isFixed?: boolean;
  /** A key that may only have broken a line or moved on to the next field. */
  doubtful?: boolean;
  /** For a text that a picker put into its field: how many clicks in the picker that took. */
  pickerClicks?: number;
  /** For a choice among the rows of a drawer: that drawer. */
  pickedIn?: number;
  danger?: string;
  /** It gave a password to a prompt. */
  isSecret?: boolean;
  /** When it began, in epoch milliseconds. */
  at: number;
  /** What the app wrote between this act and the next. */
  writes: Write[];
}

/** The acts in order, each with its share of the writes. */
export class ActLog {
  private entries: { act: Omit<Act, 'writes'>; from: number; isRemoved?: boolean }[] = [];
  private signOut?: Act[];

  /** Logs that share a `count` number their acts together. */
  constructor(
    private readonly writes: Write[],
    private readonly count: { last: number } = { last: 0 },
  ) {}

  /** An empty log for another tab, whose acts are numbered on from these. */
  continuedWith(writes: Write[]): ActLog {
    return new ActLog(writes, this.count);
  }

  /** Marks the present moment, for an act that is added once it is known to have worked. */
  get mark(): Mark {
    return { writes: this.writes.length, at: Date.now() };
  }

  get acts(): Act[] {
    if (this.signOut && this.entries.every(({ act }) => act.step.do === 'open')) return this.signOut;
    return this.entries.flatMap(({ act, from, isRemoved }, index) =>
      isRemoved ? [] : { ...act, writes: this.writes.slice(from, this.entries[index + 1]?.from) },
    );
  }

  add(act: Omit<Act, 'id' | 'at' | 'writes'>, { writes: from, at }: Mark = this.mark): void {
    this.count.last += 1;
    this.entries.push({ act: { ...act, id: this.count.last, at }, from });
  }

  /** Takes out the acts from one id up to another, with their writes. */
  remove(first: number, next: number = Number.POSITIVE_INFINITY): void {
    for (const entry of this.entries) entry.isRemoved ||= entry.act.id >= first && entry.act.id < next;
  }

  /** Frees the acts before this id, and the writes that came before the rest. */
  forget(next: number): void {
    this.signOut = undefined;
    this.entries = this.entries.filter(({ act }) => act.id >= next);
    const { length } = this.writes.splice(0, this.entries[0]?.from ?? this.writes.length);
    for (const entry of this.entries) entry.from -= length;
  }

  clear(): void {
    this.entries = [];
  }

  /**
   * Drops the acts before a sign-in, since a tool starts from a signed-in page. They are kept if all that is shown is
   * how to sign out.
   */
  noteSignIn(): void {
    const { acts } = this;
    const end = acts.findLastIndex(({ seen }) => actionOf(seen?.control.label ?? '') === 'logout');
    this.signOut = end < 0 ? undefined : acts.slice(0, end + 1);
    this.clear();
  }
}

export function givenValue({ step, value }: Pick<Act, 'step' | 'value'>): unknown {
  return value ?? ('value' in step ? step.value : undefined);
}

/** An act's target within its row: where the row is named, or where nothing else tells the control from its like. */
export function targetInRow(
  { step, seen, rowParam }: Pick<Act, 'step' | 'seen' | 'rowParam'>,
  key?: Value,
): Target | undefined {
  const row = 'target' in step && step.target ? seen?.row : undefined;
  const isScoped = key !== undefined || rowParam !== undefined || (row?.isRecord && seen?.target.fingerprint?.twins);
  return row && isScoped ? { ...row.target, row: { list: row.list, key: key ?? row.key } } : undefined;
}

/** An act in plain words, with the parameters that an agent named. */
export function describeAct({
  step,
  seen,
  param,
  rowParam,
  value,
}: Pick<Act, 'step' | 'seen' | 'param' | 'rowParam' | 'value'>): string {
  const row = targetInRow({ step, seen, rowParam }, rowParam ? { param: rowParam } : undefined);
  const shown = param ? { param } : Array.isArray(value) ? value.join(', ') : undefined;
  return describeStep({ ...step, ...(row && { target: row }), ...(shown && { value: shown }) } as Step);
}

/** The same sighting, for an element in these frames. */
export function inFrames(seen: Sighting, frames: Target['frames']): Sighting {
  if (!frames?.length) return seen;
  const { target, row, transfer, option } = seen;
  return {
    ...seen,
    target: { ...target, frames },
    row: row && { ...row, target: { ...row.target, frames } },
    transfer: transfer && { ...transfer, target: { ...transfer.target, frames } },
    option: option && { ...option, of: inFrames(option.of, frames) },
  };
}

/** A click on an option, as the choice that it makes in its dropdown. */
export function asChoice({
  of,
  text,
  others,
}: NonNullable<Sighting['option']>): Pick<Act, 'step' | 'seen' | 'offered'> {
  return { step: { do: 'select', target: of.target, value: text }, seen: of, offered: others };
}
