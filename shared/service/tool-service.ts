import type { Call } from '../protocol/call.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Runtime } from '../service/runtime.ts';

export interface ToolService {
  /** Runs an approved tool. Failures are results, not rejections. */
  runTool(request: { app: App; recipe: Recipe; args: Arguments }, call: Call): Promise<ToolResult>;
}

export function createToolService(_runtime: Runtime): ToolService {
  return {} as ToolService;
}
