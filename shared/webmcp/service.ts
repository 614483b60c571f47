import type { Call } from '../protocol/call.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { Runtime } from '../service/runtime.ts';

export interface WebMcpService {
  discoverTools(request: { url: string }, call: Call): Promise<ToolResult>;
}

export function createWebMcpService(_runtime: Runtime): WebMcpService {
  return {} as WebMcpService;
}
