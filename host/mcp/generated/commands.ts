import { AsyncLocalStorage } from 'node:async_hooks';
import { hashRecipe } from '../../../shared/recipe/hash.ts';
import { type Arguments, type Recipe, recipeSchema } from '../../../shared/recipe/recipe.ts';
import { RoteError, type ToolResult } from '../../../shared/result/result.ts';
import { conform } from '../../files/json-file.ts';

/** The exports of `commands.mjs`. */
export type Commands = Record<string, unknown>;
export type Runner = (recipe: Recipe, args: Arguments) => Promise<ToolResult>;

/** A recipe as `commands.mjs` spells it: its view is an `open` step, and it has no confidence. */
interface Spelled {
  name?: string;
  view?: { do?: string };
}

const runners = new AsyncLocalStorage<Runner>();

/** Hands a recipe to whoever called the command. */
export async function run(
  args: Arguments,
  { view: { do: _open, ...view } = {}, ...spelled }: Spelled,
): Promise<ToolResult> {
  const runner = runners.getStore();
  if (!runner) throw new Error('A command runs only when index.mjs calls it.');
  const confidence = { score: 0, proof: 'unproven', evidence: [] };
  const data = { id: spelled.name, confidence, ...spelled, view };
  const hint = 'Mend the edit, or undo it with `rote regenerate --force`.';
  return runner(conform(recipeSchema, data, `The recipe of ${spelled.name} in commands.mjs`, hint), args ?? {});
}

export async function callCommand(
  commands: Commands,
  name: string,
  args: Arguments,
  runner: Runner,
): Promise<ToolResult> {
  const command = commands[name];
  if (typeof command !== 'function') {
    throw new RoteError('state_error', `commands.mjs does not export ${name}.`, 'Run `rote regenerate --force`.');
  }
  const result: unknown = await runners.run(runner, () => command(args));
  // An edited command may return anything.
  const isResult = typeof (result as Partial<ToolResult> | undefined)?.success === 'boolean';
  return isResult ? (result as ToolResult) : { success: true, result };
}

/** The recipe that a command builds, found by calling it with nothing to run it. */
export async function recipeOf(commands: Commands, name: string): Promise<Recipe> {
  let built: Recipe | undefined;
  await callCommand(commands, name, {}, async (recipe: Recipe): Promise<ToolResult> => {
    built ??= recipe;
    return { success: true };
  });
  if (built) return built;
  throw new RoteError('state_error', `${name} in commands.mjs runs no recipe.`, 'Have it return `run(args, …)`.');
}

export function isEdited(built: Recipe, generated: Recipe): boolean {
  return hashRecipe(built) !== hashRecipe(generated);
}
