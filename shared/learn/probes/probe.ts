import type { Exploration } from '../exploration.ts';
import type { Tripwire } from '../tripwire.ts';
import type { Workbench } from '../workbench.ts';

/** What a job works with. */
export interface Probe {
  exploration: Exploration;
  bench: Workbench;
  tripwire: Tripwire;
  /** Ids of the skipped controls that the person has said yes to. */
  allowed: string[];
}
