import { actionOf } from '../../language/actions.ts';
import { viewKey } from '../../model/routes.ts';
import type { Control, Form } from '../../page/scan/page-map.ts';
import { PATIENCE } from '../../rehearse/patience.ts';
import { assessControl, wordingOf } from '../../risk/control.ts';
import { dangerOfFields } from '../../risk/write.ts';
import type { TraceStep } from '../../trace/trace.ts';
import type { Flow, Stop } from '../exploration.ts';
import { chooseSubmit } from '../plan/submit.ts';
import { skip } from '../plan/vouching.ts';
import { changeBy, controlId, isOnRecord, type Probe, targetOf } from '../probe.ts';
import { act, type Effect } from './act.ts';
import type { Input } from './fill.ts';

/**
 * The form's own button, unless filling the form has enabled a likelier one. In the page's toolbar that may be a bare
 * tick icon.
 */
export async function submitOf(
  { rehearser }: Probe,
  buttons: Control[],
  fields: Input[],
  opener?: string,
): Promise<Control | undefined> {
  const saysSo = (control: Control, actions: RegExp): boolean => actions.test(actionOf(wordingOf(control)) ?? '');
  const own = chooseSubmit(buttons, opener);
  // In a form that a script serves, "Add option" may be a submit button only for want of a type.
  const isSure = own?.submits && buttons.filter((each) => each.submits && saysSo(each, /^create$/)).length < 2;
  if (own?.shown && (isSure || own.inDialog || saysSo(own, /^(save|send|publish|pay)$/))) return own;
  const { controls } = await rehearser.scan({ fresh: true });
  if (own && controls.some(({ ref }) => ref === own.ref)) return own;
  const woken = chooseSubmit(controls.filter((control) => saysSo(control, /^(save|create)$/))) ?? controls.find(isTick);
  if (woken || own || fields.length < 2) return woken ?? own;
  // A new record's page may offer to save it from the start.
  const bar = (await rehearser.scan()).controls.filter(({ shown, href }) => shown && !href);
  const saving = bar.filter((control) => isTick(control) || (control.inChrome && /^save$/i.test(wordingOf(control))));
  return saving.length === 1 ? saving[0] : undefined;
}

function isTick({ label, hint, inChrome }: Control): boolean {
  return label === '' && inChrome && /\b(check|tick|done|save)\b/.test(hint);
}

/** The step of pressing a form's button. It is marked as untried where that is dangerous, and the person has not allowed it. */
export async function pressOf(
  probe: Probe,
  place: Stop,
  flow: Flow,
  submit: Control,
  form: Form,
): Promise<TraceStep | undefined> {
  const target = await targetOf(probe, submit.ref, place, flow);
  if (!target) return undefined;
  const refusal = dangerOf(probe, place, flow, submit, form);
  const posts = form.native?.method === 'POST' ? form.native.action : undefined;
  return {
    step: { do: 'click', target, commits: true },
    label: isTick(submit) ? '' : wordingOf(submit),
    danger: refusal?.reason,
    ...(refusal && !refusal.allowed && { untried: { posts } }),
    exchanges: [],
  };
}

function dangerOf(
  probe: Probe,
  place: Stop,
  flow: Flow,
  submit: Control,
  form: Form,
): { reason: string; allowed: boolean } | undefined {
  const warnings: Control['warnings'] = form.inDangerZone ? ['zone'] : submit.warnings;
  const own = assessControl({ ...submit, href: undefined, warnings }, isOnRecord(probe, place, flow));
  const reason = own.risk === 'dangerous' ? own.reason : dangerOfFields(form.fields);
  if (!reason) return undefined;
  const id = controlId(`${submit.signature} ${viewKey(probe.exploration.routes, place.url)}`);
  const allowed = probe.allowed.includes(id);
  if (!allowed) skip(probe, { id, label: submit.label, url: place.url, reason, dangerous: true });
  return { reason, allowed };
}

export function takesKeys({ field }: Input): boolean {
  return field.kind === 'text' || field.typeable;
}

/** A field with no button saves on Enter, on leaving it, or by the editor's chord. */
export async function submitByKey(probe: Probe, place: Stop, flow: Flow, inputs: Input[]): Promise<Effect | undefined> {
  const last = inputs.findLast(takesKeys);
  const { step, exchanges: stored } = flow.steps.at(-1) as TraceStep;
  // An inline editor hides the row's name, so the key goes to the field that has the focus.
  const target = last?.target.row || step.do === 'fill' ? undefined : last?.target;
  let effect: Effect | undefined;
  for (const key of !last ? [] : last.field.multiline ? ['Mod+s', 'Mod+Enter', 'Enter'] : ['Enter', 'Tab']) {
    const isStored = stored.some(({ typed }) => typed.length > 0);
    effect = await act(
      probe,
      flow,
      { step: { do: 'press', key, ...(target && { target }), commits: true } },
      isStored ? 0 : PATIENCE.savingByKey,
    );
    const { taken, fresh } = effect;
    // A field that is bound to its record has stored each key already, and then shows as the record's text.
    if (taken.after.shows && !changeBy(probe, place, effect.flow)) taken.exchanges.push(...stored);
    if (changeBy(probe, place, effect.flow) || taken.after.movedTo || fresh.dialog) break;
  }
  return effect;
}
