import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import { isVerb } from '../risk/words.ts';
import { type Judgement, judgeWrite } from '../risk/write.ts';
import {
  type Exchange,
  inputOf,
  isActive,
  isLabelledByMarkup,
  labelsOf,
  recordNameOf,
  rowOf,
  type TraceStep,
  typedIn,
} from '../trace/trace.ts';
import type { Change } from './changes.ts';
import { containerOf, deedOf, subjectOf } from './deeds.ts';
import { identityOfWrite, likenessOf } from './identity.ts';
import type { Deed, Operation } from './operation.ts';
import { withConfirmation, withPauses, withRests } from './padding.ts';
import { isReliedOn, type Plan, withSteps } from './plan.ts';
import { recordVariable } from './routes.ts';
import type { Site } from './site.ts';
import { VERB_BY_STATE } from './toggles.ts';

/** The share of its page's weight that a write keeps. */
const WORTH = {
  /** Each further click puts it further from what the page is for. */
  perClick: 0.96,
  dangerous: 0.3,
  /** A lone row may be the one record that happens to be open, so the same write on a record's own page is better. */
  loneRow: 0.8,
  /** A form comes before a toggle and a button, and a fuller form before another that sends the same. */
  toggle: 0.92,
  button: 0.9,
  perField: 0.01,
  /** A button on a row needs no id, and a page that needs no setup is the real one. */
  onRow: 1.05,
  afterSetup: 0.99,
  /** A form on another record's page needs that record. */
  borrowed: 0.8,
  /** What acts on no record is mostly a preference. A known verb, or a place to act on, makes that less likely. */
  placeToggle: 0.82,
  noRecord: 0.6,
  aimless: 0.3,
  /** "Approve and reply" does two things, and is offered only while the first is still to do. */
  twofold: 0.45,
};

/** The operation of a plan that makes these changes. */
export function writeOf(site: Site, whole: Plan, changes: Change[]): Operation {
  const main = changes.at(-1) as Change;
  const tidied = whole.source === 'explored' ? withoutIdleFields(whole, main.write) : whole;
  const deed = deedOf(site, tidied, main.write, isRowGone(whole));
  const padded =
    whole.source === 'explored' ? withConfirmation(withRests(tidied), deed, main.write) : withPauses(tidied, changes);
  const placed = changes.map((change) => ({
    ...change,
    step: padded.steps.findLastIndex((each) => whole.steps.indexOf(each) <= change.step && isActive(each)),
  }));
  const plan = withRequired(padded, deed, placed);
  const judgement = judge(whole, deed, changes);
  // An address that looks as if it acts may only show a confirmation, and a post from "Next" only the next page.
  const isGuessed = /^(\*|GET)$/.test(main.write.method) || actionOf(labelsOf(plan).at(-1) ?? '') === 'next';
  return {
    ...deed,
    identity: identityOfWrite(deed, plan, main.write),
    likeness: likenessOf(deed, plan, main.write),
    plan,
    changes: placed,
    judgement,
    worth: worthOf(site, plan, deed) * (judgement.danger ? WORTH.dangerous : 1),
    ...(isGuessed && { evidence: 'guessed' }),
  };
}

/** Whether the row that it is done on has left its list, or will once the server has answered. */
export function isRowGone(plan: Plan): boolean {
  const key = String(plan.values[rowOf(plan)?.param ?? '']);
  const before = plan.steps.find((each) => each.before?.rows)?.before?.rows;
  const after = plan.steps.findLast((each) => each.after?.rows)?.after?.rows;
  const isDeleting = labelsOf(plan).some((label) => actionOf(label) === 'delete');
  return !plan.steps.some(inputOf) && before?.includes(key) === true && (isDeleting || after?.includes(key) === false);
}

/** Drops the optional texts that the write does not hold. They went into a filter or a preview. */
function withoutIdleFields(plan: Plan, write: Exchange): Plan {
  const { properties, required } = plan;
  const isTraceable = (name: string): boolean => properties[name]?.type === 'string' && !properties[name].format;
  const idle = typedIn(plan).filter(
    (name) => !write.typed.some(({ param }) => param === name) && isTraceable(name) && !required.includes(name),
  );
  if (write.typed.length === 0 || write.method === '*') return plan;
  return withSteps(
    plan,
    plan.steps.filter((each) => !idle.includes(inputOf(each) ?? each.step.when ?? '')),
  );
}

