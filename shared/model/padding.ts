import { actionOf } from '../language/actions.ts';
import { type Exchange, inputOf, isActive, type Steps, type TraceStep } from '../trace/trace.ts';
import { type Change, opensRecord } from './changes.ts';
import { asShown } from './labels.ts';
import type { Deed } from './operation.ts';
import type { Plan } from './plan.ts';

/** Adds the waits and confirmations that a trace does not show, but that repeating it needs. */

/** Waits after a row is opened. Until it has loaded, the app's toolbar does nothing, or acts on the row before. */
export function withRests<Padded extends Steps>(plan: Padded): Padded {
  const rest: TraceStep = { step: { do: 'wait_for' }, exchanges: [] };
  const opensRow = (each: TraceStep, index: number): boolean =>
    /^(click|select)$/.test(plan.steps[index + 1]?.step.do ?? '') && opensRecord({ steps: [each] });
  return { ...plan, steps: plan.steps.flatMap((each, index) => (opensRow(each, index) ? [each, rest] : [each])) };
}

/**
 * Waits after each write but the last. The page may reload then, and would lose what the next step has begun to type.
 */
export function withPauses(plan: Plan, changes: Change[]): Plan {
  const pause: TraceStep = { step: { do: 'wait_for' }, exchanges: [] };
  const follows = (index: number): boolean =>
    index <= (changes.at(-1)?.step ?? 0) &&
    changes.some(({ step }) => step === plan.steps.findLastIndex((each, at) => at < index && isActive(each))) &&
    plan.steps[index - 1]?.step.do !== 'wait_for';
  return {
    ...plan,
    steps: plan.steps.flatMap((each, index) => (isActive(each) && follows(index) ? [pause, each] : [each])),
  };
}

/**
 * Adds a `confirm` step where the server may answer with a page that asks first. No rehearsal gets to see that page.
 */
export function withConfirmation(plan: Plan, { effect }: Deed, { navigation, format }: Exchange): Plan {
  const { steps } = plan;
  const { label, untried, control } = steps.at(-1) ?? {};
  // A script may send a form in the browser's place, and show the answer.
  const getsPage = navigation || (format === 'form' && control?.submits);
  const isUnseen = getsPage || (untried && untried.posts === undefined);
  // An editor often goes over what was typed once more before it publishes.
  const isFinal = steps.some(inputOf) && !(untried && actionOf(label ?? '') === 'publish');
  const mayAsk = /^(delete|act)$/.test(effect) && !isFinal && !steps.some(({ asked }) => asked !== undefined);
  const confirming: TraceStep = { step: { do: 'confirm', action: asShown(plan, label ?? '') }, exchanges: [] };
  return label && isUnseen && mayAsk ? { ...plan, steps: [...steps, confirming] } : plan;
}
