import increment from 'semver/functions/inc.js';
import { z } from 'zod';
import { proofAfter } from '../../shared/draft/confidence.ts';
import { type CallRecord, POLICIES, type Policy } from '../../shared/protocol/authority.ts';
import type { Approval, ValidationReport } from '../../shared/protocol/library.ts';
import { hashRecipe } from '../../shared/recipe/hash.ts';
import type { Repair } from '../../shared/recipe/recipe.ts';
import { RoteError } from '../../shared/result/result.ts';
import { conform } from '../files/json-file.ts';
import type { ApprovedTool, Pending, State } from '../files/schemas.ts';
import type { Decisions } from './decisions.ts';
import { checkNameIsFree, draftWithId, keptTools, toolWithId, withEdit } from './drafts.ts';

const FIRST_VERSION = '1.0.0';
const BUMP = { fresh: 'major', extend: 'minor', repair: 'patch' } as const;

/** The state once the person has approved these drafts. `decisions` takes note of that. */
export function withApprovals(state: State, pending: Pending, decisions: Decisions, approvals: Approval[]): State {
  if (approvals.length === 0) {
    throw new RoteError('invalid_input', 'No draft was chosen.', 'Choose at least one draft to approve.');
  }
  const approved = approvals.map((approval) => approveOne(state, pending, decisions, approval));
  // A replaced tool keeps its place, and so does its text in the generated files.
  const byId = new Map([...keptTools(state, pending.mode), ...approved].map((tool) => [tool.recipe.id, tool]));
  const tools = [...byId.values()];
  for (const { recipe } of approved) checkNameIsFree(recipe, tools);
  for (const tool of state.tools) if (!byId.has(tool.recipe.id)) decisions.noteDropped(tool);
  // A ticked draft that the approval leaves out is remembered as unticked.
  for (const { recipe, ticked } of pending.drafts)
    if (ticked && !approvals.some(({ id }) => id === recipe.id)) decisions.choose(recipe, { ticked: false });
  return { ...withTools(state, tools, pending.mode), app: pending.app, profile: pending.profile ?? state.profile };
}

/** The next version, which has not been validated yet. */
export function withTools(state: State, tools: ApprovedTool[], mode: Pending['mode']): State {
  const version = (state.version && increment(state.version, BUMP[mode])) || FIRST_VERSION;
  return { ...state, tools, version, approvedAt: new Date().toISOString(), validation: undefined };
}

export function withValidation(state: State, validation: ValidationReport): State {
  const tools = state.tools.map((tool) => {
    const result = validation.tools.find((entry) => entry.tool === tool.recipe.name);
    if (!result || result.how === 'skipped' || result.at) return tool;
    const { proof: before, evidence } = tool.recipe.confidence;
    const confidence = { score: result.confidence, proof: proofAfter(before, result), evidence };
    return { ...tool, recipe: { ...tool.recipe, confidence } };
  });
  return { ...state, tools, validation };
}

/** The state with a call's repairs and proof. Returns the same object where the call adds nothing. */
export function withCall(state: State, { tool: name, success, repairs = [] }: CallRecord): State {
  const tool = state.tools.find(({ recipe }) => recipe.name === name);
  if (!tool || !success || (repairs.length === 0 && tool.recipe.confidence?.proof === 'verified')) return state;
  const confidence = { ...tool.recipe.confidence, proof: 'verified' } as const;
  const proven = { ...tool, repairs: mergeRepairs(tool.repairs, repairs), recipe: { ...tool.recipe, confidence } };
  return { ...state, tools: state.tools.map((other) => (other === tool ? proven : other)) };
}

export function mergeRepairs(earlier: Repair[], later: Repair[]): Repair[] {
  return [...earlier.filter(({ path }) => !later.some((repair) => repair.path === path)), ...later];
}

export function toolNamed(state: State, name: string): ApprovedTool {
  const tool = state.tools.find(({ recipe }) => recipe.name === name);
  if (tool) return tool;
  const names = state.tools.map(({ recipe }) => recipe.name).join(', ');
  throw new RoteError(
    'invalid_input',
    `${state.app.name} has no approved tool "${name}".`,
    names ? `Its tools: ${names}.` : `Approve its drafts with \`rote approve ${state.app.name}\`.`,
  );
}

export function checkedPolicy(policy: Policy): Policy {
  return conform(z.enum(POLICIES), policy, 'The policy', 'Use allow, ask or off.');
}

function approveOne(
  state: State,
  pending: Pending,
  decisions: Decisions,
  { id, hash, policy: chosen, ...edit }: Approval,
): ApprovedTool {
  const draft = draftWithId(pending, id);
  if (hashRecipe(draft.recipe) !== hash) {
    throw new RoteError(
      'not_approved',
      `The draft ${draft.recipe.name} changed after it was shown.`,
      'Read it again, then approve it.',
    );
  }
  const recipe = withEdit(draft.recipe, edit);
  const earlier = toolWithId(state, id);
  const approvedHash = hashRecipe(recipe);
  const repairs = earlier?.hash === approvedHash ? earlier.repairs : [];
  const latest = Math.max(-1, ...keptTools(state, pending.mode).map((tool) => tool.round));
  const round = pending.mode !== 'fresh' && earlier ? earlier.round : latest + 1;
  const policy = chosen ? checkedPolicy(chosen) : decisions.policyOf(draft, earlier);
  decisions.noteEdit(draft.recipe, recipe);
  decisions.change(id, { ticked: undefined, policy: undefined, removed: undefined });
  return { recipe, hash: approvedHash, policy, repairs, round };
}
