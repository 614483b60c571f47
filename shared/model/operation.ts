import type { Effect } from '../recipe/recipe.ts';
import type { Judgement } from '../risk/write.ts';
import type { Change } from './changes.ts';
import type { Join } from './join.ts';
import type { Plan } from './plan.ts';

/** What an operation does, in the parts of which its tool's name and description are made. */
export interface Deed {
  effect: Effect;
  /** Its record type. */
  type: string;
  /** The words before and after the type, as in `set_issue_label` and `mark_all_messages_read`. */
  verb: string;
  object?: string;
  /** It is about many records, or about none. */
  number?: 'many' | 'none';
  /** The record that it belongs to, else the kind of place that it lies in. */
  owner?: string;
  container?: string;
  /** Its list holds only the latest records of its type. */
  isRecent?: boolean;
  /** The app's own label, where that says more than Rote can. */
  label?: string;
}

/** One way to do something in an app. */
export interface Operation extends Deed {
  /** The same for every way to do it, in every learning, whatever it comes to be called. */
  identity: string;
  /** Ways that share it give the same records, or send the same request, from different pages. */
  likeness?: string;
  plan: Plan;
  changes: Change[];
  judgement: Judgement;
  /** From 0 to 1: how much a person is likely to want it. */
  worth: number;
  /** The keys of rows that a read must return. */
  expects?: string[];
  join?: Join;
  /** The parameter that names its record's parent, where that could pass for the record itself. */
  parentId?: string;
  /** Only one kind of evidence says what it is about. */
  isDoubtful?: boolean;
  /** `done`: the trace did all of it for real. `guessed`: nothing shows that its write makes the change. */
  evidence?: 'done' | 'guessed';
}
