import type { Attempt } from '../attempt.ts';
import type { Session } from '../session.ts';

/** Teaches one tool that exploring cannot find, then calls it with other values. Each gets a session of its own. */
export interface TeachingScenario {
  /** The name of a real app. */
  app: string;
  run(session: Session): Promise<Attempt[]>;
}

export const TEACHING_SCENARIOS: TeachingScenario[] = [];
