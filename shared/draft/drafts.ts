import { identityOf } from '../model/identity.ts';
import type { AppModel } from '../model/model.ts';
import type { Operation } from '../model/operation.ts';
import { parentRenamed } from '../model/parents.ts';
import { editParameters } from '../recipe/parameters.ts';
import { type Draft, type Recipe, recipeSchema } from '../recipe/recipe.ts';
import { distinctName } from './naming.ts';
import { draftOf, recipeOf, withProof } from './recipe.ts';

const OFFER = {
  /** A person reads this many drafts, and an agent chooses well among this many tools. */
  drafts: 60,
  ticked: 30,
  /** Below this, a tool is offered but left for the person to choose. */
  tickedWorth: 0.45,
  /** Below this worth, a read mostly returns parts of the page's layout, and is not offered. */
  leastReadWorth: 0.22,
  /** Where two operations earn one name, the lesser may be misnamed. It is ticked only close to the start. */
  runnerUp: 0.5,
  /** A way whose replay failed comes after every other. */
  failed: 0.01,
};

/** What came of each replay, by `replayKey`. */
export type Replays = Record<string, { error?: string }>;

export interface Proposal {
  operation: Operation;
  recipe: Recipe;
  /** It is worth a tick, if its replay passes. */
  isWanted: boolean;
  replay?: Replays[string];
}

/** A replay holds for every recipe that does the same, whatever it has come to be called. */
export function replayKey({ view, steps, outcome }: Recipe): string {
  return identityOf(view.url, steps, outcome);
}

/** The best way to do each operation that was explored, under a name of its own. The most wanted is first. */
export function proposalsOf(model: AppModel, replays: Replays): Proposal[] {
  const ways = model.types.flatMap(({ operations, plural }) =>
    operations.flatMap((operation) => {
      if (operation.plan.source !== 'explored' || !isPlaced(operation)) return [];
      const made = recipeOf(operation, plural, model);
      const recipe = recipeSchema.safeParse(
        operation.parentId ? editParameters(made, parentRenamed(operation)) : made,
      ).data;
      if (!recipe) return [];
      const replay = operation.evidence === 'done' ? {} : replays[replayKey(recipe)];
      return { operation, recipe, replay, worth: operation.worth * (replay?.error ? OFFER.failed : 1) };
    }),
  );
  const chosen: typeof ways = [];
  const named = (name: string): Operation | undefined => chosen.find(({ recipe }) => recipe.name === name)?.operation;
  for (const way of ways.sort((first, second) => second.worth - first.worth)) {
    const { operation, recipe } = way;
    if (chosen.some((other) => isSame(operation, other.operation) || isCoveredBy(operation, other.operation))) continue;
    const rival = named(recipe.name);
    const name = rival && distinctName(recipe.name, operation, rival, (each) => named(each) !== undefined);
    // Where nothing tells two apart, the lesser is only another way to do the same.
    if (rival && !name) continue;
    const description = `${recipe.description} Unlike ${recipe.name}, it works on ${recipe.view.url}.`;
    const renamed = name && {
      ...recipe,
      id: name,
      name,
      ...(rival.plan.view !== operation.plan.view && { description }),
    };
    chosen.push(
      renamed
        ? {
            ...way,
            recipe: recipeSchema.safeParse(renamed).data ?? { ...recipe, id: name, name },
            worth: way.worth * OFFER.runnerUp,
          }
        : way,
    );
  }
  return chosen
    .sort((first, second) => second.worth - first.worth)
    .slice(0, OFFER.drafts)
    .map(({ worth, ...way }) => ({
      ...way,
      isWanted:
        worth >= OFFER.tickedWorth &&
        !way.operation.isDoubtful &&
        way.operation.evidence !== 'guessed' &&
        way.recipe.risk !== 'dangerous',
    }));
}

/**
 * Whether an operation is offered at all. One far from the start, with one kind of evidence for its type, is likelier
 * to be misnamed than wanted.
 */
function isPlaced({ isDoubtful, worth, changes, plan }: Operation): boolean {
  const isRead = changes.length === 0;
  return (
    !(isDoubtful && (isRead ? worth : plan.place.weight) < OFFER.tickedWorth) &&
    !(isRead && worth < OFFER.leastReadWorth)
  );
}

function isSame(first: Operation, second: Operation): boolean {
  return first.identity === second.identity || (first.likeness !== undefined && first.likeness === second.likeness);
}

/** Whether a better update takes the same required parameters, and can change every field that this one can. */
function isCoveredBy({ verb, type, plan }: Operation, better: Operation): boolean {
  return (
    verb === 'update' &&
    better.verb === verb &&
    better.type === type &&
    String(better.plan.required) === String(plan.required) &&
    Object.keys(plan.properties).every((name) => name in better.plan.properties)
  );
}

/** The proposals that are worth offering, and have not been replayed yet. */
export function awaitingReplay(proposals: Proposal[]): Proposal[] {
  return proposals
    .filter(({ isWanted }) => isWanted)
    .slice(0, OFFER.ticked)
    .filter(({ replay }) => !replay);
}

/** The drafts as they stand, the ticked ones first. */
export function draftsOf(proposals: Proposal[]): Draft[] {
  let ticks = 0;
  const drafts = proposals.map(({ operation, recipe, replay, isWanted }) => {
    const note = replay?.error
      ? `Its replay failed: ${replay.error}`
      : recipe.risk === 'safe'
        ? 'Run for real'
        : 'Replayed with other values';
    const proven = replay ? withProof(recipe, !replay.error, [...recipe.confidence.evidence, note]) : recipe;
    const draft = draftOf(operation, proven, isWanted && ticks < OFFER.ticked);
    ticks += Number(draft.ticked);
    return draft;
  });
  return drafts.sort((first, second) => Number(second.ticked) - Number(first.ticked));
}
