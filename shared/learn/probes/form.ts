import { actionOf } from '../../language/actions.ts';
import type { Control, Form } from '../../page/scan/page-map.ts';
import type { Step } from '../../recipe/step.ts';
import { requestSignature } from '../../requests/signature.ts';
import { assessControl, wordingOf } from '../../risk/control.ts';
import { dangerOfFields, type FieldFacts } from '../../risk/write.ts';
import { controlId, type FormJob } from '../exploration.ts';
import { ownWrites, reachesServer, typedParameters } from '../held-writes.ts';
import type { Flow, HeldWrite, Place, WriteObservation } from '../observation.ts';
import { committing } from '../observation.ts';
import { PRIORITY } from '../plan/priorities.ts';
import { isOnRecord, skip } from '../plan/vouching.ts';
import { viewKey } from '../routes.ts';
import { act, chooseSubmit, type Effect, LATE_WRITE_MS } from './act.ts';
import { fillInputs, type Input, inputsOf } from './fill.ts';
import { observeChoiceFilter } from './filter.ts';
import type { Probe } from './probe.ts';
import { guessWrite } from './unproven.ts';

/** Pages of a wizard, or a form and then its confirmation. */
const MOST_STAGES = 4;

export async function exploreForm(probe: Probe, { place, flow, signature }: FormJob): Promise<string> {
  await probe.bench.goTo(place);
  const map = await probe.bench.scan({ record: place.record });
  const form = map.forms.find((each) => each.signature === signature);
  if (!form) return 'nothing: the form is gone';
  const [only, ...rest] = form.fields;
  const [list] = map.lists;
  const mayFilter =
    only?.kind === 'choice' &&
    rest.length === 0 &&
    list &&
    !flow.row &&
    !place.record &&
    form.native?.method !== 'POST';
  return mayFilter ? observeChoiceFilter(probe, place, form, list) : rehearseForm(probe, place, flow, form);
}

/** Fills a form that shows now, submits it with the write held back, and notes what that took. */
export async function rehearseForm(
  probe: Probe,
  place: Place,
  start: Flow,
  first: Form,
  danger?: string,
): Promise<string> {
  const { bench, exploration } = probe;
  const texts = first.fields.filter(({ kind }) => kind === 'text');
  const summary = {
    title: first.title,
    prefilled: texts.length > 0 ? texts[0]?.filled === true : first.fields.some(({ filled }) => filled),
    inputs: [],
    fields: [] as FieldFacts[],
  };
  const observation: WriteObservation = { kind: 'write', place, flow: start, writes: [], form: summary, danger };
  let form: Form | undefined = first;
  let buttons = first.buttons;
  let flow = start;
  for (let stage = 0; stage < MOST_STAGES; stage += 1) {
    const inputs = form ? await inputsOf(probe, place, flow, form) : [];
    const writesBefore = bench.writes.length;
    await bench.page.markScene();
    summary.fields.push(...inputs.map(({ field: { kind, label, name } }) => ({ kind, label, name })));
    if (form) flow = await fillInputs(probe, place, flow, inputs, form);
    if (flow === start) return 'nothing: no field took a value';
    // Some forms show their button only once there is something to save.
    const submit =
      chooseSubmit(buttons, start.labels.at(-1)) ??
      chooseSubmit(
        (await bench.scan({ fresh: true })).controls.filter((control) => actionOf(wordingOf(control)) === 'save'),
      ) ??
      (await pressedByEnter(probe, flow, buttons, writesBefore));
    const target = submit && (await bench.describe(submit.ref, place, flow));
    let effect: Effect | undefined;
    if (submit && target) {
      const step: Step = { do: 'click', target, commits: true };
      const refusal = dangerOf(probe, place, flow, submit, first);
      observation.danger ??= refusal?.reason;
      if (refusal && !refusal.allowed) {
        record(
          probe,
          {
            ...observation,
            flow: { ...flow, steps: [...flow.steps, step], labels: [...flow.labels, wordingOf(submit)] },
            writes: [guessWrite(flow, first.native)],
          },
          start,
          false,
        );
        return `a form whose button is dangerous: ${refusal.reason}`;
      }
      effect = await act(probe, flow, step, wordingOf(submit), LATE_WRITE_MS);
    } else {
      effect = await submitByKey(probe, flow, inputs, writesBefore);
    }
    if (!effect) break;
    flow = effect.flow;
    // An app ignores changes to a field that saves itself until it has finished filling that field in.
    const savesItself = !submit && start.steps.length === 0 && place.record !== undefined;
    if (savesItself) flow = { ...flow, steps: [{ do: 'wait_for' }, ...flow.steps] };
    const typed = typedParameters(flow).map((name) => String(flow.args[name]));
    const { reads } = bench.guard.book.rules;
    const isMarked = bench.writes
      .slice(writesBefore)
      .some((write) => reads.includes(requestSignature(write, { typed })));
    if (proves(effect.writes, flow) && !isMarked) {
      await recordRehearsed(probe, { ...observation, flow, writes: effect.writes }, start);
      return `a form that sends ${effect.writes.map(({ signature }) => signature).join(', ')}`;
    }
    if (isMarked || (stage === 0 && first.fields.length <= 2 && typed.some((text) => effect.url?.includes(text)))) {
      exploration.jobs.push({
        kind: 'search',
        place,
        flow: start,
        signature: first.signature,
        label: first.title,
        priority: PRIORITY.search * place.weight,
      });
      return 'a search';
    }
    if (effect.fresh.dialog) flow = { ...flow, asked: [...(flow.asked ?? []), effect.fresh.dialog] };
    form = effect.fresh.forms.find(({ fields }) => fields.length > 0);
    buttons = form?.buttons ?? effect.fresh.controls.filter(({ inDialog }) => inDialog);
    if (!form && buttons.length === 0) break;
  }
  return 'nothing: the form sent no write';
}

