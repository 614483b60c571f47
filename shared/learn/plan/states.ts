import { viewKey } from '../../model/routes.ts';
import type { Row } from '../../page/rows.ts';
import type { Exploration, Stop } from '../exploration.ts';
import { CLOSENESS, PRIORITY } from './priorities.ts';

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
