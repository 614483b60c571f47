import { isInApp } from '../recipe/app.ts';
import type { Step } from '../recipe/step.ts';
import type { Field, List } from '../recipe/target.ts';
import { labelsOf, reachesServer, type Trace, type TraceStep } from '../trace/trace.ts';
import { cluesOfPage, cluesOfRows } from './clues.ts';
import { containerOf, subjectOf } from './deeds.ts';
import type { Filter } from './filters.ts';
import { identityOf, viewShape } from './identity.ts';
import { holdsOnlyRecent, holdsRecords } from './list-evidence.ts';
import { nounOf, UNNAMED } from './nouns.ts';
import type { Operation } from './operation.ts';
import { listedAt } from './places.ts';
import { addressOf, type Plan, planOf, withPaging } from './plan.ts';
import { recordVariable } from './routes.ts';
import { isStartList, type Listed, type Site } from './site.ts';
import { VERB_BY_STATE } from './toggles.ts';

/** The share of its page's weight that a list keeps. */
const WORTH = {
  list: 0.95,
  /** A side list is worth just enough for a tick on the start page. One beside a record is not. */
  sideList: 0.47,
  besideRecord: 0.3,
  /** One row may be no list at all, unless it has a link or the person chose its page. */
  linkedRow: 0.8,
  loneRow: 0.45,
  /** Away from the start page, rows whose type has no name are mostly part of the layout. */
  unnamed: 0.4,
  /** A list's base worth, and what it gains for each point of its scan's score. */
  doubtfulList: 0.6,
  perPoint: 0.0625,
};

/** What the traces of a page show beside its list. */
export interface Beside {
  filters: Filter[];
  /** The state that a checkbox in its rows sets, by the rows' selector. */
  states: Map<string, string>;
  /** Its searches. */
  searches: Trace[];
}

export function step(taken: Step): TraceStep {
  return { step: taken, exchanges: [] };
}

export function withQuery(url: string, key: string, name: string): string {
  const pair = `${encodeURIComponent(key)}={${name}}`;
  const [, head = '', tail = ''] = /#!?\//.test(url) ? ['', url, ''] : (/^([^#]*)(.*)$/.exec(url) as string[]);
  return `${head}${head.replace(/^.*#/, '').includes('?') ? '&' : '?'}${pair}${tail}`;
}

/** Adds to each row the id that other tools take, and names its checkbox by the state that it sets. */
function enriched(
  { app, routes }: Site,
  { list, rows }: Pick<Listed, 'list' | 'rows'>,
  state: string = 'checked',
): List {
  const link = rows[0]?.url;
  const id = typeof link === 'string' && isInApp(app, link) ? recordVariable(routes, link) : undefined;
  const addsId = id?.name.endsWith('id') && !list.fields.some(({ name }) => name === id.name);
  const fields = list.fields.flatMap((field): Field[] => {
    if (field.name === 'checked') return [{ ...field, name: state }];
    return id && addsId && field.read === 'href' ? [{ ...field, name: id.name, part: id.part }, field] : [field];
  });
  return { ...list, fields };
}

/** The plan with the rows' ids in each list that it reads from its first page. */
export function withRowIds(site: Site, plan: Plan): Plan {
  const steps = plan.steps.map((each) => {
    if (each.step.do !== 'read' || !each.step.list) return each;
    const { list } = each.step;
    const { rows = [] } = listedAt(site, plan, list.rows) ?? {};
    return { ...each, step: { ...each.step, list: enriched(site, { list, rows }) } };
  });
  return { ...plan, steps };
}

/** A plan that first sets the page's filters, and at the end reads a list. */
export function reading(site: Site, plan: Plan, list: Listed, { filters: all, states }: Beside): Plan {
  const { frames } = plan.place;
  const filters = all.filter(
    ({ name }, index) =>
      !(name in plan.properties) &&
      !/^(limit|offset)$/.test(name) &&
      all.findIndex((other) => other.name === name) === index,
  );
  const target = frames && {
    description: 'the framed page',
    locators: [{ by: 'css' as const, selector: 'html' }],
    frames,
  };
  return withPaging({
    ...plan,
    view: filters.reduce((url, { name, queryKey }) => (queryKey ? withQuery(url, queryKey, name) : url), plan.view),
    properties: { ...plan.properties, ...Object.fromEntries(filters.map(({ name, parameter }) => [name, parameter])) },
    steps: [
      ...filters.flatMap(({ steps = [] }) => steps.map(step)),
      ...plan.steps,
      step({ do: 'read', list: enriched(site, list, states.get(list.list.rows)), ...(target && { target }) }),
    ],
  });
}