function dangerOf(
  probe: Probe,
  place: Place,
  flow: Flow,
  submit: Control,
  form: Form,
): { reason: string; allowed: boolean } | undefined {
  const { exploration } = probe;
  const warnings: Control['warnings'] = form.inDangerZone ? ['zone'] : submit.warnings;
  const own = assessControl({ ...submit, href: undefined, warnings }, isOnRecord(probe, place, flow));
  const reason = own.risk === 'dangerous' ? own.reason : dangerOfFields(form.fields);
  if (!reason) return undefined;
  const id = controlId(`${submit.signature} ${viewKey(exploration.routes, place.url)}`);
  const allowed = probe.allowed.includes(id);
  if (!allowed) skip(probe, { id, label: submit.label, url: place.url, reason, dangerous: true });
  return { reason, allowed };
}

/** A write proves a form when it holds what was typed. A body that holds a file cannot be seen, and a choice may go as an id. */
function proves(writes: HeldWrite[], flow: Flow): boolean {
  const isOpaque = typedParameters(flow).length === 0 || flow.steps.some((step) => step.do === 'upload');
  return (
    writes.some(
      (write) =>
        write.carries.length > 0 || (reachesServer(write) && !write.presumed && (isOpaque || write.navigation)),
    ) ||
    (typedParameters(flow).length === 0 && writes.length > 0 && flow.row !== undefined)
  );
}

/** Unless the fields have saved themselves, Enter would press the form's default button, whatever that does. */
async function pressedByEnter(
  { bench, exploration }: Probe,
  flow: Flow,
  buttons: Control[],
  writesBefore: number,
): Promise<Control | undefined> {
  const button = buttons.find(({ submits }) => submits);
  if (!button) return undefined;
  await bench.settle();
  const writes = ownWrites(bench.writes.slice(writesBefore), flow, exploration.background);
  return proves(writes.filter(reachesServer), flow) ? undefined : button;
}

