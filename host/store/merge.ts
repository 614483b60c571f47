import { hashData } from '../../shared/recipe/hash.ts';
import type { Draft, Recipe } from '../../shared/recipe/recipe.ts';
import { slotsOf } from '../../shared/recipe/slots.ts';
import { freeIdentifier } from '../../shared/recipe/target.ts';
import type { Pending, State, StoredDraft } from '../files/schemas.ts';
import type { Decisions } from './decisions.ts';
import { admit, keptTools, toolWithId } from './drafts.ts';
import { withKnownRoute } from './routes.ts';

/** The drafts after a round of learning. What the person decided about an operation holds for it again. */
export function mergeLearned(
  state: State,
  earlier: Pending,
  decisions: Decisions,
  mode: Pending['mode'],
  found: Draft[],
): StoredDraft[] {
  const isTaught = (id: string): boolean =>
    earlier.drafts.some(({ recipe, source }) => recipe.id === id && /^(taught|recorded)$/.test(source));
  const known = new Set([...state.tools, ...earlier.drafts].map(({ recipe }) => recipe.id));
  const wanted = withKnownIds(state, earlier, decisions, mode, found).filter(
    ({ recipe: { id }, operation }) =>
      !(mode === 'extend' && toolWithId(state, id)) && !(operation && (decisions.of(id).removed || isTaught(id))),
  );
  // What a person or an agent taught cannot be found again by exploring.
  const staying = earlier.drafts.filter(
    ({ recipe: { id, direct }, source }) =>
      !wanted.some(({ recipe }) => recipe.id === id) &&
      (source !== 'explored' || (mode !== 'fresh' && (!toolWithId(state, id) || (direct && mode === earlier.mode)))),
  );
  const merged = new Map<Draft, StoredDraft>();
  // A name stays with the operation that has it already.
  const isKnown = ({ recipe: { id } }: Draft): number => Number(known.has(id) || decisions.of(id).name !== undefined);
  for (const draft of wanted.toSorted((first, second) => isKnown(second) - isKnown(first))) {
    const tool = toolWithId(state, draft.recipe.id)?.recipe;
    // A tool that the person approved stays chosen, unless it has become dangerous.
    const ticked = draft.ticked || (mode === 'fresh' && tool?.risk === draft.recipe.risk);
    const decided = decisions.applyTo({ ...draft, ticked }, draft.source === 'imported' ? undefined : tool);
    const routed = draft.source === 'imported' ? decided : withKnownRoute(decided, [...earlier.drafts, ...state.tools]);
    merged.set(draft, admit(routed, [...keptTools(state, mode), ...staying, ...merged.values()]));
  }
  return [...wanted.map((draft) => merged.get(draft) as StoredDraft), ...staying];
}

/** Gives each draft the id under which its operation is known, else one that is free. A repair or an import brings its ids along. */
function withKnownIds(
  state: State,
  earlier: Pending,
  decisions: Decisions,
  mode: Pending['mode'],
  found: Draft[],
): Draft[] {
  const recipes = [...state.tools, ...earlier.drafts].map(({ recipe }) => recipe);
  const unidentified = recipes.filter(({ id }) => !decisions.of(id).operation);
  /** In order. Each gives the ids that a draft may be known under. */
  const rules: ((draft: Draft) => { id: string }[])[] = [
    ({ operation, recipe }) =>
      operation && mode !== 'repair' ? decisions.all.filter((each) => each.operation === operation) : [recipe],
    // A draft of format 1 that was removed has left only its id.
    ({ recipe }) => decisions.all.filter(({ id, operation, removed }) => id === recipe.id && removed && !operation),
    ({ recipe }) => unidentified.filter((other) => other.id === recipe.id && isAlike(other, recipe)),
    ({ recipe }) =>
      unidentified.filter(
        (other) =>
          isAlike(other, recipe) &&
          hashData(Object.keys(slotsOf(other))) === hashData(Object.keys(slotsOf(recipe))) &&
          lastTarget(other) === lastTarget(recipe),
      ),
    // An app that was redesigned may do the same by another request.
    ({ recipe }) =>
      mode === 'fresh'
        ? state.tools
            .map((tool) => tool.recipe)
            .filter(({ id, intent }) => id === recipe.id && intent.effect === recipe.intent.effect)
        : [],
  ];
  const ids = new Map<Draft, string>();
  const isGiven = (id: string): boolean => [...ids.values()].includes(id);
  for (const rule of rules) {
    for (const draft of found.filter((each) => !ids.has(each))) {
      const match = rule(draft).find(({ id }) => !isGiven(id));
      if (match) ids.set(draft, match.id);
    }
  }
  // Learning afresh replaces the drafts that it found before, so an id that nothing was decided on is free again.
  const isReplaced = ({ recipe, source }: Draft): boolean =>
    mode === 'fresh' && source === 'explored' && !decisions.isDecided(recipe.id);
  const taken = [...state.tools, ...earlier.drafts.filter((draft) => !isReplaced(draft))].map(
    ({ recipe }) => recipe.id,
  );
  return found.map((draft) => {
    const id =
      ids.get(draft) ??
      freeIdentifier(draft.recipe.id, (each) => isGiven(each) || taken.includes(each) || decisions.isDecided(each));
    ids.set(draft, id);
    if (draft.operation) decisions.change(id, { operation: draft.operation });
    return { ...draft, recipe: { ...draft.recipe, id } };
  });
}

/** For a recipe of format 1, or a taught one, which has no identity: the same effect, by the same request or on the same page. */
function isAlike(first: Recipe, second: Recipe): boolean {
  const doingOf = ({ intent, view, outcome }: Recipe): string => {
    const paths = outcome.flatMap((check) => (check.check === 'request' && check.path !== '*' ? check.path : []));
    return `${intent.effect} ${paths.length > 0 ? paths : view.url.replace(/[?&][^?&#]*=\{\w+\}/g, '').replace(/\{\w+\*?\}/g, '{}')}`;
  };
  return doingOf(first) === doingOf(second);
}

function lastTarget({ steps }: Recipe): string | undefined {
  const last = steps.at(-1);
  return last?.do === 'read' ? last.list?.rows : last && 'target' in last ? last.target?.description : undefined;
}