export function readOf(
  site: Site,
  plan: Plan,
  effect: 'list' | 'search' | 'get',
  type: string,
  ...scope: unknown[]
): Operation {
  const isOwned = effect !== 'get' && addressOf(site, plan.place).required.some((name) => plan.required.includes(name));
  const owner = isOwned ? subjectOf(site, { ...plan, steps: [] }) : undefined;
  const identity = identityOf(effect, viewShape(plan), plan.place.frames?.length, ...scope);
  const deed = {
    effect,
    type,
    verb: effect,
    owner,
    container: containerOf(site, plan),
    ...(effect !== 'get' && { number: 'many' as const }),
  };
  return { ...deed, identity, plan, changes: [], judgement: {}, worth: plan.place.weight };
}

/** The record in the start page's address becomes the default for its parameter. */
function withStartDefaults(site: Site, plan: Plan): Plan {
  const { required, values } = addressOf(site, plan.place);
  const defaulted = required.map((name) => [name, { ...plan.properties[name], default: values[name] }]);
  return {
    ...plan,
    properties: { ...plan.properties, ...Object.fromEntries(defaulted) },
    required: plan.required.filter((name) => !required.includes(name)),
  };
}

/** The steps of a search, with nothing to search for. */
export function clearing({ steps }: Trace): TraceStep[] {
  return steps.map((each) => step(each.step.do === 'fill' ? { ...each.step, value: '' } : each.step));
}

export function listOf(site: Site, found: Listed, beside: Beside): Operation[] {
  const { trace, rows, list, primary, score, join } = found;
  const { place } = trace;
  if (!holdsRecords(site, found)) return [];
  const plan = isStartList(trace, found) ? withStartDefaults(site, planOf(site, trace)) : planOf(site, trace);
  // Where the app remembers the last search, the list would hold only its results.
  const remembered = beside.searches.find(
    ({ steps }) =>
      steps.at(-1)?.after?.lists?.[0]?.list.rows === list.rows &&
      steps.some(
        ({ exchanges, after }) =>
          after?.isRemembered || exchanges.some((each) => !reachesServer(each) && each.typed.length > 0),
      ),
  );
  const steps = [...plan.steps, ...(remembered ? [step({ do: 'wait_for' }), ...clearing(remembered)] : [])];
  const type = nounOf(found.clues);
  const operation = readOf(
    site,
    reading(site, { ...plan, steps }, found, beside),
    'list',
    type,
    primary || list.rows,
    labelsOf(trace),
  );
  const leadsOut = rows.every(({ url }) => typeof url === 'string' && !isInApp(site.app, url));
  // A side list gives no tool if it leads out of the app, has one name only, or has no type of its own.
  if (
    !primary &&
    (leadsOut ||
      new Set(rows.map((row) => row[list.key])).size < 2 ||
      type === UNNAMED ||
      (type === operation.owner && place.weight < 1) ||
      type in VERB_BY_STATE)
  )
    return [];
  const keys = rows.map((row) => String(row[list.key]));
  const worth =
    place.weight *
    (primary ? WORTH.list : place.record ? WORTH.besideRecord : WORTH.sideList) *
    (rows.length > 1 || place.setup ? 1 : place.weight === 1 || rows[0]?.url ? WORTH.linkedRow : WORTH.loneRow) *
    (type === UNNAMED && place.weight < 1 ? WORTH.unnamed : 1) *
    // Rows that were joined to fetched records are certain to be a list.
    (join ? 1 : Math.min(1, WORTH.doubtfulList + score * WORTH.perPoint));
  const expects = place.setup ? [] : keys.slice(0, 1);
  return [
    {
      ...operation,
      isRecent: holdsOnlyRecent(found),
      worth,
      join,
      expects,
      likeness: `list ${join?.clue?.text} ${list.rows} ${keys}`,
      ...(steps.length === 0 && { evidence: 'done' }),
    },
  ];
}

/** The operation of a plan in which a person or an agent said what to read. */
export function shownRead(site: Site, plan: Plan): Operation {
  const steps = plan.steps.map((each) => each.step);
  const [list] = steps.flatMap((each) => (each.do === 'read' && each.list) || []);
  const effect = !list ? 'get' : steps.some((each) => each.do === 'fill') ? 'search' : 'list';
  const type = list
    ? nounOf(cluesOfRows(site, plan, list.rows))
    : (subjectOf(site, plan) ?? nounOf(cluesOfPage(site, plan.place)));
  const operation = readOf(
    site,
    plan,
    effect,
    type,
    steps.map((each) => (each.do === 'read' ? each : each.do)),
    labelsOf(plan),
  );
  return steps.some((each) => each.do === 'download') ? { ...operation, verb: 'download' } : operation;
}
