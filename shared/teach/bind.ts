import { unusedName } from '../language/words.ts';
import type { InputField } from '../page/scan/page-map.ts';
import { hashData } from '../recipe/hash.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Field } from '../recipe/target.ts';
import { wordingOf } from '../risk/control.ts';
import type { Doings } from '../trace/exchange.ts';
import { inputOf, isActive, type TraceStep } from '../trace/trace.ts';
import { type Act, givenValue, type Sighting, targetInRow } from './act.ts';

const KINDS: Partial<Record<Step['do'], InputField['kind']>> = {
  fill: 'text',
  select: 'choice',
  set_checked: 'toggle',
  upload: 'file',
};

/** Leaves out the links that only led to where the work begins. The first act that remains has the view's address. */
export function withoutApproach(acts: Act[], namesAll: boolean): Act[] {
  const isWork = ({ step, seen, param, rowParam, isFixed, writes }: Act): boolean =>
    !/^(click|hover|open)$/.test(step.do) ||
    Boolean(param ?? rowParam ?? (namesAll && !isFixed && seen?.row?.isRecord)) ||
    (writes.length > 0 && step.do !== 'open' && !seen?.control.href);
  const work = acts.findIndex(isWork);
  const start = acts.findLastIndex(({ step, seen, url }, index) => {
    const next = acts[index + 1];
    const hasLed = step.do === 'open' || (seen?.control.href !== undefined && next?.url !== url);
    return next !== undefined && hasLed && (work < 0 || index < work);
  });
  return acts.slice(start + 1);
}

/** What a trace keeps of the element that a step acts on. Enter in a field presses its form's button. */
export function factsOf(step: Step, seen: Sighting | undefined): Partial<TraceStep> {
  if (!seen) return {};
  const { control, field, submit, row, plain } = seen;
  const kind = KINDS[step.do];
  const isName = row?.isRecord && row.target.locators.length === 0;
  const pressed =
    step.do === 'press' ? /Enter/i.test(step.key) && submit : /click|set_checked/.test(step.do) && !isName && control;
  return {
    ...(pressed && { label: wordingOf({ ...pressed, tooltip: pressed.label ? '' : pressed.tooltip }) }),
    ...(!plain && { control: { kind: control.kind, hint: control.hint, checked: control.checked } }),
    ...(field && kind && { field: { ...field, kind }, form: { title: '' } }),
    ...(row && { row: { others: row.others, hint: row.hint } }),
  };
}

/** Acts as the steps of a trace. An agent names what varies. With `namesAll`, every value and every record's row does. */
export function bind(acts: Act[], namesAll: boolean): Doings {
  const values: Arguments = {};
  const rows = new Map<string, string>();
  const readNames = new Set<string>();
  const steps: TraceStep[] = [];
  for (const [index, act] of acts.entries()) {
    const { seen, offered, danger } = act;
    const isLast = !acts.slice(index + 1).some(isActive);
    let { step } = act;
    if (step.do === 'read' && step.fields) {
      const fields = step.fields.map((field) => {
        const name = unusedName(field.name, (each) => readNames.has(each));
        readNames.add(name);
        return { ...field, name };
      });
      step = { ...step, fields };
    } else if (seen?.row && 'target' in step && step.target && step.do !== 'read') {
      const { key, isRecord } = seen.row;
      // A row may be the record that an earlier step typed.
      const unnamed =
        namesAll && isRecord && !act.isFixed
          ? (Object.keys(values).findLast((name) => values[name] === key) ?? `#row${index}`)
          : undefined;
      const param = act.rowParam ?? rows.get(key) ?? unnamed;
      if (param) values[param] ??= key;
      if (param) rows.set(key, param);
      step = { ...step, target: targetInRow(act, param ? { param } : undefined) ?? step.target };
    }
    // A key goes to the field that was filled, whatever else has had the focus since.
    const wasEntered = seen?.field && acts.slice(0, index).some((each) => each.seen?.ref === seen.ref);
    if (step.do === 'press' && !step.target && wasEntered && !seen.row?.isRecord)
      step = { ...step, target: seen.target };
    const previous = steps.at(-1);
    const when = previous && !isLast && completes(act, acts[index - 1] as Act) ? inputOf(previous) : undefined;
    const value = givenValue(act);
    const picksRow = step.do === 'set_checked' && step.target.row !== undefined && !isLast;
    // A step's own text cannot hold a file or several options.
    const needsName = step.do === 'upload' || (Array.isArray(value) && value.length > 1);
    if (when) step = { ...step, when };
    else if (value !== undefined && (act.param || needsName || (namesAll && !picksRow && !act.isFixed))) {
      const param = act.param ?? `#${index}`;
      // A replay makes up its own file.
      values[param] ??= step.do === 'upload' ? {} : value;
      step = { ...step, value: { param } } as Step;
    }
    // A box that saves as it is ticked is a toggle, not a field.
    const isToggle = step.do === 'set_checked' && isLast;
    steps.push({ step, ...factsOf(step, seen), ...(isToggle && { form: undefined }), offered, danger, exchanges: [] });
  }
  return { steps, values };
}

/** Reads that follow one another are one step, which gives one record and one list. */
export function joinReads(acts: Act[]): Act[] {
  const joined: Act[] = [];
  for (const act of acts) {
    const [earlier, { step }] = [joined.at(-1), act];
    const own = earlier?.step;
    if (!earlier || own?.do !== 'read' || step.do !== 'read' || hashData([own.target]) !== hashData([step.target])) {
      joined.push(act);
      continue;
    }
    const isNew = (field: Field): boolean => !own.fields?.some((other) => hashData(other) === hashData(field));
    const fields = [...(own.fields ?? []), ...(step.fields ?? []).filter(isNew)];
    // Of two lists, a result has only ever held the later.
    const read = { ...own, ...step, ...(fields.length > 0 && { fields }) };
    joined.splice(-1, 1, { ...earlier, step: read, writes: [...earlier.writes, ...act.writes] });
  }
  return joined;
}

/** Enter after a tag, or the button that moves a picker's choice: a step that only completes the one before it. */
function completes({ step, seen }: Act, previous: Act): boolean {
  if (step.do === 'press') return seen === undefined || seen.ref === previous.seen?.ref;
  return step.do === 'click' && seen !== undefined && seen.ref === previous.seen?.transfer?.ref;
}
