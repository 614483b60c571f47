import { namesMany } from '../../language/actions.ts';
import type { Control, Form } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { wordingOf } from '../../risk/control.ts';
import type { Exploration } from '../exploration.ts';
import { typedParameters } from '../held-writes.ts';
import { parameterFor, parameterName } from '../inputs.ts';
import type { Flow, HeldWrite, Place } from '../observation.ts';
import { committing, EMPTY_FLOW } from '../observation.ts';
import { plainAddress, routeFor } from '../routes.ts';
import { chooseSubmit } from './act.ts';
import type { Probe } from './probe.ts';

/** The write that markup promises. Where it promises none, any write will do. */
export function guessWrite(flow: Flow, native?: Form['native']): HeldWrite {
  const isPosted = native?.method === 'POST';
  return {
    method: '*',
    url: isPosted ? native.action : '',
    signature: '',
    words: [],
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
  if (control.href) return draftConfirmationPage(exploration, place, start, control, danger);
  const target = await bench.describe(control.ref, place, start);
  if (!target || !/\p{L}/u.test(control.label) || control.kind === 'tab') return;
  const label = wordingOf(control);
  const dialog = await bench.page.declaredDialog(control.ref);
  const confirm = dialog && chooseSubmit(dialog.buttons, label);
  const confirmTarget = confirm && (await bench.describe(confirm.ref, place, {}));
  // An item of the app's own menus is about the app, and may well ask something first.
  const isPlain =
    control.submits ||
    start.row !== undefined ||
    place.record !== undefined ||
    (start.steps.length === 0 && namesMany(label) && control.kind === 'button');
  // What acts on many rows is not one row's action, though ticking that row revealed it.
  if ((!confirmTarget && (control.kind === 'opener' || !isPlain)) || (start.row && namesMany(label))) return;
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

/** The button of a form that posts to its own page. A page that acted at once and led elsewhere has none. */
const OWN_SUBMIT: Target = {
  description: 'the button that confirms',
  locators: [
    {
      by: 'css',
      selector:
        'form[method=post i]:is(:not([action]), [action=""], [action$="/delete/"]) :is([type=submit], button:not([type]))',
    },
  ],
};

/** By convention, `/items/7/delete/` is a page that asks first. It is drafted from its address and never opened. */
function draftConfirmationPage(
  exploration: Exploration,
  from: Place,
  { row }: Flow,
  control: Control,
  danger: string,
): void {
  const url = plainAddress(exploration.routes, control.href as string);
  if (!/\/delete\/$/.test(url) || !routeFor(exploration.routes, url).variables.some(({ kind }) => kind === 'record'))
    return;
  exploration.observations.push({
    kind: 'write',
    place: { ...from, url, clues: row?.clues ?? from.clues },
    flow: { ...EMPTY_FLOW, steps: [{ do: 'click', target: OWN_SUBMIT, commits: true }], labels: ['Delete'] },
    writes: [guessWrite(EMPTY_FLOW, { method: 'POST', action: url })],
    danger,
    unproven: true,
  });
}
