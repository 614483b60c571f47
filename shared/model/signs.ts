import type { Action } from '../language/actions.ts';
import type { Clue } from './nouns.ts';
import type { Plan } from './plan.ts';

/** All that may say what a write does. */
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
  isRowGone: boolean;
}

/** More of a label makes a name that no one would type. */
export const MOST_WORDS = 4;
