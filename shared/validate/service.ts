import { createLearnService } from '../learn/service.ts';
import type { Call } from '../protocol/call.ts';
import type { Learned } from '../protocol/learning.ts';
import type { StoredApp, ValidationReport } from '../protocol/library.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { Rehearser } from '../rehearse/rehearser.ts';
import { mayLackField } from '../rehearse/unfilled.ts';
import { RoteError, type ToolResult, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { ToolService } from '../tools/tool-service.ts';
import { authorize } from '../trust/authorize.ts';
import { withNewFields } from './new-fields.ts';
import { isBroken, repairedDrafts } from './repair.ts';
import { reportOn } from './report.ts';
import type { Scope } from './scope.ts';
import { freshArguments, trialArguments } from './trial-arguments.ts';
import { type Findings, type RunLive, Trials } from './trials.ts';
import { wouldSend } from './would-send.ts';

const SECOND_MS = 1000;

/** A `StoredApp` will do. `sourceTab` is the person's tab, for a login kept in its `sessionStorage`. */
export type AppUnderTest = Pick<StoredApp, 'app' | 'tools' | 'unexplored'> & { sourceTab?: string };

export interface ValidationService {
  /** Runs a recipe, approved or not, with its writes held back. Without `args` it makes up its own. */
  rehearseRecipe(
    request: { app: App; recipe: Recipe; args?: Arguments; sourceTab?: string },
    call: Call,
  ): Promise<ToolResult>;
  /** Runs every tool, or those of the `scope`, and then the test task. Store the report with `saveValidation`. */
  validateApp(request: AppUnderTest & { live?: boolean; scope?: Scope }, call: Call): Promise<ValidationReport>;
  /** Tests each tool and drafts it again with mended targets. Store the drafts with `saveLearned` in `repair` mode. */
  repairApp(request: AppUnderTest & { budgetSeconds?: number }, call: Call): Promise<Learned>;
}

export function createValidationService(runtime: Runtime, toolService: ToolService): ValidationService {
  async function tryTools(request: AppUnderTest, call: Call, runLive?: RunLive): Promise<Findings> {
    const { app, tools } = request;
    if (tools.length === 0) {
      throw new RoteError('state_error', `${app.name} has no approved tools.`, `Run \`rote approve ${app.name}\`.`);
    }
    await authorize(runtime, { kind: 'teach', url: app.url }, call);
    const findings = await Rehearser.use(runtime, { url: app.url, app, sourceTab: request.sourceTab }, (rehearser) =>
      new Trials(rehearser, call, runLive).run(tools),
    );
    // An expired login says nothing about the tools, so it must not count against them.
    const results = findings.trials.map(({ result }) => result);
    const signedOut = results.find((result) => !result.success && result.category === 'auth_required');
    if (signedOut?.success === false && !results.some(({ success }) => success)) throw RoteError.from(signedOut);
    return findings;
  }

  async function rehearse(
    request: Parameters<ValidationService['rehearseRecipe']>[0],
    call: Call,
  ): Promise<ToolResult> {
    const { app, recipe } = request;
    const asked =
      recipe.risk === 'dangerous' ? ({ kind: 'control', label: recipe.name } as const) : ({ kind: 'teach' } as const);
    await authorize(runtime, { ...asked, url: app.url }, call);
    return Rehearser.use(runtime, { url: app.url, app, sourceTab: request.sourceTab }, async (rehearser) => {
      const args = request.args ?? (await trialArguments(rehearser, recipe, [], call)) ?? freshArguments(recipe);
      const { result, writes } = await rehearser.runRecipe(recipe, args, { signal: call.signal });
      const held = writes.map(({ method, url }) => `${method} ${url.replace(/\?.*/, '')}`);
      if (recipe.risk === 'safe') return result;
      return {
        ...result,
        rehearsed: true,
        held_back: [...new Set(held)],
        would_send: wouldSend(rehearser, recipe, args, writes),
      };
    });
  }

  return {
    rehearseRecipe: (request, call): Promise<ToolResult> => rehearse(request, call).catch(toFailure),

    async validateApp({ live, scope, ...request }, call): Promise<ValidationReport> {
      const { app, tools, unexplored } = request;
      const runLive = (name: string, args: Arguments): Promise<ToolResult> => {
        const recipe = tools.find((tool) => tool.recipe.name === name)?.recipe as Recipe;
        return toolService.runTool({ app, recipe, args, aside: true }, call);
      };
      if (live)
        await authorize(runtime, { kind: 'live', url: app.url, what: 'create, change and delete test records' }, call);
      const tried = tools.filter(({ recipe }) => scope?.only.includes(recipe.name) ?? true);
      const findings = await tryTools({ ...request, tools: tried }, call, live ? runLive : undefined);
      return reportOn(tools, findings, unexplored, scope);
    },

    async repairApp({ budgetSeconds, ...request }, call): Promise<Learned> {
      const started = Date.now();
      const { app, sourceTab } = request;
      const tried = (await tryTools(request, call)).trials;
      const trials = tried.some(({ result }) => mayLackField(result) || result.unfilled)
        ? await Rehearser.use(runtime, { url: app.url, app, sourceTab }, (rehearser) =>
            withNewFields(rehearser, tried, call),
          )
        : tried;
      // No rehearsal sees what goes wrong after a write, or in a dangerous tool, so those are sought anew too.
      const doubted = request.tools.flatMap(({ recipe, trouble }) =>
        trouble?.needsRealCall || (trouble && !trouble.unfilled && recipe.risk === 'dangerous') ? recipe.id : [],
      );
      const explored =
        trials.some(isBroken) || doubted.length > 0
          ? await createLearnService(runtime).learn(
              { url: app.url, name: app.name, sourceTab, budgetSeconds },
              // Its drafts and checkpoints are not the repair's.
              { ...call, progress: ({ message, fraction }): void => call.progress({ message, fraction }) },
            )
          : undefined;
      return repairedDrafts(app, { trials, doubted }, explored, (Date.now() - started) / SECOND_MS);
    },
  };
}
