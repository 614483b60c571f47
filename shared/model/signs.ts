import type { Action } from '../language/actions.ts';
import type { Clue } from './nouns.ts';
import type { Plan } from './plan.ts';

/** The evidence from which a write is named. */
export interface Signs {
  plan: Plan;
  labels: string[];
  heading: string;
  /** The type of the record that it is done on: its row's or its page's. */
  subject?: string;
  container?: string;
  /** What its request, its page and that page's list call their records. */
  clues: Clue[];
  /** What its request says that it does, by which words, and whether it names the type of its record. */
  request: { action?: Action; words: string[]; namesType?: boolean };
  /** Its request holds the record's name, which nobody typed, as a form does that saves the whole record. */
  resendsName: boolean;
  isRowGone: boolean;
}

/** The most words of a label that go into a tool's name. No one would type a longer name. */
export const MOST_WORDS = 4;
