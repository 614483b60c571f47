import type { Row } from '../page/rows.ts';
import type { HeldRequest } from '../protocol/held.ts';
import type { Arguments, Parameter } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Field, List, Target } from '../recipe/target.ts';
import type { FieldFacts } from '../risk/write.ts';
import type { Clue } from './nouns.ts';

/** A page that exploring has reached, or means to. */
export interface Place {
  url: string;
  /** From 0 to 1: how close it is to what the person was looking at. */
  weight: number;
  /** The label of the link or button that led here. */
  via: string;
  /** The name of the record that it shows, where a row or a named link led here. */
  record?: string;
  /** What its records are called. */
  clues: Clue[];
  heading: string;
  /** Rehearsed first, to give an empty app a row to try things on. */
  setup?: Pick<Flow, 'steps' | 'args'>;
  /** The iframes in which the app lives. */
  frames?: Target['frames'];
  /** The list that would show a change made from here: its own, else the one that led here. */
  listing?: Listing;
  /** The link that leads here, where the evidence that it only shows something is weak. */
  doubt?: HeldRequest;
}

export interface Listing extends Pick<Place, 'url' | 'frames'> {
  list: List;
}

export interface RowContext {
  list: List;
  key: string;
  /** Another row's key, to validate with. */
  other?: string;
  clues: Clue[];
}

/** Steps taken from a place, with the values used. */
export interface Flow {
  steps: Step[];
  args: Arguments;
  parameters: Record<string, Parameter>;
  required: string[];
  /** The wording of each control that was activated, in order. */
  labels: string[];
  /** What each confirmation asked. */
  asked?: string[];
  /** Its key is the parameter named by `row.list.key`. */
  row?: RowContext;
}

export const EMPTY_FLOW: Flow = { steps: [], args: {}, parameters: {}, required: [], labels: [] };

export interface HeldWrite {
  method: string;
  url: string;
  /** Tells apart the operations of an endpoint that serves many. */
  signature: string;
  navigation: boolean;
  /** The parameters whose values it holds. */
  carries: string[];
  /** By which it names what it does. */
  words: string[];
  /** It looks like a read, and was held since nothing shows that it is one. */
  presumed?: boolean;
}

/** A way to narrow a list: by a key in its address, or by steps. */
export interface Filter {
  name: string;
  parameter: Parameter;
  queryKey?: string;
  steps?: Step[];
}

export interface ListObservation {
  kind: 'list';
  place: Place;
  flow: Flow;
  list: List;
  rows: Row[];
  score: number;
  /** The page's leading list. */
  primary: boolean;
  clues: Clue[];
}

export interface FilterObservation {
  kind: 'filter';
  place: Place;
  filter: Filter;
}

export interface SearchObservation {
  kind: 'search';
  place: Place;
  flow: Flow;
  list: List;
  clues: Clue[];
  /** Where the search led, if the query is in the address. */
  resultUrl?: string;
  /** The app keeps the query in the browser, and applies it again on the next visit. */
  isRemembered: boolean;
  /** The rows that it found. */
  found: string[];
}

export interface DetailObservation {
  kind: 'detail';
  place: Place;
  flow: Flow;
  fields: Field[];
  /** What opening the record wrote. */
  writes?: HeldWrite[];
}

export interface WriteObservation {
  kind: 'write';
  place: Place;
  flow: Flow;
  writes: HeldWrite[];
  /** Present where fields were filled. `prefilled` says that they held a record's values. */
  form?: { title: string; prefilled: boolean; inputs: string[]; fields?: FieldFacts[] };
  /** Present for a toggle: the parameter that holds its state. */
  state?: string;
  /** What the page showed afterwards. */
  shows?: string;
  rowGone?: boolean;
  /** Drafted without being activated, so its write is a guess. */
  unproven?: boolean;
  /** Why it is dangerous. */
  danger?: string;
}

export type Observation =
  ListObservation | FilterObservation | SearchObservation | DetailObservation | WriteObservation;

/** Marks the last action as the one that makes the change. */
export function committing(flow: Flow): Flow {
  const last = flow.steps.findLastIndex((step) => step.do !== 'answer_dialog');
  return {
    ...flow,
    steps: flow.steps.map(({ commits: _commits, ...step }, index) =>
      index === last ? { ...step, commits: true } : step,
    ),
  };
}
