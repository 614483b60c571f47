import type { PendingDraft } from '../../shared/protocol/library.ts';
import { edited, type RecipeEdit } from '../../shared/recipe/editing.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { type Draft, draftSchema, type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { applyRepairs } from '../../shared/recipe/repairs.ts';
import { freeIdentifier } from '../../shared/recipe/target.ts';
import { RoteError } from '../../shared/result/result.ts';
import { conform } from '../files/json-file.ts';
import type { ApprovedTool, Pending, State, StoredDraft } from '../files/schemas.ts';

/** Every generated server has tools by these names. */
export const BUILT_IN_TOOLS = ['health_check', 'get_page_state', 'show_scripts', 'run_script'];

export function toolWithId(state: State, id: string): ApprovedTool | undefined {
  return state.tools.find(({ recipe }) => recipe.id === id);
}

export function changeOf(state: State, recipe: Recipe): PendingDraft['change'] {
  const tool = toolWithId(state, recipe.id);
  if (!tool) return 'added';
  return tool.hash === hashRecipe(recipe) ? 'unchanged' : 'changed';
}

/** The drafts as they stand now. Those left over from an earlier approval can only add to it. */
export function currentPending(state: State, stored: Pending | undefined): Pending {
  if (stored && stored.basedOn === state.version) return stored;
  const drafts = stored?.drafts.filter(({ recipe }) => changeOf(state, recipe) !== 'unchanged') ?? [];
  return { app: state.app, profile: state.profile, mode: 'extend', basedOn: state.version, drafts };
}

/** The tools that stay beside whatever is approved. */
export function keptTools(state: State, mode: Pending['mode']): ApprovedTool[] {
  return mode === 'fresh' ? [] : state.tools;
}

/** Checks a draft and gives it a name that is free. */
export function admit(draft: Draft, others: { recipe: Recipe }[]): StoredDraft {
  const checked = conform(draftSchema, draft, `The draft "${draft.recipe?.name}"`, 'Draft it again.');
  const { recipe } = checked;
  const taken = namesBeside(recipe, others);
  const name = freeIdentifier(recipe.name, (each) => taken.has(each));
  return { ...checked, recipe: { ...recipe, name } };
}

/** A recipe with a person's edit, checked as a whole. */
export function withEdit(recipe: Recipe, edit: RecipeEdit): Recipe {
  return conform(
    recipeSchema,
    edited(recipe, edit),
    `The edit of ${recipe.name}`,
    'Use a name like create_note, a description of at most 1,000 characters, and a page like /notes/{id}.',
  );
}

/** An approved tool as a draft of itself, with its repairs. */
export function draftOfTool({ recipe, repairs }: ApprovedTool): StoredDraft {
  return { recipe: applyRepairs(recipe, repairs), ticked: true, source: 'taught' };
}

export function checkNameIsFree(recipe: Recipe, others: { recipe: Recipe }[]): void {
  if (namesBeside(recipe, others).has(recipe.name)) {
    throw new RoteError('invalid_input', `Another tool is already named ${recipe.name}.`, 'Choose another name.');
  }
}

export function draftWithId(pending: Pending, id: string): StoredDraft {
  const draft = pending.drafts.find(({ recipe }) => recipe.id === id);
  if (draft) return draft;
  throw new RoteError('invalid_input', `${pending.app.name} has no draft "${id}".`, 'Look at the drafts again.');
}

function namesBeside({ id }: Recipe, others: { recipe: Recipe }[]): Set<string> {
  const names = others.filter(({ recipe }) => recipe.id !== id).map(({ recipe }) => recipe.name);
  return new Set([...BUILT_IN_TOOLS, ...names]);
}
