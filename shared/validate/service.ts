import type { Call } from '../protocol/call.ts';
import type { Learned } from '../protocol/learning.ts';
import type { StoredApp, ValidationReport } from '../protocol/library.ts';
import type { ToolResult } from '../protocol/result.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Runtime } from '../service/runtime.ts';
import type { ToolService } from '../service/tool-service.ts';

/** A `StoredApp` will do. `sourceTab` is the person's tab, for a login kept in its `sessionStorage`. */
export type AppUnderTest = Pick<StoredApp, 'app' | 'tools' | 'unexplored'> & { sourceTab?: string };

export interface ValidationService {
  /** Runs a recipe, approved or not, with its writes held back. Without `args` it makes up its own. */
  rehearseRecipe(
    request: { app: App; recipe: Recipe; args?: Arguments; sourceTab?: string },
    call: Call,
  ): Promise<ToolResult>;
  /** Runs every tool and then the test task. Store the report with `saveValidation`. */
  validateApp(request: AppUnderTest & { live?: boolean }, call: Call): Promise<ValidationReport>;
  /** Tests each tool and drafts it again with mended targets. Store the drafts with `saveLearned` in `repair` mode. */
  repairApp(request: AppUnderTest, call: Call): Promise<Learned>;
}

export function createValidationService(_runtime: Runtime, _tools: ToolService): ValidationService {
  return {} as ValidationService;
}
