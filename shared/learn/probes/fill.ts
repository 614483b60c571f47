import { inPage } from '../../engine/context.ts';
import { frameBehind, lookExactly } from '../../engine/find.ts';
import { typeInto } from '../../engine/steps/fill.ts';
import { awaitOptions, closePopup, openPopup } from '../../engine/steps/select.ts';
import { optionName } from '../../language/options.ts';
import { namesTags, optionToTry, parameterFor } from '../../model/fields.ts';
import type { Option } from '../../page/choices.ts';
import type { Form, InputField } from '../../page/scan/page-map.ts';
import scanScript from '../../page/scan/scan.gen.ts';
import { sampleValue } from '../../recipe/sample.ts';
import type { Step } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { RoteError } from '../../result/result.ts';
import { isSearchField } from '../../risk/search.ts';
import type { Place, TraceStep } from '../../trace/trace.ts';
import type { Flow } from '../exploration.ts';
import { isFiling } from '../plan/priorities.ts';
import { handleOf, type Probe, targetOf } from '../probe.ts';

export interface Input {
  field: InputField;
  target: Target;
  transfer?: Target;
}

const CHOOSING = {
  /** Each script-built dropdown costs about a second to try, so of the optional ones only a few are, and only for so long. */
  popups: 4,
  totalMs: 4000,
  /** An autocomplete offers nothing until it is given a letter. */
  letters: ['a', 'e'],
  suggestionMs: 500,
};
/** A form has at most two editors in frames, such as a body and a summary. Further frames are previews and embeds. */
const MOST_EDITOR_FRAMES = 2;

/** The form's fields with their targets, taken before typing changes how they look. An editor in a frame counts as one. */
export async function inputsOf(probe: Probe, place: Place, flow: Flow, form: Form): Promise<Input[]> {
  const { rehearser } = probe;
  const inputs: Input[] = [];
  // An unnamed filter box inside a form narrows a picker, and is no value.
  const fields = form.fields.filter(
    (field) =>
      !field.secret && !(form.fields.length > 1 && !field.name && field.kind === 'text' && isSearchField(field)),
  );
  const worth = ({ filled, label }: InputField): number => Number(isFiling(label)) * 2 - Number(filled);
  const popups = fields
    .filter(({ kind, options, required, filled }) => kind === 'choice' && !options && (!required || filled))
    .sort((first, second) => worth(second) - worth(first));
  for (const field of fields.filter((each) => popups.indexOf(each) < CHOOSING.popups)) {
    const target = await targetOf(probe, field.ref, place, flow);
    // One of several like fields belongs to a record that the tool could not name.
    const isOneOfMany =
      target?.fingerprint?.twins &&
      !field.name &&
      fields.some(
        (other) =>
          other !== field &&
          other.hint === field.hint &&
          other.label === field.label &&
          other.placeholder === field.placeholder,
      );
    if (target && !isOneOfMany)
      inputs.push({
        field,
        target,
        transfer: field.transfer ? await targetOf(probe, field.transfer, place, flow) : undefined,
      });
  }
  for (const ref of form.frames.slice(0, MOST_EDITOR_FRAMES)) {
    const [frame, holder] = [await frameBehind(handleOf(rehearser, ref)), await rehearser.page.describe(ref)];
    const field =
      frame &&
      (await rehearser.scan({}, frame)).forms.flatMap((inner) => inner.fields).find(({ multiline }) => multiline);
    const inner = field && (await frame.use(scanScript).describe(field.ref));
    if (inner && holder)
      inputs.splice(1, 0, {
        field,
        target: { ...inner.target, frames: [...(flow.frames ?? place.frames ?? []), holder.target] },
      });
  }
  return inputs;
}

