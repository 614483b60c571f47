import { join } from 'node:path';
import { z } from 'zod';
import type { CallRecord } from '../../shared/protocol/authority.ts';
import type { Trouble } from '../../shared/protocol/health.ts';
import type { ValidationReport } from '../../shared/protocol/library.ts';
import { hashData } from '../../shared/recipe/hash.ts';
import { argumentsSchema, type Recipe } from '../../shared/recipe/recipe.ts';
import { HIDDEN } from '../../shared/result/secrets.ts';
import { cachedByFile, readStored, writeStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';
import type { State } from '../files/schemas.ts';

/** `health.json`: the tools that are failing. A generated server of format 1 would drop this from `state.json`. */

const markSchema = z.object({
  /** The recipe's id, and a digest of what it did then. */
  id: z.string(),
  doing: z.string(),
  at: z.string(),
  error: z.string(),
  args: argumentsSchema.optional(),
  unfilled: z.array(z.string()).optional(),
  needsRealCall: z.boolean().optional(),
});
type Mark = z.infer<typeof markSchema>;

/** A damaged file costs only the marks, which the next failure sets again. */
const readFile = cachedByFile((path) =>
  readStored(path, z.object({ failing: z.array(markSchema) })).catch(() => undefined),
);

function pathOf(home: string, { app }: State): string {
  return join(appPaths(home, app.name).folder, 'health.json');
}

/**
 * A digest of what a recipe does, without its names. A failing mark thus survives new wording, and ends with new steps.
 */
function doingOf({ view, steps, outcome }: Recipe): string {
  const withoutNames = JSON.stringify([view, steps, outcome], (key, value) =>
    /^(param|when|record|carries)$/.test(key)
      ? undefined
      : key === 'url'
        ? String(value).replace(/\{\w+/g, '{')
        : value,
  );
  return hashData(JSON.parse(withoutNames));
}

export class Health {
  private isChanged = false;

  private constructor(
    private readonly home: string,
    private readonly state: State,
    private marks: Mark[],
  ) {}

  static async read(home: string, state: State): Promise<Health> {
    return new Health(home, state, (await readFile(pathOf(home, state)))?.failing ?? []);
  }

  of(recipe: Recipe): Trouble | undefined {
    const mark = this.marks.find(({ id, doing }) => id === recipe.id && doing === doingOf(recipe));
    if (!mark) return undefined;
    const { id: _id, doing: _doing, ...trouble } = mark;
    return trouble;
  }

  noteCall({ tool, at, success, blamesApp, args = {}, result, written = [] }: CallRecord): void {
    // A toggle that was already as asked has not shown that it works.
    if (success && result?.changed !== false) this.set(tool, undefined);
    if (!blamesApp || !result) return;
    const unfilled = result.unfilled as string[] | undefined;
    this.set(tool, {
      at,
      error: String(result.error),
      args: Object.fromEntries(Object.entries(args).filter(([, value]) => value !== HIDDEN)),
      unfilled,
      needsRealCall: !unfilled && (written.length > 0 || result.category === 'outcome_unknown'),
    });
  }

  noteValidation({ at, tools }: ValidationReport): void {
    for (const { tool, passed, how, error = 'It failed validation.', at: earlier } of tools) {
      const recipe = this.recipeNamed(tool);
      const known = recipe && this.of(recipe);
      if (how === 'skipped' || earlier) continue;
      if (!passed && !known) this.set(tool, { at, error });
      if (passed && (how === 'live' || !known?.needsRealCall)) this.set(tool, undefined);
    }
  }

  /** Under the store's lock. */
  async write(): Promise<void> {
    if (this.isChanged) await writeStored(pathOf(this.home, this.state), { failing: this.marks });
  }

  private recipeNamed(name: string): Recipe | undefined {
    return this.state.tools.find(({ recipe }) => recipe.name === name)?.recipe;
  }

  private set(tool: string, trouble: Trouble | undefined): void {
    const recipe = this.recipeNamed(tool);
    const others = this.marks.filter(({ id }) => id !== recipe?.id);
    if (!recipe || (!trouble && others.length === this.marks.length)) return;
    this.marks = trouble ? [...others, { ...trouble, id: recipe.id, doing: doingOf(recipe) }] : others;
    this.isChanged = true;
  }
}
