import type { Control, Form } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import { typedParameters } from '../held-writes.ts';
import { parameterFor, parameterName } from '../inputs.ts';
import type { Flow, HeldWrite, Place } from '../observation.ts';
import { wordingOf } from '../risk.ts';
import { routeFor } from '../routes.ts';
import { chooseSubmit, committing } from './act.ts';
import type { Probe } from './probe.ts';

/** The write that markup promises. Where it promises none, any write will do. */
export function guessWrite(flow: Flow, native?: Form['native']): HeldWrite {
  const isPosted = native?.method === 'POST';
  return {
    method: '*',
    url: isPosted ? native.action : '',
    signature: '',
    navigation: false,
    carries: typedParameters(flow).slice(0, 1),
  };
}

/** Drafts a dangerous control from its markup alone, with the confirmation that it declares. It is never activated. */
export async function draftUnproven(
  { bench, exploration }: Probe,
  place: Place,
  start: Flow,
  control: Control,
  danger: string,
): Promise<void> {
  const target = await bench.describe(control.ref, place, start);
  if (!target || !/\p{L}/u.test(control.label) || control.kind === 'tab') return;
  const label = wordingOf(control);
  const dialog = await bench.page.declaredDialog(control.ref);
  const confirm = dialog && chooseSubmit(dialog.buttons, label);
  const confirmTarget = confirm && (await bench.describe(confirm.ref, place, {}));
  if (control.kind === 'opener' && !confirmTarget) return;
  const flow: Flow = structuredClone({
    ...start,
    steps: [...start.steps, { do: 'click', target } satisfies Step],
    labels: [...start.labels, label],
  });
  const inAddress = routeFor(exploration.routes, place.url).variables.map(({ name }) => name);
  for (const field of confirmTarget
    ? (dialog?.fields ?? []).filter(({ kind, secret }) => kind === 'text' && !secret)
    : []) {
    const fieldTarget = await bench.describe(field.ref, place, {});
    if (!fieldTarget) continue;
    const name = parameterName(field, [...inAddress, ...Object.keys(flow.parameters)], 'confirmation');
    flow.steps.push({ do: 'fill', target: fieldTarget, value: { param: name } });
    flow.parameters[name] = parameterFor(field);
    flow.required.push(name);
  }
  if (confirmTarget) flow.steps.push({ do: 'click', target: confirmTarget });
  exploration.observations.push({
    kind: 'write',
    place,
    flow: committing(flow),
    writes: [guessWrite(start)],
    danger,
    unproven: true,
  });
}
