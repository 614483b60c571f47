import { actionOf } from '../../language/actions.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';
import { isVerb } from '../../risk/words.ts';
import type { ControlJob } from '../exploration.ts';
import { reachesServer } from '../held-writes.ts';
import { CLUE_WEIGHTS, listClues } from '../nouns.ts';
import type { Flow } from '../observation.ts';
import { planControl } from '../plan/controls.ts';
import { planRowLink } from '../plan/links.ts';
import { rowFlow } from '../plan/page.ts';
import { isOnRecord, nameLink } from '../plan/vouching.ts';
import { noteNamedLinks } from '../routes.ts';
import type { Effect } from './act.ts';
import type { Probe } from './probe.ts';

const MOST_MENU_ITEMS = 40;
const MOST_PLAIN_ITEMS = 10;

/** Notes the record, the list or the menu that a control brought onto the page. */
export async function followRevealed(
  probe: Probe,
  { place, step, control }: ControlJob,
  { flow, fresh, writes }: Effect,
): Promise<string> {
  const { bench, exploration } = probe;
  // What comes of a confirmation is no reading.
  if (flow.asked) return 'a confirmation that sent nothing to make a tool of';
  const detail =
    flow.row && step.do !== 'hover' && step.do !== 'right_click'
      ? await bench.page.detailOfPanel(flow.row.key)
      : undefined;
  if (detail)
    exploration.observations.push({
      kind: 'detail',
      place,
      flow,
      fields: detail.fields,
      writes: writes.filter(reachesServer),
    });
  // A tab may bring a list of its own.
  const isKnown = (rows: string): boolean =>
    exploration.observations.some((each) => each.kind === 'list' && each.list.rows === rows);
  noteNamedLinks(exploration.routes, fresh.namedLinks);
  const [list] =
    control && !flow.row && !place.record && control.kind !== 'opener'
      ? fresh.lists.filter((each) => !isKnown(each.list.rows))
      : [];
  if (list && control) {
    // Where the page shows no list to speak of, a tab's list is that of the app's records.
    const primary =
      control.kind === 'tab' &&
      !exploration.observations.some(
        (each) => each.kind === 'list' && each.primary && each.place.url === place.url && each.rows.length > 1,
      );
    const clues = listClues(list, primary ? place.clues : [{ text: control.label, weight: CLUE_WEIGHTS.address }]);
    const row = rowFlow(list, clues);
    const link = list.rows.find((each) => each[list.list.key] === list.sample?.key)?.url;
    if (row?.row && typeof link === 'string') planRowLink(probe, place, row, nameLink(link, row.row.key), fresh, list);
    exploration.observations.push({
      kind: 'list',
      place,
      flow,
      list: list.list,
      rows: list.rows,
      score: list.score,
      primary,
      clues,
    });
  }
  // Among many, such as the symbols of a picker, only those that say what they do are worth a try.
  const isTelling = (item: Control): boolean =>
    item.href !== undefined || actionOf(wordingOf(item)) !== undefined || isVerb(wordingOf(item));
  const items = fresh.controls
    .filter((item) => fresh.controls.length <= MOST_PLAIN_ITEMS || isTelling(item))
    .slice(0, MOST_MENU_ITEMS);
  // The engine points at a row by itself when its control is hidden.
  const path: Flow = step.do === 'hover' && flow.steps.length === 1 ? { ...flow, steps: [] } : flow;
  // Ticking a row reveals actions on every ticked row, and the person may have ticked others.
  // A long menu holds the app's every command, and few of them are about records.
  const isAppMenu = !isOnRecord(probe, place, flow) && fresh.controls.length > MOST_PLAIN_ITEMS;
  const weight = place.weight * (control?.kind === 'toggle' ? 0.5 : isAppMenu || control?.kind === 'tab' ? 0.6 : 1);
  for (const item of items) await planControl(probe, { ...place, weight }, path, item, fresh);
  return detail ? 'a record panel' : `${items.length} more controls`;
}
