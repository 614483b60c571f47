import type { AppModel } from '../model/model.ts';
import type { Operation } from '../model/operation.ts';
import { classify } from '../recipe/classify.ts';
import { type Confidence, type Draft, LONGEST_DESCRIPTION, type Recipe } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { isActive, reachesServer } from '../trace/trace.ts';
import { scoreOf } from './confidence.ts';
import { descriptionOf, nameOf } from './naming.ts';
import { outcomeOf } from './outcome.ts';

/** The recipe of an operation, not yet checked or proven. `many` is its record type in the plural. */
export function recipeOf(operation: Operation, many: string, { isLocal }: Pick<AppModel, 'isLocal'>): Recipe {
  const { plan, changes, effect, type, judgement, evidence } = operation;
  const { view, properties, required, values } = plan;
  const writes = changes.length > 0;
  const steps = stepsOf(operation);
  const isGuessedLocal = isLocal && changes.some(({ write }) => write.method === '*');
  const staysLocal =
    isLocal || (writes && plan.source !== 'explored' && !changes.some(({ write }) => reachesServer(write)));
  const isKept = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && name in properties && properties[name]?.format !== 'password';
  const name = nameOf(operation, many);
  const seen =
    evidence === 'guessed'
      ? 'Never seen through to its end'
      : writes
        ? 'Rehearsed with its write held back'
        : 'Seen while exploring';
  return {
    id: name,
    name,
    description: descriptionOf(operation, many).slice(0, LONGEST_DESCRIPTION),
    ...classify(effect, steps, writes),
    intent: { effect, entity: type },
    risk: judgement.danger ? 'dangerous' : writes ? 'cautious' : 'safe',
    parameters: { type: 'object', properties, required },
    view: {
      url: view,
      ...(staysLocal && { local: true }),
      ...(plan.lookup && { lookup: plan.lookup }),
      ...(plan.width && { width: plan.width }),
    },
    steps,
    outcome: isGuessedLocal ? [{ check: 'storage' }] : outcomeOf(plan, changes),
    confidence: {
      score: scoreOf({ steps }, 'unproven'),
      proof: evidence === 'guessed' ? 'unproven' : 'rehearsed',
      evidence: [seen],
    },
    sample: Object.fromEntries(Object.entries(values).filter(isKept)),
  };
}

/** The plan's steps, with those that save marked, and with the waits that a person makes without thinking. */
function stepsOf({ plan, changes }: Operation): Step[] {
  const { view, required, steps, source, opened } = plan;
  // An app ignores changes to a record's field that saves itself until it has finished filling that field in.
  const savesItself =
    changes.length > 0 &&
    variablesOf(view).some((name) => required.includes(name)) &&
    steps.every(({ step, field }) => field || step.do === 'press');
  // A page shows its controls before its socket is up, and the answer to a frame comes with no load.
  const usesSocket = (index: number): boolean =>
    source !== 'explored' &&
    changes.length > 0 &&
    (steps[index]?.exchanges ?? []).some(({ method, kind }) => method === 'SOCKET' && kind === 'write');
  const joinsSocket = source !== 'explored' && opened.some(({ method }) => method === 'SOCKET') && steps.some(isActive);
  return steps.flatMap(({ step: { commits: _commits, when, ...step } }, index) => {
    // The step that saves runs whatever was left out before it.
    const own = changes.some((change) => change.step === index)
      ? { ...step, commits: true }
      : { ...step, ...(when && { when }) };
    const waits =
      (index === 0 && (savesItself || joinsSocket)) ||
      (isActive({ step } as { step: Step }) && (usesSocket(index) || usesSocket(index - 1)));
    return waits && ![step, steps[index - 1]?.step].some((each) => each?.do === 'wait_for')
      ? [{ do: 'wait_for' }, own]
      : [own];
  }) as Step[];
}

/** A recipe once it has been replayed, or has failed to be. */
export function withProof(recipe: Recipe, hasPassed: boolean, evidence: string[]): Recipe {
  const proof: Confidence['proof'] = !hasPassed ? 'unproven' : recipe.risk === 'safe' ? 'verified' : 'rehearsed';
  return { ...recipe, confidence: { score: scoreOf(recipe, proof), proof, evidence } };
}

export function draftOf(
  { identity, judgement: { caution }, plan }: Operation,
  recipe: Recipe,
  isWanted: boolean,
): Draft {
  const ticked = isWanted && recipe.risk !== 'dangerous' && !caution;
  // Exploring cannot find again what was taught: that may fix some values, or join several operations.
  return {
    recipe,
    ...(plan.source === 'explored' && { operation: identity }),
    ticked,
    ...(caution && { caution }),
    source: plan.source,
  };
}
