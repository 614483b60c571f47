import type { Exploration } from '../exploration.ts';
import type { Workbench } from '../workbench.ts';

/** What a job works with. */
export interface Probe {
  exploration: Exploration;
  bench: Workbench;
  /** Ids of the dangerous controls that the person has said yes to. */
  allowed: string[];
}
