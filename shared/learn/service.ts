import type { Call } from '../protocol/call.ts';
import type { Learned, LearnRequest } from '../protocol/learning.ts';
import type { Runtime } from '../service/runtime.ts';

export interface LearnService {
  /** Progress carries `LearnProgress`. When the call is cancelled, it resolves with the drafts so far. */
  learn(request: LearnRequest, call: Call): Promise<Learned>;
}

export function createLearnService(_runtime: Runtime): LearnService {
  return {} as LearnService;
}
