import { type Action, actionOf } from '../language/actions.ts';
import { snakeCase, wordsOf } from '../language/words.ts';
import { CLUE_WEIGHTS, type Clue, chooseNoun, nounWords, plural, spoken, withArticle } from '../learn/nouns.ts';
import { isIdentifier } from '../learn/routes.ts';
import type { Effect, Recipe } from '../recipe/recipe.ts';
import { parameterOf, targetsOf } from '../recipe/walk.ts';
import { wordingOf } from '../risk/control.ts';
import type { Change } from './outcome.ts';
import type { Plan } from './plan.ts';

const EFFECTS: Partial<Record<Action, Effect>> = {
  delete: 'delete',
  rename: 'update',
  edit: 'update',
  create: 'create',
};

const FILE_NAME = /^[^@/]+\.[a-z]{2,5}$/;

/** What a person would call the tool, from its controls' labels and its addresses. `given` is a name that it already has. */
export function nameFor(
  plan: Plan,
  changes: Change[],
  given?: string,
): Pick<Recipe, 'name' | 'description' | 'intent'> {
  const { steps, acts, view } = plan;
  const labels = acts.flatMap(({ step, seen }) =>
    /click/.test(step.do) && seen && !seen.plain && !isRowName(seen)
      ? wordingOf({ ...seen.control, tooltip: seen.control.label ? '' : seen.control.tooltip })
      : [],
  );
  const wordsIn = (path: string): string[] =>
    path.split(/[/?#&=]/).filter((part) => part && !/[{*]/.test(part) && !isIdentifier(part));
  const paths = changes.flatMap(({ check }) => (check.check === 'request' ? check.path : []));
  const clues: Clue[] = [
    { text: spoken(given?.replace(/^[^_]*/, '') ?? ''), weight: CLUE_WEIGHTS.ownLabel * 3 },
    ...labels
      .filter((label) => EFFECTS[actionOf(label) as Action])
      .map((text) => ({ text, weight: CLUE_WEIGHTS.ownLabel })),
    ...plan.clues,
    ...acts
      .filter(({ seen }) => FILE_NAME.test(seen?.row?.key ?? ''))
      .slice(0, 1)
      .map(() => ({ text: 'file', weight: CLUE_WEIGHTS.address })),
    ...wordsIn(view)
      .filter((word) => nounWords(word).length > 0)
      .slice(-1)
      .map((text) => ({ text, weight: plural(text) === text ? CLUE_WEIGHTS.address : CLUE_WEIGHTS.title })),
    ...paths.flatMap((path) => wordsIn(path).slice(-2)).map((text) => ({ text, weight: CLUE_WEIGHTS.endpoint })),
    ...acts.flatMap(({ seen }) =>
      seen?.row?.isRecord ? { text: seen.row.hint, weight: CLUE_WEIGHTS.markup, loose: true } : [],
    ),
  ];
  const entity = chooseNoun(clues) ?? 'item';
  const [verb, effect] =
    changes.length > 0 ? writingVerb(plan, [...wordsOf(given ?? '').slice(0, 1), ...labels]) : readingVerb(plan);
  // A button that acts on no record is best named by its own words.
  const own = effect === 'act' && plan.required.length === 0 ? snakeCase(labels.at(-1) ?? '') : '';
  if (own) return { name: given ?? own, description: `${labels.at(-1)}.`, intent: { effect, entity } };
  const isMany = effect === 'list' || effect === 'search';
  const inputs = steps.flatMap((step) => ('value' in step ? (parameterOf(step.value) ?? []) : []));
  const detail = inputs.length > 0 ? ` ${isMany ? 'by' : 'with'} ${[...new Set(inputs)].map(spoken).join(', ')}` : '';
  const sentence = `${spoken(verb)} ${isMany ? spoken(plural(entity)) : withArticle(entity)}${detail}.`;
  return {
    name: given ?? `${verb}_${isMany ? plural(entity) : entity}`,
    description: sentence.replace(/^./, (letter) => letter.toUpperCase()),
    intent: { effect, entity },
  };
}

function isRowName({ row }: NonNullable<Plan['acts'][number]['seen']>): boolean {
  return row?.target.locators.length === 0;
}

function readingVerb({ steps }: Plan): [string, Effect] {
  if (!steps.some((step) => step.do === 'read' && step.list))
    return [steps.some((step) => step.do === 'download') ? 'download' : 'get', 'get'];
  return steps.some((step) => step.do === 'fill') ? ['search', 'search'] : ['list', 'list'];
}

function writingVerb({ steps, required, view }: Plan, labels: string[]): [string, Effect] {
  const action = labels.map(actionOf).find((each) => each && EFFECTS[each]);
  const isOnRecord =
    steps.flatMap(targetsOf).some(({ row }) => row) || required.some((name) => view.includes(`{${name}}`));
  const takesValues = steps.some((step) => /^(fill|select|upload)$/.test(step.do));
  if (action) return [action === 'edit' ? 'update' : action, EFFECTS[action] as Effect];
  const own = labels.findLast((label) => !/^(save|next)$/.test(actionOf(label) ?? '') && wordsOf(label).length <= 3);
  const verb = snakeCase(own ?? '', 1);
  if (takesValues) return isOnRecord ? [verb || 'update', 'update'] : ['create', 'create'];
  return steps.some((step) => step.do === 'set_checked') ? ['set', 'toggle'] : [verb || 'update', 'act'];
}
