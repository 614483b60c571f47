import { actionOf } from '../../language/actions.ts';
import type { Form } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';
import { GRANTS_ACCESS } from '../../risk/words.ts';
import type { TraceStep } from '../../trace/trace.ts';
import { EMPTY_FLOW, type Flow, type Stop } from '../exploration.ts';
import { chooseSubmit } from '../plan/submit.ts';
import { keepTrace, type Probe, targetOf } from '../probe.ts';
import { fillInputs, inputsOf } from './fill.ts';
import { pressOf } from './submitting.ts';

/** Forms that are filled in and never sent. Their last steps are noted as the markup promises them. */

/** A form that is saved as a draft is mostly there to be published, by a button that may stand anywhere on its page. */
export async function tracePublishing(probe: Probe, place: Stop, flow: Flow, form: Form): Promise<void> {
  const { controls, forms } = await probe.rehearser.scan();
  const [button, ...others] = [...controls, ...forms.flatMap(({ buttons }) => buttons)].filter(
    (control) =>
      control.shown && !control.href && /^\S+$/.test(control.label) && actionOf(wordingOf(control)) === 'publish',
  );
  if (!button || others.some(({ ref }) => ref !== button.ref)) return;
  const press = await pressOf(probe, place, flow, button, form);
  const posts = button.submits ? press?.untried?.posts : undefined;
  if (press?.danger) keepTrace(probe, place, { ...flow, steps: [...flow.steps, { ...press, untried: { posts } }] });
}

/** The form for a new account. No password is made up, so its tool takes one from the caller. */
export async function traceAccountForm(probe: Probe, place: Stop, form: Form): Promise<string> {
  const flow = await fillInputs(probe, EMPTY_FLOW, await inputsOf(probe, place, EMPTY_FLOW, form), form);
  const submit = chooseSubmit(form.buttons);
  const button = submit && (await targetOf(probe, submit.ref, place, flow));
  if (flow.steps.length === 0 || !button) return 'nothing: the form only takes a password';
  const steps: TraceStep[] = [...flow.steps];
  for (const field of form.fields.filter(({ type }) => type === 'password')) {
    const target = await targetOf(probe, field.ref, place, flow);
    if (!target) return 'nothing: its password field cannot be told from another';
    const step = { do: 'fill', target, value: { param: `#${steps.length}` } } as const;
    steps.push({ step, field: { ...field, value: '' }, form: { title: form.title }, exchanges: [] });
  }
  steps.push({
    step: { do: 'click', target: button, commits: true },
    label: wordingOf(submit),
    danger: GRANTS_ACCESS,
    untried: { posts: form.native?.method === 'POST' ? form.native.action : undefined },
    exchanges: [],
  });
  keepTrace(probe, place, { ...flow, steps });
  return `a form whose button is dangerous: ${GRANTS_ACCESS}`;
}
