import type { Call } from '../protocol/call.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Runtime } from '../service/runtime.ts';
import type { ToolService } from '../service/tool-service.ts';

export interface ValidationService {
  /** Runs a recipe, approved or not, with its writes held back. Without `args` it makes up its own. */
  rehearseRecipe(request: { app: App; recipe: Recipe; args?: Arguments }, call: Call): Promise<ToolResult>;
}

export function createValidationService(_runtime: Runtime, _tools: ToolService): ValidationService {
  return {} as ValidationService;
}