/** A field with no button saves by itself, on Enter, on leaving it, or by the editor's chord. */
async function submitByKey(
  probe: Probe,
  flow: Flow,
  inputs: Input[],
  writesBefore: number,
): Promise<Effect | undefined> {
  const { bench, exploration } = probe;
  const last = inputs.findLast(({ field }) => field.kind === 'text' || field.typeable);
  await bench.settle();
  const writes = ownWrites(bench.writes.slice(writesBefore), flow, exploration.background);
  // What goes to browser storage on each key is a draft.
  if (proves(last ? writes.filter(reachesServer) : writes, flow))
    return { flow, writes, fresh: await bench.scan({ fresh: true }) };
  let effect: Effect | undefined;
  const keys = !last ? [] : last.field.multiline ? ['Mod+s', 'Mod+Enter', 'Enter'] : ['Enter', 'Tab'];
  for (const key of keys) {
    // An inline editor hides the row's name, so the key goes to the field that has the focus.
    const target = last?.target.row || flow.steps.at(-1)?.do === 'fill' ? undefined : last?.target;
    effect = await act(
      probe,
      flow,
      { do: 'press', key, ...(target && { target }), commits: true },
      '',
      writes.length > 0 ? 0 : LATE_WRITE_MS / 2,
    );
    // A field that is bound to its record has stored each key already, and then shows as the record's text.
    const [typed] = writes.flatMap(({ carries }) => carries);
    if (typed && !proves(effect.writes, flow) && (await bench.page.shows(String(flow.args[typed]))))
      effect.writes = writes;
    if (proves(effect.writes, flow) || effect.url || effect.fresh.dialog) break;
  }
  return effect;
}

async function recordRehearsed(probe: Probe, observation: WriteObservation, start: Flow): Promise<void> {
  const { bench, exploration } = probe;
  const { flow, place, writes } = observation;
  const [typed] = typedParameters(flow).filter((name) => writes.some((write) => write.carries.includes(name)));
  const marker = typed && String(flow.args[typed]);
  const isLocal = !writes.some(reachesServer);
  const shows = marker && isLocal && (await bench.page.shows(marker)) ? typed : undefined;
  record(probe, { ...observation, shows }, start, true);
  // An app that was empty has a row now, and so shows what can be done with one.
  const grown = marker && shows ? (await bench.page.freshListShowing(marker))?.list.rows : undefined;
  const hasRows = exploration.observations.some(
    (each) => each.kind === 'list' && each.place.url === place.url && (!grown || each.list.rows === grown),
  );
  if (shows && !hasRows && !place.setup) {
    exploration.jobs.push({
      kind: 'view',
      place: { ...place, setup: { steps: flow.steps, args: flow.args } },
      priority: PRIORITY.record * place.weight,
      label: 'with a first record',
    });
  }
}

/** Keeps the fields that reach the write: one that does not is a filter or a preview. */
function record({ exploration }: Probe, observation: WriteObservation, start: Flow, isRehearsed: boolean): void {
  const { flow, writes, form } = observation;
  const carried = new Set(writes.flatMap((write) => write.carries));
  const isTraceable = (name: string): boolean =>
    flow.parameters[name]?.format === undefined && flow.parameters[name]?.type === 'string';
  const idle =
    isRehearsed && carried.size > 0
      ? typedParameters(flow).filter((name) => !carried.has(name) && isTraceable(name) && !flow.required.includes(name))
      : [];
  const isIdle = (step: Step): boolean =>
    idle.some(
      (name) =>
        step.when === name || (step.do === 'fill' && typeof step.value === 'object' && step.value.param === name),
    );
  const parameters = Object.fromEntries(Object.entries(flow.parameters).filter(([name]) => !idle.includes(name)));
  const args = Object.fromEntries(Object.entries(flow.args).filter(([name]) => !idle.includes(name)));
  const inputs = Object.keys(parameters).filter((name) => !(name in start.parameters));
  const kept = committing({ ...flow, parameters, args, steps: flow.steps.filter((step) => !isIdle(step)) });
  exploration.observations.push({
    ...observation,
    flow: kept,
    form: form && { ...form, inputs },
    unproven: !isRehearsed,
  });
}
