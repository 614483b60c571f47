import type { Control, InputField, Link, ScannedList } from '../page/scan/page-map.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Field, List, Target } from '../recipe/target.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';
import type { BodyFormat } from '../requests/bodies.ts';
import { LIMITS } from '../result/limits.ts';

/** A request and its answer, without secrets. */
export interface Exchange {
  /** An HTTP method, `SOCKET` or `STORAGE`. */
  method: string;
  url: string;
  /** A `presumed` write looks like a read, and nothing shows that it is one. */
  kind: 'read' | 'write' | 'presumed';
  held?: boolean;
  navigation?: boolean;
  format?: BodyFormat;
  /** The GraphQL field, the procedure or the action that it names. */
  operation?: string;
  /** The words by which the request names what it does. */
  words: string[];
  /** The values in its query and its body, by their paths. */
  sent: Record<string, unknown>;
  /** The typed values that it holds, each with its path in `sent` where it has one. */
  typed: { param: string; path: string }[];
  /** Its JSON answer, cut down to its shape and the records that the page shows. */
  answer?: unknown;
}

/** A page, and how it was reached. */
export interface Place {
  url: string;
  /** The iframes in which the app lives. */
  frames?: Target['frames'];
  /** From 0 to 1: how close it is to what the person was looking at. */
  weight: number;
  /** The label of the link or button that led here. */
  via: string;
  /** The name of the record that it shows, where a row or a named link led here. */
  record?: string;
  /** Rehearsed first, to give an empty app a row to try things on. */
  setup?: { steps: Step[]; values: Arguments };
}

/** What a page shows when it has been opened. */
export interface Scan {
  title: string;
  heading: string;
  language: string;
  lists: ScannedList[];
  namedLinks: Link[];
  /** The addresses in its navigation. */
  navigation: string[];
  /** Its links back to itself that only show. A hidden one has no label. */
  filters: { href: string; label: string }[];
  /** The labels of its controls that make something. */
  creators: string[];
  /** What it shows of one record. */
  fields?: Field[];
  /** It is the start page, and does not show its list without its query. */
  needsQuery?: boolean;
}

/** The part of a scan that a step may change. */
export interface Glance extends Partial<Pick<Scan, 'lists' | 'namedLinks' | 'fields'>> {
  /** The keys of the watched list's rows, and the classes of the row that is acted on. */
  rows?: string[];
  classes?: string[];
  /** Where the tab went, or tried to open. */
  movedTo?: string;
  /** How many controls and forms have appeared, and whether any of them is in the app's frame. */
  appeared?: { controls: number; forms: number; inChrome: boolean };
  /** The page still shows this search when it is next opened. */
  isRemembered?: boolean;
  /** The typed values that show as text. */
  shows?: { param: string }[];
}

export interface TraceStep {
  /** Each value and row is a parameter. One that nobody has named is a placeholder, such as `#2`. */
  step: Step;
  /** The wording of the control that it activates. A row's own name has none. */
  label?: string;
  control?: Pick<Control, 'kind' | 'hint' | 'checked' | 'standing'> & { submits?: boolean };
  field?: InputField;
  /** The options that a script-built dropdown offered. */
  offered?: string[];
  /** Its form's heading, and for a search the form's other fields. */
  form?: { title: string; fields?: InputField[] };
  /** The keys of other rows, and the words in their markup. */
  row?: { others: string[]; hint: string };
  /** The control and the similar ones beside it, which together may be a filter. */
  group?: { list: List; labels: string[] };
  /** The label of the button that undoes it, as the page showed that afterwards. */
  opposite?: string;
  /** The question that it answers. */
  asked?: string;
  danger?: string;
  /** The person, or its markup, has said that it acts. */
  allowed?: boolean;
  /** It was not performed. `posts` is where its markup says that it would post. */
  untried?: { posts?: string };
  before?: Glance;
  after?: Glance;
  exchanges: Exchange[];
}

/** What the explorer, a person or an agent did from one page on. */
export interface Trace {
  source: 'explored' | 'recorded' | 'taught';
  place: Place;
  /** The page as it opened. Only a trace with no steps has it, for all that start there. */
  scan?: Scan;
  /** What opening the page sent. */
  opened: Exchange[];
  steps: TraceStep[];
  values: Arguments;
  /** Something was typed into a password or card field. Rote does not know what. */
  hasSecret?: boolean;
  /** The width of its window, where Rote set that. */
  width?: number;
  /** An agent did it to get a task done, and left Rote to choose and name the parameters. */
  namesAll?: boolean;
  /** What its proposer calls the tool. */
  name?: string;
}

export type Steps = Pick<Trace, 'steps'>;

export function startPlace(url: string): Place {
  return { url, weight: 1, via: '' };
}

export function isActive({ step }: { step: Step }): boolean {
  return !/^(read|wait_for|answer_dialog|confirm|scroll|hover)$/.test(step.do);
}

export function labelsOf({ steps }: Steps): string[] {
  return steps.flatMap(({ label }) => label || []);
}

export function inputOf({ step }: { step: Step }): string | undefined {
  return 'value' in step ? parameterOf(step.value) : undefined;
}

/** The parameters that were typed, whose values can be found again in a request. */
export function typedIn({ steps }: { steps: { step: Step }[] }): string[] {
  return [...new Set(steps.flatMap((each) => (/^(fill|answer_dialog)$/.test(each.step.do) && inputOf(each)) || []))];
}

/** The row that a parameter names, in the first step that has one. */
export function rowOf({ steps }: Steps): ({ list: List; param: string } & Partial<TraceStep['row']>) | undefined {
  const rows = steps.flatMap((each) =>
    targetsOf(each.step).flatMap(({ row }) => {
      const param = parameterOf(row?.key);
      return row && param ? { ...each.row, list: row.list, param } : [];
    }),
  );
  return rows[0];
}

/** What the record that it is done on is called: by its row, else by its page. */
export function recordNameOf(trace: Trace): string {
  return String(trace.values[rowOf(trace)?.param ?? ''] ?? trace.place.record ?? '');
}

/** An icon with no words of its own is labelled by its markup. */
export function isLabelledByMarkup({ label, control }: TraceStep): boolean {
  return label !== undefined && label === control?.hint;
}

export function reachesServer({ method }: { method: string }): boolean {
  return method !== 'STORAGE';
}

/** As many traces as fit the limit, the first ones first. */
export function bounded<Kept>(traces: Kept[]): Kept[] {
  let room: number = LIMITS.traceCharacters;
  return traces.filter((trace) => {
    const { length } = JSON.stringify(trace);
    if (length > room) return false;
    room -= length;
    return true;
  });
}
