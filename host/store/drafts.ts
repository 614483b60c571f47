import type { Policy } from '../../shared/protocol/authority.ts';
import type { PendingDraft } from '../../shared/protocol/library.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import { type Draft, draftSchema, type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { RoteError } from '../../shared/result/result.ts';
import { policyFor } from '../../shared/risk/policy.ts';
import { conform } from '../files/json-file.ts';
import type { ApprovedTool, Pending, State, StoredDraft, Wording } from '../files/schemas.ts';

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

/** An approved tool keeps its policy, unless it was free to call and its risk has changed. */
export function startingPolicy(state: State, { recipe, caution }: Pick<Draft, 'recipe' | 'caution'>): Policy {
  const earlier = toolWithId(state, recipe.id);
  if (earlier && (earlier.policy !== 'allow' || earlier.recipe.risk === recipe.risk)) return earlier.policy;
  return policyFor({ recipe, caution });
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

/** The drafts after a round of learning. */
export function mergeLearned(state: State, earlier: Pending, mode: Pending['mode'], found: Draft[]): StoredDraft[] {
  const wanted = mode === 'extend' ? found.filter(({ recipe }) => !toolWithId(state, recipe.id)) : found;
  const foundIds = new Set(wanted.map(({ recipe }) => recipe.id));
  // What a person or an agent taught cannot be found again by exploring.
  const drafts = earlier.drafts.filter(
    ({ recipe, source }) =>
      !foundIds.has(recipe.id) && (source !== 'explored' || (mode !== 'fresh' && !toolWithId(state, recipe.id))),
  );
  const merged: StoredDraft[] = [];
  for (const draft of wanted) {
    const { id } = draft.recipe;
    const tool = toolWithId(state, id);
    const wording = { ...tool?.wording, ...earlier.drafts.find(({ recipe }) => recipe.id === id)?.wording };
    const others = [...keptTools(state, mode), ...drafts, ...merged];
    // A tool that the person approved stays chosen, unless it no longer works or has become dangerous.
    const wasChosen = mode === 'fresh' && tool?.recipe.risk === draft.recipe.risk;
    merged.push(admit({ ...draft, ticked: draft.ticked || wasChosen }, wording, others));
  }
  return [...merged, ...drafts];
}

/** Checks a draft and gives it the person's wording and a name that is free. */
export function admit(draft: Draft, wording: Wording, others: { recipe: Recipe }[]): StoredDraft {
  const checked = conform(draftSchema, draft, `The draft "${draft.recipe?.name}"`, 'Draft it again.');
  const recipe = { ...checked.recipe, ...wording };
  const taken = namesBeside(recipe, others);
  const stem = recipe.name.slice(0, 60);
  for (let count = 2; taken.has(recipe.name); count += 1) recipe.name = `${stem}_${count}`;
  return { ...checked, recipe, wording };
}

/** Applies a person's new name or description, as they typed it. */
export function reword(draft: StoredDraft, edit: Wording): StoredDraft {
  const wording = { ...draft.wording };
  const name = edit.name
    ?.trim()
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
  const description = edit.description?.trim();
  if (name !== undefined && name !== draft.recipe.name) wording.name = name;
  if (description !== undefined && description !== draft.recipe.description) wording.description = description;
  const recipe = conform(
    recipeSchema,
    { ...draft.recipe, name: name ?? draft.recipe.name, description: description ?? draft.recipe.description },
    `The new wording of ${draft.recipe.name}`,
    'Use a name like create_note, and a description of at most 1,000 characters.',
  );
  return { ...draft, recipe, wording };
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
