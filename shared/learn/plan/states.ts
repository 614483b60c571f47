import { actionOf } from '../../language/actions.ts';
import { viewKey } from '../../model/routes.ts';
import type { Row } from '../../page/rows.ts';
import type { Form } from '../../page/scan/page-map.ts';
import { CONJUNCTION } from '../../risk/words.ts';
import { type ControlJob, type Exploration, ROW, type Stop } from '../exploration.ts';
import type { Probe } from '../probe.ts';
import { CLOSENESS, PRIORITY } from './priorities.ts';
import { chooseSubmit } from './submit.ts';

const STATES = {
  field: /(^|_)(status|state|stage)$/,
  /** Each is one more record opened, which an app may note as read. */
  further: 2,
  /** Far from the start, the first record's actions are enough. */
  leastWeight: 0.5,
};

/** What can be done with a record depends on its state, so after one record's page come those of records in other states. */
export function planOtherStates({ traces, routes, jobs }: Exploration, place: Stop): void {
  if (!place.record || place.state || place.weight < STATES.leastWeight) return;
  const lists = traces.flatMap(({ scan }) => scan?.lists ?? []);
  const { list, rows = [] } = lists.find((each) => each.rows.some((row) => row[each.list.key] === place.record)) ?? {};
  const field = list?.fields.find(({ name }) => STATES.field.test(name))?.name;
  if (!list || !field) return;
  const isAlike = ({ url }: Row): boolean =>
    typeof url === 'string' && viewKey(routes, url) === viewKey(routes, place.url);
  const own = rows.find((row) => row[list.key] === place.record)?.[field];
  const others = rows.filter((row) => isAlike(row) && row[field] !== undefined && row[field] !== own);
  const byState = new Map(others.map((row) => [String(row[field]), row]));
  for (const [state, row] of [...byState].slice(0, STATES.further))
    jobs.push({
      kind: 'view',
      place: { ...place, url: String(row.url), record: String(row[list.key]), state },
      priority: PRIORITY.record * place.weight * CLOSENESS.otherState,
      label: `a record that is ${state}`,
    });
}

/** Where a row's Reply is sent by "Approve and reply", a row in another state has the plain button. */
export async function planOtherRows(
  { exploration, rehearser }: Probe,
  job: ControlJob,
  { buttons }: Form,
): Promise<void> {
  const { flow } = job;
  const { row } = flow;
  const label = chooseSubmit(buttons)?.label ?? '';
  // "Save and close" is the same on every row.
  if (!row || job.isOtherRow || actionOf(label) || label.split(CONJUNCTION).length < 2) return;
  const keys = await rehearser.page.rowKeys(row.list);
  // The row that is kept for the replay was chosen for being in the same state.
  for (const key of keys.filter((each) => each !== row.key && !row.others.includes(each)).slice(-STATES.further))
    exploration.jobs.push({
      ...job,
      flow: { ...flow, values: { ...flow.values, [ROW]: key }, row: { ...row, key, others: [] } },
      isOtherRow: true,
    });
}