/** Puts a distinct value into each input, and gives the flow with those that took one. */
export async function fillInputs(probe: Probe, start: Flow, inputs: Input[], form: Form): Promise<Flow> {
  const { rehearser } = probe;
  const { run, tab, loaded } = rehearser;
  let flow = start;
  const started = Date.now();
  const hasText = inputs.some(({ field }) => field.kind === 'text');
  for (const input of inputs) {
    const { kind, options, required, filled } = input.field;
    const isOptionalWidget = hasText && kind !== 'text' && (!required || filled);
    const isLate = kind === 'choice' && !options && Date.now() - started > CHOOSING.totalMs + loaded.tookMs;
    if ((isLate && (!required || filled)) || (isOptionalWidget && probe.widgets === 'left')) continue;
    if (isOptionalWidget && form.buttons.length > 0) probe.widgets = 'tried';
    // An earlier choice may have hidden it.
    if (kind !== 'file' && flow !== start && !(await lookExactly(run, input.target))) continue;
    try {
      const param = `#${flow.steps.length}`;
      const entry = await entryFor(probe, input, param, flow.steps.length, form);
      if (!entry) continue;
      const { value, step, next, ...facts } = entry;
      const row = flow.row && { others: flow.row.others, hint: flow.row.hint };
      const steps: TraceStep[] = [
        { step, ...facts, row, form: { title: form.title }, exchanges: [] },
        ...(next ? [{ step: next, exchanges: [] }] : []),
      ];
      const values = { ...flow.values, [param]: value };
      await rehearser.perform(
        steps.map((each) => each.step),
        values,
        false,
      );
      flow = { ...flow, values, steps: [...flow.steps, ...steps] };
    } catch (error) {
      // A field that will not take a value is left out of the tool.
      if (!(error instanceof RoteError) || run.signal.aborted || tab.closed.aborted) throw error;
    }
  }
  return flow;
}

/** A value for one field, the step that enters it, and the one that completes that. */
interface Entry extends Pick<TraceStep, 'step' | 'field' | 'offered'> {
  value: unknown;
  next?: Step;
}

async function entryFor(
  probe: Probe,
  input: Input,
  param: string,
  seed: number,
  form: Form,
): Promise<Entry | undefined> {
  const { field, target, transfer } = input;
  const value = { param };
  const sample = sampleValue(parameterFor(field), seed);
  const isTags = namesTags(`${field.label} ${field.placeholder}`);
  if (field.kind === 'toggle') return { field, value: !field.checked, step: { do: 'set_checked', target, value } };
  if (field.kind === 'file') return { field, value: sample, step: { do: 'upload', target, value } };
  if (field.kind === 'text') {
    // A tag is added by Enter, which in a real form would submit it.
    const addsTag = isTags && !form.native && form.fields.length > 1 && !field.multiline;
    return {
      field,
      value: sample,
      step: { do: 'fill', target, value },
      ...(addsTag && { next: { do: 'press', key: 'Enter', when: param } }),
    };
  }
  const asText = (): Promise<Entry | undefined> =>
    entryFor(probe, { ...input, field: { ...field, kind: 'text' } }, param, seed, form);
  if (field.typeable && isTags && !field.required) return asText();
  const options =
    field.options ??
    (await offeredBy(probe, input)).map((option, _index, all) => ({ ...option, text: optionName(option, all) }));
  const choice = optionToTry(options) ?? optionToTry(options.map((option) => ({ ...option, selected: false })));
  if (!choice) return field.typeable ? asText() : undefined;
  return {
    field,
    offered: field.options ? undefined : options.map(({ text }) => text),
    value: field.multiple ? [choice] : choice,
    step: { do: 'select', target, value },
    next: transfer && { do: 'click', target: transfer, when: param },
  };
}

async function offeredBy({ rehearser }: Probe, { field, target }: Input): Promise<Option[]> {
  const { run } = rehearser;
  const trigger = handleOf(rehearser, field.ref);
  const hasValue = (options: Option[]): boolean => optionToTry(options) !== undefined;
  let options = await openPopup(run, trigger, target.description, hasValue);
  const filter = hasValue(options) ? undefined : await inPage(trigger.frame).focusedFilter(field.ref);
  for (const letter of filter ? CHOOSING.letters : []) {
    if (hasValue(options)) break;
    await typeInto(run, handleOf(rehearser, filter as number), letter, target.description);
    options = await awaitOptions(run, trigger, hasValue, CHOOSING.suggestionMs);
  }
  if (filter && field.typeable) await typeInto(run, handleOf(rehearser, filter), '', target.description);
  await closePopup(run, trigger, options, target.description);
  return options;
}
