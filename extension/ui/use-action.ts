import { useState } from 'preact/hooks';
import { type Failure, toFailure } from '../../shared/result/result.ts';

export interface Action {
  busy: boolean;
  /** Why the last run failed. */
  failure?: Failure;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** The working and error states of whatever a button starts. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  async function run(work: () => Promise<unknown>): Promise<void> {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, failure: toFailure(error) });
    }
  }
  return { ...state, run };
}
