import type { Call } from '../protocol/call.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { App } from '../recipe/app.ts';
import type { Runtime } from '../service/runtime.ts';
import type { ToolService } from '../service/tool-service.ts';

export interface ScriptService {
  getPageState(request: { app: App }, call: Call): Promise<ToolResult>;
}

export function createScriptService(_runtime: Runtime, _tools: ToolService): ScriptService {
  return {} as ScriptService;
}
