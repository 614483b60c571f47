import { actionOf } from '../../language/actions.ts';
import { signatureOf } from '../../model/changes.ts';
import { savesDraft } from '../../model/form-deed.ts';
import type { Control, Form, ScannedList } from '../../page/scan/page-map.ts';
import { PATIENCE } from '../../rehearse/patience.ts';
import { writesSince } from '../../rehearse/tracing.ts';
import { requestSignature } from '../../requests/signature.ts';
import { wordingOf } from '../../risk/control.ts';
import { inputOf, labelsOf, reachesServer, type TraceStep, typedIn } from '../../trace/trace.ts';
import { EMPTY_FLOW, type Flow, type FormJob, type Stop } from '../exploration.ts';
import { needsPassword, standsAlone } from '../plan/forms.ts';
import { PRIORITY } from '../plan/priorities.ts';
import { chooseSubmit, onlyPreviews } from '../plan/submit.ts';
import { changeBy, isOnRecord, keepTrace, type Probe, targetOf, unusualWrites } from '../probe.ts';
import { act, type Effect } from './act.ts';
import { fillInputs, inputsOf } from './fill.ts';
import { pressOf, submitByKey, submitOf, takesKeys } from './submitting.ts';
import { traceAccountForm, tracePublishing } from './unsent.ts';

/** Pages of a wizard, or a form and then its confirmation. */
const MOST_STAGES = 4;
/** A form that puts its text into the address is a search if it has no more than a text and a scope. */
const MOST_SEARCH_FIELDS = 2;

export async function exploreForm(probe: Probe, { place, flow, signature }: FormJob): Promise<string> {
  await probe.rehearser.show(place);
  const map = await probe.rehearser.scan({ record: place.record });
  const form = map.forms.find((each) => each.signature === signature);
  if (!form) return 'nothing: the form is gone';
  if (needsPassword(form, isOnRecord(probe, place, flow))) return traceAccountForm(probe, place, form);
  const [list] = map.lists;
  const isLoneChoice = form.fields.length === 1 && form.fields[0]?.kind === 'choice' && form.native?.method !== 'POST';
  return isLoneChoice && list && !flow.row && !place.record
    ? tryFilter(probe, place, form, list)
    : rehearseForm(probe, place, flow, form);
}

/** The flow with more known of its last step. */
function withLast(flow: Flow, facts: Partial<TraceStep>): Flow {
  return { ...flow, steps: flow.steps.with(-1, { ...(flow.steps.at(-1) as TraceStep), ...facts }) };
}

/** Tries a lone dropdown beside a list. It is a filter if choosing changes the rows and writes nothing. */
async function tryFilter(probe: Probe, place: Stop, form: Form, { list }: ScannedList): Promise<string> {
  const { rehearser } = probe;
  const rows = (): Promise<string[]> => rehearser.page.rowKeys(list);
  const before = await rows();
  let flow = await fillInputs(probe, EMPTY_FLOW, await inputsOf(probe, place, EMPTY_FLOW, form), form);
  const when = flow.steps.map(inputOf)[0];
  if (!when) return 'nothing: no option to choose';
  await rehearser.settle();
  rehearser.forget();
  const submit =
    String(await rows()) === String(before) &&
    (form.buttons.find(({ submits }) => submits) ?? chooseSubmit(form.buttons));
  const target = submit && (await targetOf(probe, submit.ref, place, flow));
  if (target) ({ flow } = await act(probe, flow, { step: { do: 'click', target, when } }, 0));
  const after = rows();
  rehearser.crew.tripwire.expectRows(after.catch(() => []));
  if (rehearser.writes.some(reachesServer) || String(await after) === String(before)) return 'nothing: the rows stayed';
  keepTrace(
    probe,
    place,
    withLast(flow, { before: { rows: before }, after: { rows: await after, movedTo: rehearser.tab.url } }),
  );
  return 'a filter';
}

