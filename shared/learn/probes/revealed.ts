import { actionOf } from '../../language/actions.ts';
import { opensRecord } from '../../model/changes.ts';
import { noteNamedLinks } from '../../model/routes.ts';
import type { Control } from '../../page/scan/page-map.ts';
import { wordingOf } from '../../risk/control.ts';
import { isVerb } from '../../risk/words.ts';
import { reachesServer } from '../../trace/trace.ts';
import { type ControlJob, type Flow, meet } from '../exploration.ts';
import { planControl } from '../plan/controls.ts';
import { planRowLink } from '../plan/links.ts';
import { rowFlow } from '../plan/page.ts';
import { planForPickedRow, withPick } from '../plan/picked.ts';
import { CLOSENESS, isMoreMenu, opensSections } from '../plan/priorities.ts';
import { forPickedRow } from '../plan/selection.ts';
import { nameLink } from '../plan/vouching.ts';
import { isOnRecord, keepTrace, type Probe } from '../probe.ts';
import type { Effect } from './act.ts';
import { fieldsOfPane } from './pane.ts';

const REVEALED = {
  /** Where more controls appear, such as the symbols of a picker, only those that say what they do are tried. */
  plainItems: 10,
  items: 40,
};

/** Notes the record or the list that a control brought onto the page, and queues the controls that it did. */
export async function followRevealed(
  probe: Probe,
  { place, step, control }: ControlJob,
  { flow, fresh, taken, pane }: Effect,
): Promise<string> {
  const { rehearser, exploration } = probe;
  const { controls, lists, namedLinks } = fresh;
  const isPointing = step.do === 'hover' || step.do === 'right_click';
  // A row's menu names its record too.
  const isMenu =
    control !== undefined && (control.kind === 'opener' || isMoreMenu(wordingOf(control))) && !opensRecord(flow);
  const panel = flow.row && !isPointing && !isMenu ? await rehearser.page.detailOfPanel(flow.row.key) : undefined;
  const isOpened = flow.steps.length === 1 && opensRecord(flow);
  const fields = panel?.fields ?? (pane && isOpened ? fieldsOfPane(pane) : undefined);
  const bringsLists = control && control.kind !== 'opener' && !flow.row && !place.record && lists.length > 0;
  noteNamedLinks(exploration.routes, namedLinks);
  const last = {
    ...taken,
    after: { ...taken.after, fields, ...(bringsLists && { lists, namedLinks }) },
  };
  keepTrace(probe, place, { ...flow, steps: flow.steps.map((each) => (each === taken ? last : each)) });
  const list = bringsLists ? lists.find((each) => meet(exploration, `list ${each.list.rows}`) === 0) : undefined;
  const row = list && rowFlow(list);
  const link = list?.rows.find((each) => each[list.list.key] === list.sample?.key)?.url;
  if (list && row?.row && typeof link === 'string')
    planRowLink(probe, place, row, nameLink(link, row.row.key), fresh, list);
  const isLong = controls.length > REVEALED.plainItems;
  const isTelling = (item: Control): boolean =>
    item.href !== undefined || actionOf(wordingOf(item)) !== undefined || isVerb(wordingOf(item));
  const isPick = flow.row !== undefined && flow.steps.length === 1 && control?.checked === false;
  // After a row is ticked, the controls that appear in the row came from hovering over it, and not from the tick.
  const isOfRow = ({ standing }: Control): boolean => isPick && /^(row|state|name)$/.test(standing ?? '');
  const items = controls.filter((item) => (!isLong || isTelling(item)) && !isOfRow(item)).slice(0, REVEALED.items);
  // The engine points at a row by itself when its control is hidden.
  const path: Flow =
    step.do === 'hover' && flow.steps.length === 1 ? { ...flow, steps: [] } : isPick ? withPick(flow) : flow;
  const isAppMenu = control?.kind === 'tab' || (isLong && !isOnRecord(probe, place, flow));
  const weight = place.weight * (isAppMenu || (control?.kind === 'toggle' && !isPick) ? CLOSENESS.appMenu : 1);
  // A menu is often drawn at the end of the page, far from the navigation that it belongs to.
  const placed = (item: Control): Control =>
    control && opensSections(control) && item.href ? { ...item, standing: item.standing ?? 'menu' } : item;
  for (const item of items.map(placed))
    await planControl(probe, { ...place, weight }, path, forPickedRow(item, path), fresh);
  if (isPick || (isOpened && controls.length > 0)) await planForPickedRow(probe, place, path, await rehearser.scan());
  return fields ? 'a record panel' : `${items.length} more controls`;
}

/** A tab on a record's page shows a part of that record, which its page does not until then. */
export async function noteTab(probe: Probe, { place }: ControlJob, { flow, taken, writes }: Effect): Promise<void> {
  const { page } = probe.rehearser;
  if (taken.after.movedTo || writes.some(reachesServer) || !(await page.hasFreshText())) return;
  const { fields } = await page.detailOfPage(place.record ?? '');
  keepTrace(probe, place, { ...flow, steps: [{ ...taken, after: { ...taken.after, fields } }] });
}
