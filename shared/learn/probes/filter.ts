import type { Form, ScannedList } from '../../page/scan/page-map.ts';
import { queryOf } from '../../recipe/address.ts';
import type { Step } from '../../recipe/step.ts';
import { reachesServer } from '../held-writes.ts';
import { EMPTY_FLOW, type Place } from '../observation.ts';
import { act, chooseSubmit } from './act.ts';
import { fillInputs, inputsOf } from './fill.ts';
import type { Probe } from './probe.ts';

/** Tries a lone dropdown beside a list. It is a filter if choosing changes the rows and writes nothing. */
export async function observeChoiceFilter(
  probe: Probe,
  place: Place,
  form: Form,
  { list }: ScannedList,
): Promise<string> {
  const { bench, exploration } = probe;
  const before = String(await bench.page.rowKeys(list));
  const inputs = await inputsOf(probe, place, EMPTY_FLOW, form);
  let flow = await fillInputs(probe, place, EMPTY_FLOW, inputs, form);
  const [[name, parameter] = []] = Object.entries(flow.parameters);
  if (!name || !parameter) return 'nothing: no option to choose';
  await bench.settle();
  bench.forget();
  const hasChanged = async (): Promise<boolean> => String(await bench.page.rowKeys(list)) !== before;
  const submit = (await hasChanged())
    ? undefined
    : (form.buttons.find(({ submits }) => submits) ?? chooseSubmit(form.buttons));
  const target = submit && (await bench.describe(submit.ref, place, flow));
  if (target) ({ flow } = await act(probe, flow, { do: 'click', target, when: name } satisfies Step, '', 0));
  probe.tripwire.expectRows(bench.page.rowKeys(list).catch(() => []));
  if (bench.writes.some(reachesServer) || !(await hasChanged())) return 'nothing: the rows stayed';
  // Where the address holds the option's own text, the address can do the choosing.
  const queryKey = parameter.enum && [...queryOf(bench.tab.url)].find(([, value]) => value === flow.args[name])?.[0];
  const isAlike = form.fields[0]?.options?.every(({ text, value }) => text === value);
  exploration.observations.push({
    kind: 'filter',
    place,
    filter: { name, parameter, ...(queryKey && isAlike ? { queryKey } : { steps: flow.steps }) },
  });
  return `a filter by ${name}`;
}
