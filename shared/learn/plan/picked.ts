import { actionOf } from '../../language/actions.ts';
import { namesSelected } from '../../language/selection.ts';
import { phraseTest } from '../../language/words.ts';
import { nounWords } from '../../model/nouns.ts';
import type { Control, Form, InputField, PageMap } from '../../page/scan/page-map.ts';
import { OPERATION_KEY } from '../../requests/keys.ts';
import { wordingOf } from '../../risk/control.ts';
import { saysSearch } from '../../risk/search.ts';
import { isVerb } from '../../risk/words.ts';
import type { TraceStep } from '../../trace/trace.ts';
import { type Flow, isPicked, type Stop } from '../exploration.ts';
import { type Probe, targetOf } from '../probe.ts';
import { planControl } from './controls.ts';
import { isMoreMenu } from './priorities.ts';
import { forPickedRow } from './selection.ts';

/** The first actions of a list are its everyday ones. */
const MOST_ACTIONS = 6;
const namesPicked = phraseTest('bulk,batch,mass,selected,selection');
const namesActions = phraseTest('action,actions,aktion,aktionen,acción,acciones');

/**
 * Turns the click on a row's checkbox into a step that picks that row alone. It is for a box that stored nothing when
 * ticked.
 */
export function withPick(flow: Flow): Flow {
  const steps = flow.steps.map(({ label: _label, ...taken }): TraceStep => {
    const { step } = taken;
    return step.do === 'click'
      ? { ...taken, step: { do: 'set_checked', target: step.target, value: true, alone: true } }
      : taken;
  });
  return { ...flow, steps };
}

/** Queues the controls that were there all along, but act only now that a row is picked or open. */
export async function planForPickedRow(probe: Probe, place: Stop, flow: Flow, map: PageMap): Promise<void> {
  const isMenu = (control: Control): boolean =>
    control.kind === 'opener' &&
    control.list === undefined &&
    (isVerb(wordingOf(control)) ||
      ((isMoreMenu(wordingOf(control)) || /\bmore\b/.test(control.hint)) &&
        control.standing !== 'navigation' &&
        !isAboutAnother(control, flow)));
  const offers = map.controls.filter((control) => isMenu(control) || (isPicked(flow) && actsOnPicked(control, map)));
  for (const offer of offers) await planControl(probe, place, flow, forPickedRow(offer, flow), map);
  for (const form of isPicked(flow) ? map.forms : []) await planListedActions(probe, place, flow, form, map);
}

/** A button that speaks of the ticked rows, or has a verb and sends the form that their boxes are in. */
function actsOnPicked(button: Control, { forms }: PageMap): boolean {
  const wording = wordingOf(button);
  const sendsBoxes = forms.some(
    ({ list, buttons }) => list !== undefined && buttons.some(({ ref }) => ref === button.ref),
  );
  return (
    button.list === undefined &&
    button.kind === 'button' &&
    (namesSelected(wording) || (sendsBoxes && (isVerb(wording) || actionOf(wording) === 'delete')))
  );
}

/** "Folder actions" stands beside the menus for the picked row, and acts on more than that row. */
function isAboutAnother({ label, hint }: Control, { row }: Flow): boolean {
  const isOwn = (word: string): boolean => isMoreMenu(word) || namesPicked(word) || Boolean(row?.hint?.includes(word));
  return label !== hint && !nounWords(label).every(isOwn);
}

export function listsActions({ name, label, options }: InputField): boolean {
  return options !== undefined && (OPERATION_KEY.test(name) || namesActions(label));
}

/** Each option of a dropdown of actions is a control of its own, which the button beside it sets off. */
async function planListedActions(probe: Probe, place: Stop, flow: Flow, form: Form, map: PageMap): Promise<void> {
  const field = form.fields.find(listsActions);
  const go = form.buttons.find((each) => each.submits && !saysSearch(wordingOf(each)));
  const target = field && go && (await targetOf(probe, field.ref, place, flow));
  if (!field || !go || !target) return;
  // Editing goes on in a form that only the server's real answer brings.
  const options = field.options?.filter(({ text, selected }) => !selected && actionOf(text) !== 'edit');
  for (const { text } of options?.slice(0, MOST_ACTIONS) ?? []) {
    const choice: TraceStep = { step: { do: 'select', target, value: text }, exchanges: [] };
    // The button may be disabled or hidden until an action is chosen.
    const control = { ...go, shown: true, label: text, tooltip: '', signature: `${go.signature} ${text}` };
    await planControl(probe, place, { ...flow, steps: [...flow.steps, choice] }, forPickedRow(control, flow), map);
  }
}
