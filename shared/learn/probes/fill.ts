import { inPage } from '../../engine/context.ts';
import { frameBehind, lookExactly } from '../../engine/find.ts';
import { typeInto } from '../../engine/steps/fill.ts';
import { awaitOptions, closePopup, openPopup } from '../../engine/steps/select.ts';
import type { Option } from '../../page/choices.ts';
import type { Form, InputField } from '../../page/scan/page-map.ts';
import scanScript from '../../page/scan/scan.gen.ts';
import type { Parameter } from '../../recipe/recipe.ts';
import { sampleValue } from '../../recipe/sample.ts';
import type { Step } from '../../recipe/step.ts';
import type { Target } from '../../recipe/target.ts';
import { RoteError } from '../../result/result.ts';
import { isSearchField } from '../../risk/search.ts';
import { namesTags, optionToTry, parameterFor, parameterName } from '../inputs.ts';
import type { Flow, Place } from '../observation.ts';
import { isFiling } from '../plan/priorities.ts';
import { routeFor } from '../routes.ts';
import type { Probe } from './probe.ts';

export interface Input {
  field: InputField;
  target: Target;
  transfer?: Target;
}

/** Each script-built dropdown costs about a second to try, so of the optional ones only a few are. */
const MOST_POPUPS = 4;
/** After this long, a form's remaining optional choices are left out. */
const CHOOSING_MS = 4000;
/** An autocomplete offers nothing until it is given a letter. */
const COMMON_LETTERS = ['a', 'e'];
const SUGGESTION_MS = 500;
const FALLBACK_NAMES: Record<InputField['kind'], string> = {
  text: 'title',
  choice: 'option',
  toggle: 'checked',
  file: 'file',
};

/** The form's fields with their targets, taken before typing changes how they look. An editor in a frame counts as one. */
export async function inputsOf({ bench }: Probe, place: Place, flow: Flow, form: Form): Promise<Input[]> {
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
  for (const field of fields.filter((each) => popups.indexOf(each) < MOST_POPUPS)) {
    const target = await bench.describe(field.ref, place, flow);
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
        transfer: field.transfer ? await bench.describe(field.transfer, place, flow) : undefined,
      });
  }
  for (const ref of form.frames.slice(0, 2)) {
    const [frame, holder] = [await frameBehind(bench.handleOf(ref)), await bench.page.describe(ref)];
    const field =
      frame && (await bench.scan({}, frame)).forms.flatMap((inner) => inner.fields).find(({ multiline }) => multiline);
    const inner = field && (await frame.use(scanScript).describe(field.ref));
    if (inner && holder)
      inputs.splice(1, 0, { field, target: { ...inner.target, frames: [...(place.frames ?? []), holder.target] } });
  }
  return inputs;
}

/** Puts a distinct value into each input, and gives the flow with those that took one. */
export async function fillInputs(probe: Probe, place: Place, start: Flow, inputs: Input[], form: Form): Promise<Flow> {
  const { bench, exploration } = probe;
  const { variables } = routeFor(exploration.routes, place.url);
  const inAddress = variables.map(({ name }) => name);
  const naming = [
    ...variables.filter(({ kind }) => kind === 'record'),
    ...(start.row ? [{ name: start.row.list.key, value: start.row.key }] : []),
  ];
  let flow = start;
  const started = Date.now();
  for (const input of inputs) {
    const { kind, options, required: isRequired, filled } = input.field;
    if (kind === 'choice' && !options && (!isRequired || filled) && Date.now() - started > CHOOSING_MS + bench.loadMs)
      continue;
    const taken = [...inAddress, ...Object.keys(flow.parameters)];
    // A field that holds the record's name renames it, whatever it is labelled.
    const renamed = naming.find(({ name, value }) => value === input.field.value && name !== 'id');
    const field = renamed ? { ...input.field, label: renamed.name, placeholder: '' } : input.field;
    const name = parameterName(field, taken, field.multiline ? 'text' : FALLBACK_NAMES[kind]);
    // An earlier choice may have hidden it.
    if (kind !== 'file' && flow !== start && !(await lookExactly(bench.run, input.target))) continue;
    try {
      const entry = await entryFor(probe, input, name, taken.length, form);
      if (!entry) continue;
      const args = { ...flow.args, [name]: entry.value };
      await bench.perform(entry.steps, args, false);
      const required =
        input.field.required && !input.field.filled && input.field.kind !== 'toggle'
          ? [...flow.required, name]
          : flow.required;
      flow = {
        ...flow,
        args,
        required,
        steps: [...flow.steps, ...entry.steps],
        parameters: { ...flow.parameters, [name]: entry.parameter },
      };
    } catch (error) {
      // A field that will not take a value is left out of the tool.
      if (!(error instanceof RoteError) || bench.run.signal.aborted || bench.tab.closed.aborted) throw error;
    }
  }
  return flow;
}

async function entryFor(
  probe: Probe,
  input: Input,
  name: string,
  seed: number,
  form: Form,
): Promise<{ parameter: Parameter; value: unknown; steps: Step[] } | undefined> {
  const { field, target, transfer } = input;
  const value = { param: name };
  const parameter = parameterFor(field);
  if (field.kind === 'toggle')
    return { parameter, value: !field.checked, steps: [{ do: 'set_checked', target, value }] };
  if (field.kind === 'file')
    return { parameter, value: sampleValue(parameter, seed), steps: [{ do: 'upload', target, value }] };
  if (field.kind === 'text') {
    // A tag is added by Enter, which in a real form would submit it.
    const addsTag =
      !form.native && form.fields.length > 1 && !field.multiline && namesTags(`${field.label} ${field.placeholder}`);
    const enter: Step[] = addsTag ? [{ do: 'press', key: 'Enter', when: name }] : [];
    return { parameter, value: sampleValue(parameter, seed), steps: [{ do: 'fill', target, value }, ...enter] };
  }
  const asText = { ...input, field: { ...field, kind: 'text' as const } };
  if (field.typeable && namesTags(`${field.label} ${field.placeholder}`) && !field.required)
    return entryFor(probe, asText, name, seed, form);
  const options = field.options ?? (await offeredBy(probe, input));
  const choice = optionToTry(options) ?? optionToTry(options.map((option) => ({ ...option, selected: false })));
  if (!choice) return field.typeable ? entryFor(probe, asText, name, seed, form) : undefined;
  const move: Step[] = transfer ? [{ do: 'click', target: transfer, when: name }] : [];
  return {
    parameter: parameterFor(
      field,
      options.filter((option) => optionToTry([{ ...option, selected: false }])).map(({ text }) => text),
    ),
    value: field.multiple ? [choice] : choice,
    steps: [{ do: 'select', target, value }, ...move],
  };
}

async function offeredBy({ bench }: Probe, { field, target }: Input): Promise<Option[]> {
  const { run } = bench;
  const trigger = bench.handleOf(field.ref);
  const hasValue = (options: Option[]): boolean => optionToTry(options) !== undefined;
  let options = await openPopup(run, trigger, target.description, hasValue);
  const filter = hasValue(options) ? undefined : await inPage(trigger.frame).focusedFilter(field.ref);
  for (const letter of filter ? COMMON_LETTERS : []) {
    if (hasValue(options)) break;
    await typeInto(run, bench.handleOf(filter as number), letter, target.description);
    options = await awaitOptions(run, trigger, hasValue, SUGGESTION_MS);
  }
  if (filter && field.typeable) await typeInto(run, bench.handleOf(filter), '', target.description);
  await closePopup(run, trigger, options, target.description);
  return options;
}
