import { actionOf } from '../../language/actions.ts';
import type { Control, Form, PageMap, ScannedList } from '../../page/scan/page-map.ts';
import type { Target } from '../../recipe/target.ts';
import { searchEvidence } from '../../risk/search.ts';
import { EMPTY_FLOW, type Flow, meet, ROW, type Stop } from '../exploration.ts';
import { isAboutRows, isOnRecord, type Probe } from '../probe.ts';
import { planControl } from './controls.ts';
import { planForm, standsAlone } from './forms.ts';
import { planRowLink } from './links.ts';
import { CLOSENESS, PRIORITY } from './priorities.ts';
import { nameLink } from './vouching.ts';

/** Queues what a freshly opened page offers. The rows of `passedOver` are not tried here. */
export async function planPage(probe: Probe, place: Stop, map: PageMap, passedOver: ScannedList[]): Promise<void> {
  // The controls in the start page's frame keep the full weight, even if the page inside it has less.
  const frame = place.isStart ? { ...place, weight: 1 } : place;
  const [leading] = map.lists.filter((list) => !passedOver.includes(list));
  const rowFlows = map.lists.map((list) => (passedOver.includes(list) ? undefined : rowFlow(list)));
  // Lists after the first are side matter, and so is any list on a record's own page.
  const placeFor = (list?: number): Stop =>
    list === undefined || (map.lists[list] === leading && isAboutRows(probe, place))
      ? place
      : { ...place, weight: place.weight * CLOSENESS.sideList };
  // All else on the page of a new record is part of its form, and some apps store a draft each time that it is opened.
  const entries = entriesOn(place, map);
  const isEntryPage = entries.length > 0 && !leading;
  for (const form of isEntryPage ? entries : map.forms) {
    const flow = form.list === undefined ? EMPTY_FLOW : rowFlows[form.list];
    if (flow) await planForm(probe, placeFor(form.list), flow, form, map);
  }
  const onRecord = isOnRecord(probe, place, EMPTY_FLOW);
  const formButtons = map.forms
    .filter(({ fields }) => fields.some(({ kind }) => kind !== 'toggle'))
    .flatMap(({ buttons }) => buttons.filter((button) => !isTab(button) && !(onRecord && standsAlone(button))));
  const inForms = new Set(formButtons.map(({ ref }) => ref));
  for (const control of map.controls.filter(({ ref, href }) => !inForms.has(ref) && (href || !isEntryPage))) {
    const flow = control.list === undefined ? EMPTY_FLOW : rowFlows[control.list];
    if (flow) await planControl(probe, control.inChrome ? frame : placeFor(control.list), flow, control, map);
  }
  const flow = leading && rowFlows[map.lists.indexOf(leading)];
  if (!leading || !flow?.row || !isAboutRows(probe, place)) return;
  if (leading.count > 1 || place.weight === 1) planRowGestures(probe, place, flow, leading);
  // A row may name its address without holding a link to it.
  const { url } = leading.rows.find((row) => row[leading.list.key] === flow.row?.key) ?? {};
  if (typeof url === 'string' && !map.controls.some(({ href }) => href === url))
    planRowLink(probe, place, flow, nameLink(url, flow.row.key), map, leading);
}

/** A tab in a form shows more of its fields, unless it sends the form to do so. */
function isTab({ kind, submits }: Control): boolean {
  return kind === 'tab' && !submits;
}

/** The forms of a page that was opened to make a record. */
function entriesOn({ via, record }: Stop, { forms }: PageMap): Form[] {
  return actionOf(via) === 'create' && !record ? forms.filter(takesEntry) : [];
}

/** On the page of a new record, rows that lead nowhere are a part of its form, such as a grid of rights. */
export function withoutFormRows(place: Stop, map: PageMap): PageMap {
  const isLinked = map.lists.some(({ rows }) => rows.some(({ url }) => url !== undefined));
  if (isLinked || entriesOn(place, map).length === 0) return map;
  const isOutside = ({ list }: { list?: number }): boolean => list === undefined;
  return { ...map, lists: [], forms: map.forms.filter(isOutside), controls: map.controls.filter(isOutside) };
}

export function takesEntry(form: Form): boolean {
  return !form.inChrome && form.fields.some(({ kind }) => kind === 'text' || kind === 'file') && !searchEvidence(form);
}

export function rowFlow({ list, sample, hint }: ScannedList): Flow | undefined {
  if (!sample) return undefined;
  const { key, like } = sample;
  return { steps: [], values: { [ROW]: key }, row: { list, key, others: like ? [like] : [], hint } };
}

function planRowGestures({ exploration }: Probe, place: Stop, flow: Flow, { list, isClickable }: ScannedList): void {
  if (meet(exploration, `rows ${list.rows} ${list.fields.map(({ name }) => name)}`) > 0) return;
  const target: Target = {
    description: 'the name',
    locators: [],
    row: { list, key: { param: ROW } },
    ...(place.frames && { frames: place.frames }),
  };
  // A row that is a link is followed as one, and a click on it would open one more record.
  const gestures = list.fields.some(({ read }) => read === 'href')
    ? ({ hover: PRIORITY.rowGesture } as const)
    : ({
        hover: PRIORITY.create,
        right_click: PRIORITY.create,
        double_click: isClickable ? PRIORITY.rowGesture : PRIORITY.record,
        click: isClickable ? PRIORITY.create + 1 : PRIORITY.rowGesture,
      } as const);
  for (const [gesture, priority] of Object.entries(gestures)) {
    exploration.jobs.push({
      kind: 'control',
      place,
      flow,
      step: { do: gesture as 'hover' | 'right_click' | 'double_click' | 'click', target },
      label: `${gesture} on a row`,
      priority: priority * place.weight,
      watched: list,
    });
  }
}
