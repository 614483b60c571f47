import { existsSync } from 'node:fs';
import { unusedName } from '../../shared/language/words.ts';
import type { Policy } from '../../shared/protocol/authority.ts';
import { editParameters } from '../../shared/recipe/parameters.ts';
import type { Draft, Recipe } from '../../shared/recipe/recipe.ts';
import { slotsOf } from '../../shared/recipe/slots.ts';
import { policyFor } from '../../shared/risk/policy.ts';
import { readStored, writeStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';
import { type ApprovedTool, type Decision, decisionsSchema, type Pending, type State } from '../files/schemas.ts';

/** The person's decisions on an app's operations, by recipe id. */
export class Decisions {
  private readonly entries: Map<string, Decision>;

  constructor(entries: Decision[] = []) {
    this.entries = new Map(entries.map((entry) => [entry.id, entry]));
  }

  static async read(home: string, state: State, { drafts }: Pending): Promise<Decisions> {
    const stored = await readStored(appPaths(home, state.app.name).decisions, decisionsSchema);
    if (stored) return new Decisions(stored.decisions);
    // Format 1 had only the wording, and left a draft unticked when an approval passed it over.
    const decisions = new Decisions();
    for (const { recipe, wording } of [...state.tools, ...drafts]) decisions.change(recipe.id, { ...wording });
    for (const { recipe, ticked, source } of drafts)
      if (!ticked && source === 'explored') decisions.change(recipe.id, { ticked });
    return decisions;
  }

  /** Saves the decisions. An operation with no decision, draft or tool is forgotten. */
  async write(home: string, state: State, { drafts }: Pending): Promise<void> {
    const inUse = new Set([...state.tools, ...drafts].map(({ recipe }) => recipe.id));
    const decisions = this.all.filter(({ id, operation }) => (operation && inUse.has(id)) || this.isDecided(id));
    const path = appPaths(home, state.app.name).decisions;
    if (decisions.length > 0 || drafts.some(({ ticked }) => !ticked) || existsSync(path))
      await writeStored(path, { decisions });
  }

  get all(): Decision[] {
    return [...this.entries.values()];
  }

  of(id: string): Decision {
    return this.entries.get(id) ?? { id };
  }

  isDecided(id: string): boolean {
    const { id: _id, operation: _operation, risk: _risk, ...decided } = this.of(id);
    return Object.values(decided).some((value) => value !== undefined);
  }

  change(id: string, change: Partial<Decision>): void {
    this.entries.set(id, { ...this.of(id), ...change });
  }

  forget(id: string): void {
    this.entries.delete(id);
  }

  /** Takes note of whatever an edit has renamed or reworded. */
  noteEdit(before: Recipe, after: Recipe): void {
    const [was, is] = [slotsOf(before), slotsOf(after)];
    const renamed = Object.entries(is).filter(([slot, name]) => was[slot] !== undefined && was[slot] !== name);
    this.change(after.id, {
      ...(after.name !== before.name && { name: after.name }),
      ...(after.description !== before.description && { description: after.description }),
      ...(renamed.length > 0 && { parameters: { ...this.of(after.id).parameters, ...Object.fromEntries(renamed) } }),
    });
  }

  /** A yes holds only for the risk that it was given at. */
  choose({ id, risk }: Recipe, choice: Pick<Decision, 'ticked' | 'policy'>): void {
    const { ticked, policy, risk: earlier } = this.of(id);
    const lapsed = earlier !== risk && {
      ticked: ticked ? undefined : ticked,
      policy: policy === 'allow' ? undefined : policy,
    };
    this.change(id, { ...lapsed, ...choice, risk });
  }

  /** A tool that is no longer approved comes back as it was, if it is ever wanted again. */
  noteDropped({ recipe, policy }: ApprovedTool): void {
    this.choose(recipe, policy === 'allow' ? {} : { policy });
  }

  /** A draft that was found again, as the person left it. An approved `tool` keeps its name and its parameters' names, which programs rely on. */
  applyTo(draft: Draft, tool?: Recipe): Draft {
    const { recipe } = draft;
    const {
      name = tool?.name ?? recipe.name,
      description = recipe.description,
      parameters,
      ticked,
      risk,
    } = this.of(recipe.id);
    const wanted = { ...(tool && slotsOf(tool)), ...parameters };
    const names = new Map(
      Object.entries(slotsOf(recipe)).flatMap(([slot, own]) => (wanted[slot] ? [[own, wanted[slot]]] : [])),
    );
    const isTicked = ticked === undefined || (ticked && risk !== recipe.risk) ? draft.ticked : ticked;
    return { ...draft, ticked: isTicked, recipe: { ...renamed(recipe, names), name, description } };
  }

  /** The person's choice, else the approved tool's. Neither leaves a draft free to call once its risk has changed. */
  policyOf(draft: Pick<Draft, 'recipe' | 'caution'>, tool?: ApprovedTool): Policy {
    const chosen = [this.of(draft.recipe.id), { policy: tool?.policy, risk: tool?.recipe.risk }].find(
      ({ policy }) => policy,
    );
    return chosen?.policy && (chosen.policy !== 'allow' || chosen.risk === draft.recipe.risk)
      ? chosen.policy
      : policyFor(draft);
  }
}

/** Renames the parameters. A new one whose name an old one is to keep gets another name. */
function renamed(recipe: Recipe, names: Map<string, string>): Recipe {
  const own = Object.keys(recipe.parameters.properties);
  const kept = [...names.values()];
  for (const name of own.filter((each) => !names.has(each) && kept.includes(each)))
    names.set(
      name,
      unusedName(name, (each) => own.includes(each) || kept.includes(each)),
    );
  const edits = [...names].filter(([name, rename]) => name !== rename).map(([name, rename]) => [name, { rename }]);
  // Nothing is renamed if two parameters would get one name, as when they used to be one parameter.
  return edits.length > 0 && new Set(kept).size === kept.length
    ? editParameters(recipe, Object.fromEntries(edits))
    : recipe;
}
