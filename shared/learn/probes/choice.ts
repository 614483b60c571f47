import { lookExactly } from '../../engine/find.ts';
import { namesDestination } from '../../model/fields.ts';
import type { Control, Form, InputField } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';
import type { ControlJob } from '../exploration.ts';
import { namesFiling } from '../plan/priorities.ts';
import { isOnRecord, type Probe, retrace } from '../probe.ts';
import { rehearseForm } from './form.ts';

/** The items under a record's "Move to" or "Status" are the values of one parameter, and no operations of their own. */
export function offersValues(probe: Probe, { place, flow, control, isMenu }: ControlJob, items: Control[]): boolean {
  const wording = control ? wordingOf(control) : '';
  return (
    !isMenu && items.length > 1 && isOnRecord(probe, place, flow) && (namesDestination(wording) || namesFiling(wording))
  );
}

/** Rehearses a menu as a dropdown that saves itself. If it is none, its items get their own turn. */
export async function tryAsChoice(probe: Probe, job: ControlJob, items: Control[]): Promise<string> {
  const { rehearser, exploration } = probe;
  const { place, flow, step, label } = job;
  const kept = exploration.traces.length;
  rehearser.forget();
  await rehearser.show(place);
  await retrace(probe, flow);
  const opener = 'target' in step && step.target && (await lookExactly(rehearser.run, step.target));
  const found = opener
    ? await rehearseForm(probe, place, flow, formOf(opener.ref, label, items))
    : 'nothing: the menu is gone';
  if (!exploration.traces.slice(kept).some(({ steps }) => steps.some(({ field }) => field?.label === label)))
    exploration.jobs.push({ ...job, isMenu: true });
  return found;
}

/**
 * A menu as a form with one choice. Its items are given as options, since opening and closing it to read them may close
 * its parent menu too.
 */
function formOf(ref: number, label: string, items: Control[]): Form {
  const options = items.map((item, place) => ({ text: item.label, value: String(place), selected: false }));
  const texts = { hint: '', name: '', type: '', placeholder: '', value: '' };
  const flags = { filled: false, secret: false, multiline: false, multiple: false, typeable: false };
  const field: InputField = { ...texts, ...flags, ref, kind: 'choice', label, options, required: true, limits: {} };
  return {
    signature: label,
    title: '',
    fields: [field],
    buttons: [],
    frames: [],
    inChrome: false,
    inDangerZone: false,
  };
}