/** Fills a form that shows now, submits it with the write held back, and keeps the trace of that. */
export async function rehearseForm(probe: Probe, place: Stop, start: Flow, first: Form): Promise<string> {
  const { rehearser, exploration } = probe;
  let [flow, form, buttons]: [Flow, Form | undefined, Control[]] = [start, first, first.buttons];
  let asked: string | undefined;
  for (let stage = 0; stage < MOST_STAGES && (form || buttons.length > 0); stage += 1) {
    const inputs = form ? await inputsOf(probe, place, flow, form) : [];
    const from = rehearser.writes.length;
    await rehearser.page.markScene();
    if (form) flow = await fillInputs(probe, flow, inputs, form);
    if (flow === start) return 'nothing: no field took a value';
    // A drop zone sends its file at once, and its button only opens the picker.
    const isDropZone = inputs.length > 0 && inputs.every(({ field }) => field.kind === 'file');
    if (isDropZone) await rehearser.settle();
    const isSent = isDropZone && unusualWrites(probe, writesSince(rehearser, from)).some(reachesServer);
    const saving = buttons.filter((button) => !isSent || actionOf(wordingOf(button)) === 'save');
    let submit = await submitOf(probe, saving, inputs, labelsOf(start).at(-1));
    if (!submit) await rehearser.settle();
    if (form) flow = withLast(flow, { exchanges: writesSince(rehearser, from, flow) });
    // What goes to browser storage on each key is a draft.
    const own = submit ? undefined : changeBy(probe, place, flow);
    const hasSavedItself = own && (reachesServer(own) || !inputs.some(takesKeys));
    // Enter would press the form's default button, whatever that does.
    if (!hasSavedItself) submit ??= buttons.find(({ submits }) => submits);
    let press = submit && (await pressOf(probe, place, flow, submit, first));
    if (press?.untried) {
      // On a record's page, such a button is drafted by itself.
      if (!(submit && place.record && start.steps.length === 0 && standsAlone(submit)))
        keepTrace(probe, place, { ...flow, steps: [...flow.steps, { ...press, asked }] });
      const { danger } = press;
      // Beside Publish or Send may stand a button that only saves.
      const saving = buttons.filter((each) => each.ref !== submit?.ref && actionOf(wordingOf(each)) === 'save');
      submit = chooseSubmit(saving);
      press = submit && (await pressOf(probe, place, flow, submit, first));
      if (!press || press.untried) return `a form whose button is dangerous: ${danger}`;
    } else if (submit && !place.record && savesDraft(wordingOf(submit)))
      await tracePublishing(probe, place, flow, first);
    let effect: Effect | undefined;
    if (press) effect = await act(probe, flow, { ...press, asked }, PATIENCE.saving);
    else if (!hasSavedItself) effect = await submitByKey(probe, place, flow, inputs);
    flow = effect?.flow ?? flow;
    const typed = typedIn(flow).map((name) => String(flow.values[name]));
    const isMarked = rehearser.writes
      .slice(from)
      .some((write) => rehearser.guard.book.rules.reads.includes(requestSignature(write, { typed })));
    const write = !isMarked && changeBy(probe, place, flow);
    if (write) probe.widgets = undefined;
    if (write && submit && onlyPreviews(submit)) return 'nothing: the form is only saved after its preview';
    if (write) {
      keepTrace(probe, place, flow);
      if (!reachesServer(write)) await planFirstRecord(probe, place, flow);
      return `a form that sends ${signatureOf(write)}`;
    }
    if (
      isMarked ||
      (stage === 0 &&
        first.fields.length <= MOST_SEARCH_FIELDS &&
        typed.some((text) => effect?.taken.after.movedTo?.includes(text)))
    ) {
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
    asked = effect?.fresh.dialog;
    form = effect?.fresh.forms.find(({ fields }) => fields.length > 0);
    buttons = form?.buttons ?? effect?.fresh.controls.filter(({ inDialog }) => inDialog) ?? [];
  }
  return 'nothing: the form sent no write';
}

/** An app that was empty has a row now, and so shows what can be done with one. */
async function planFirstRecord({ rehearser, exploration }: Probe, place: Stop, { steps, values }: Flow): Promise<void> {
  const [shown] = steps.at(-1)?.after?.shows ?? [];
  if (!shown || place.setup) return;
  const grown = (await rehearser.page.freshListShowing(String(values[shown.param])))?.list.rows;
  const lists = exploration.traces.flatMap(
    (trace) => (trace.place.url === place.url && (trace.scan ?? trace.steps.at(-1)?.after)?.lists) || [],
  );
  if (lists.some(({ list }) => !grown || list.rows === grown)) return;
  const setup = { steps: steps.map(({ step }) => step), values };
  exploration.jobs.push({
    kind: 'view',
    place: { ...place, setup },
    priority: PRIORITY.record * place.weight,
    label: 'with a first record',
  });
}