/** An update changes only the fields given. Anything else needs its first empty text, whatever the markup says. */
function withRequired(plan: Plan, { verb }: Deed, changes: Change[]): Plan {
  const inputs = plan.steps.filter((each) => inputOf(each) && each.step.do !== 'set_checked');
  const isOptional = (name: string): boolean =>
    verb === 'update' &&
    inputs.some((each) => inputOf(each) === name && each.form && !each.field?.secret && !isReliedOn(plan, each));
  // What the app has filled in, such as a reply's recipient, need not be given. A new record's name is only a stand-in.
  const isOwnName = (each: TraceStep): boolean => verb === 'create' && /^(name|title)$/.test(inputOf(each) ?? '');
  const wanted = inputs.filter(
    (each) => each.field?.kind === 'text' && (!each.field.filled || each.field.multiline || isOwnName(each)),
  );
  const prose = /^(reply|respond)/.test(verb) ? inputs.filter(({ field }) => field?.multiline) : [];
  const leading =
    verb === 'update'
      ? []
      : [
          ...typedIn({ steps: [...prose, ...wanted] }),
          ...typedIn(plan),
          ...inputs.flatMap((each) => inputOf(each) ?? []),
        ].slice(0, 1);
  // Of several writes, none may go out empty for want of its value.
  const valuesOf = ({ step, write }: Change): string[] => [
    ...write.typed.map(({ param }) => param),
    ...inputs.flatMap((each) => (each === plan.steps[step] && inputOf(each)) || []),
  ];
  const carried = changes.length > 1 ? changes.flatMap(valuesOf) : [];
  return {
    ...plan,
    required: [...new Set([...leading, ...plan.required.filter((name) => !isOptional(name)), ...carried])],
  };
}

/**
 * Judges a write by its controls before they were activated, and by its form and requests afterwards. The worse verdict
 * stands.
 */
function judge(plan: Plan, { effect, verb }: Deed, changes: Change[]): Judgement {
  const { steps, place } = plan;
  const danger = steps.find((each) => each.danger)?.danger;
  if (danger) return { danger };
  const row = rowOf(plan);
  const inputs = steps.filter(({ field, form }) => field && form);
  // A page that is only a form takes its title from the link that led to it.
  const titles = inputs.slice(0, 1).flatMap(({ form }) => [form?.title ?? '', row || place.record ? '' : place.via]);
  const name = recordNameOf(plan);
  const said = [...titles, ...steps.flatMap(({ asked }) => asked ?? [])].map((text) => text.replace(name, ''));
  // A box with no words of its own is known by the state that its row takes on.
  const labels = [...labelsOf(plan), ...(effect === 'toggle' && verb !== 'set' ? [`${verb} it`] : [])];
  const fields = inputs.flatMap(({ field }) => field ?? []);
  const judgements = changes.map(({ write }) => judgeWrite({ labels, said, fields, request: write, page: place.url }));
  // A link or a GET that was held may be the change, or only the way to it.
  const last = steps.at(-1) as TraceStep;
  const showsState =
    effect !== 'toggle' &&
    isLabelledByMarkup(last) &&
    wordsOf(last.label ?? '').some((word) => Object.hasOwn(VERB_BY_STATE, word.replace(/^un/, '')));
  const doubt = changes.some(({ write }) => write.kind === 'presumed')
    ? { caution: 'its request may only be a read' }
    : showsState
      ? { caution: 'it is an icon that shows a state, and may switch it either way' }
      : {};
  return judgements.find((each) => each.danger) ?? judgements.find((each) => each.caution) ?? doubt;
}

function isPlaced(site: Site, plan: Plan, label: string): boolean {
  return actionOf(label) !== undefined || isVerb(label) || containerOf(site, plan) !== undefined;
}

function worthOf(site: Site, plan: Plan, { effect, verb, label = '' }: Deed): number {
  const { place, steps } = plan;
  const [row, hasSubject, fields] = [rowOf(plan), subjectOf(site, plan) !== undefined, steps.filter(inputOf).length];
  const isBorrowed = effect === 'create' && recordVariable(site.routes, place.url) !== undefined;
  const factors: [applies: boolean, factor: number][] = [
    [row?.others?.length === 0 && !place.setup, WORTH.loneRow],
    [place.setup !== undefined, WORTH.afterSetup],
    [effect === 'toggle', hasSubject ? WORTH.toggle : verb === 'set' ? WORTH.noRecord : WORTH.placeToggle],
    [fields === 0, hasSubject ? WORTH.button : isPlaced(site, plan, label) ? WORTH.noRecord : WORTH.aimless],
    [fields === 0 && row !== undefined, WORTH.onRow],
    [effect === 'update' && !hasSubject, WORTH.aimless],
    [isBorrowed, WORTH.borrowed],
    [hasSubject && verb.includes('_and_'), WORTH.twofold],
    [effect !== 'toggle', 1 + fields * WORTH.perField],
  ];
  const near = place.weight * WORTH.perClick ** Math.max(0, labelsOf(plan).length - 1);
  return factors.reduce((worth, [applies, factor]) => (applies ? worth * factor : worth), near);
}
