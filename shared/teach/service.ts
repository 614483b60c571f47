import type { Call } from '../protocol/call.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { Runtime } from '../service/runtime.ts';

export interface TeachService {
  snapshot(request: { url?: string }, call: Call): Promise<ToolResult>;
}

export function createTeachService(_runtime: Runtime): TeachService {
  return {} as TeachService;
}
