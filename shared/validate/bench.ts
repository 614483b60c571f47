import { checkArguments } from '../engine/arguments.ts';
import { type RunReport, runRecipe } from '../engine/run.ts';
import { openRehearsal, type Rehearsal } from '../guard/rehearsal.ts';
import type { Call } from '../protocol/call.ts';
import type { App } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { HeldBook } from '../requests/held-book.ts';
import { toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** One guarded tab in which recipes are tried. What they store in the browser lasts until `forget`. */
export class Bench {
  private constructor(
    private readonly runtime: Runtime,
    private readonly rehearsal: Rehearsal,
    readonly app: App,
    readonly call: Call,
  ) {}

  static async use<Result>(
    runtime: Runtime,
    { app, sourceTab }: { app: App; sourceTab?: string },
    call: Call,
    work: (bench: Bench) => Promise<Result>,
  ): Promise<Result> {
    const book = await HeldBook.open(runtime.authority, app.url);
    const rehearsal = await openRehearsal(runtime.driver, { url: app.url, sourceTab, book });
    try {
      return await work(new Bench(runtime, rehearsal, app, call));
    } finally {
      await Promise.all([rehearsal.close(), book.save()]);
    }
  }

  /** Rejects only when the tab is lost, after which no result would say anything about a tool. */
  async run(recipe: Recipe, given: Arguments): Promise<RunReport> {
    const { app, call, runtime, rehearsal } = this;
    const run = async (): Promise<RunReport> => {
      const args = checkArguments(recipe, given);
      return runRecipe(rehearsal.tab, {
        app,
        recipe,
        args,
        signal: call.signal,
        stepMs: runtime.stepMs,
        rehearsal: true,
      });
    };
    const report = await run().catch((error: unknown) => ({
      result: toFailure(error),
      repairs: [],
      writes: [],
      committed: false,
    }));
    rehearsal.tab.closed.throwIfAborted();
    return report;
  }

  forget(): Promise<void> {
    return this.rehearsal.reset();
  }
}
