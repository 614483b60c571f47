import { createLearnService, type LearnService } from '../learn/service.ts';
import { createRouteService, type RouteService } from '../proving/service.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { createScriptService, type ScriptService } from '../scripting/service.ts';
import { createTeachService, type TeachService } from '../teach/service.ts';
import { createToolService, type ToolService } from '../tools/tool-service.ts';
import { createValidationService, type ValidationService } from '../validate/service.ts';
import { createWebMcpService, type WebMcpService } from '../webmcp/service.ts';

/**
 * Everything that runs beside a driver. Each method is `(request, call) => Promise<reply>` with JSON on both sides,
 * so the bridge relays all of them alike and a call crosses it once.
 */
export type BrowserService = ToolService &
  LearnService &
  RouteService &
  ValidationService &
  ScriptService &
  TeachService &
  WebMcpService;

export function createBrowserService(runtime: Runtime): BrowserService {
  const tools = createToolService(runtime);
  return {
    ...tools,
    ...createLearnService(runtime),
    ...createRouteService(runtime),
    ...createValidationService(runtime, tools),
    ...createScriptService(runtime, tools),
    ...createTeachService(runtime),
    ...createWebMcpService(runtime),
  };
}
