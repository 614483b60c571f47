import { actionOf } from '../language/actions.ts';
import type { Field } from '../recipe/target.ts';
import { DELETES, judgeWrite } from '../risk/write.ts';
import { labelsOf, reachesServer, rowOf, type Trace } from '../trace/trace.ts';
import { ownWrites } from './changes.ts';
import { withFieldNames } from './columns.ts';
import { subjectOf } from './deeds.ts';
import { isOnFalseRow } from './list-evidence.ts';
import { withLookup } from './lookup.ts';
import { nounWords, UNNAMED } from './nouns.ts';
import type { Operation } from './operation.ts';
import { type Plan, planOf } from './plan.ts';
import { readOf, step } from './reads.ts';
import type { Site } from './site.ts';

/** The share of its page's weight that the reading of one record keeps. */
const WORTH = {
  /** People list and search before they read one record. */
  record: 0.9,
  /** A page below a record's own says less of it. */
  pageBelow: 0.8,
  /** A record's tab is worth just enough for a tick, one step from the start page. */
  tab: 0.48,
  /** An editor lacks what cannot be changed, such as comments, so a page for viewing comes before it. */
  editor: 0.85,
  besideRecord: 0.3,
  /** Away from the start page, records whose type has no name are mostly part of the layout. */
  unnamed: 0.4,
  nearStart: 0.8,
};

/** A record's page, or the panel that a click on its row opened. */
export function recordOf(site: Site, trace: Trace, shown: Field[]): Operation[] {
  const { place } = trace;
  const fields = withFieldNames(shown, site.language);
  const opening = planOf(site, trace);
  const [row, type] = [rowOf(trace), subjectOf(site, opening)];
  if (!type || isOnFalseRow(site, trace)) return [];
  const tab = row ? undefined : labelsOf(trace).at(-1);
  if (tab !== undefined) return tabOf(site, opening, fields, type, tab);
  const plan = { ...opening, steps: [...opening.steps, step({ do: 'read', fields })] };
  const worth =
    place.weight *
    (row && place.record ? WORTH.besideRecord : row || /\}\/?$/.test(plan.view) ? WORTH.record : WORTH.pageBelow) *
    (actionOf(place.via) === 'edit' ? WORTH.editor : 1) *
    (type === UNNAMED && place.weight < WORTH.nearStart ? WORTH.unnamed : 1);
  const likeness = `get ${type} ${row ? trace.values[row.param] : (place.record ?? place.url)}`;
  const read = { ...readOf(site, plan, 'get', type, row?.list.rows), worth, likeness };
  const writes = ownWrites(trace.steps.at(-1)?.exchanges ?? [], site.background).filter(reachesServer);
  const [write] = writes;
  if (!write) return [trace.steps.length === 0 ? { ...read, plan: withLookup(site, plan), evidence: 'done' } : read];
  // A click that writes is never safe. If the write is dangerous or deletes, the click did not open the record at all.
  const judgements = writes.map((request) => judgeWrite({ labels: [], request, page: place.url }));
  if (judgements.some(({ danger, caution }) => danger || caution === DELETES)) return [];
  const changes = [{ step: trace.steps.length - 1, write }];
  // The worth is divided by the writes, so that a click wins over a double click that writes twice.
  return [
    {
      ...read,
      effect: 'act',
      verb: 'open',
      changes,
      judgement: { caution: 'opening a record writes' },
      worth: worth / writes.length,
    },
  ];
}

/**
 * Reads the part of a record that a tab shows. It waits first, since the previous part shows until the tab has loaded.
 */
function tabOf(site: Site, opening: Plan, fields: Field[], type: string, label: string): Operation[] {
  const object = nounWords(label).join('_');
  const steps = [...opening.steps, step({ do: 'wait_for' }), step({ do: 'read', fields })];
  const read = readOf(site, withLookup(site, { ...opening, steps }), 'get', type, object);
  return object ? [{ ...read, object, worth: opening.place.weight * WORTH.tab }] : [];
}
