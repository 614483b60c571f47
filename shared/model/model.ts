import { actionOf } from '../language/actions.ts';
import type { App } from '../recipe/app.ts';
import type { Effect } from '../recipe/recipe.ts';
import { inputOf, reachesServer, rowOf, type Trace } from '../trace/trace.ts';
import { isAgreed } from './agreement.ts';
import { changesIn } from './changes.ts';
import { filtersIn } from './filters.ts';
import { translatorFor } from './glossary.ts';
import { formsOf } from './inflection.ts';
import { CLUE_WEIGHTS, nounOf, spoken } from './nouns.ts';
import type { Operation } from './operation.ts';
import { withParentNamed } from './parents.ts';
import { type Plan, planOf } from './plan.ts';
import { type Beside, listOf, shownRead } from './reads.ts';
import { recordOf } from './record-reads.ts';
import { recordVariable, routeFor, showsRecord } from './routes.ts';
import { isSearch, searchOf } from './searches.ts';
import { type Site, siteOf } from './site.ts';
import { isUnplaced } from './unplaced.ts';
import { isRowGone, writeOf } from './writes.ts';

export interface RecordType {
  name: string;
  plural: string;
  /** Each field that the page shows or takes, with its path in the app's traffic where that is known. */
  fields: Record<string, string | undefined>;
  /** Where its id is: a path in the traffic, else a variable of an address. */
  id?: string;
  /** The field that people call a record by. */
  key?: string;
  views: string[];
  /** Every way to do each thing, the most wanted first. */
  operations: Operation[];
  /** What a listed type usually offers, and no trace shows. */
  gaps: Effect[];
}

/** What traces show of an app. The most wanted type is first. */
export interface AppModel {
  types: RecordType[];
  /** It keeps its data in the browser. */
  isLocal: boolean;
}

const USUAL_EFFECTS: Effect[] = ['search', 'get', 'create', 'update', 'delete'];
export const EFFECTS_BY_ACTION: Record<string, Effect> = {
  create: 'create',
  edit: 'update',
  rename: 'update',
  delete: 'delete',
};

export function modelOf(app: App, traces: Trace[]): AppModel {
  const site = siteOf(app, traces);
  const writing = new Set(site.writes.map(({ trace }) => trace));
  const found = traces
    .filter((trace) => (writing.has(trace) && !isSearch(trace)) || (trace.source !== 'explored' && !trace.scan))
    .map((trace) => operationOf(site, planOf(site, trace)));
  const tried = found.flatMap(({ changes }) => changes).filter(({ write }) => write.method !== '*');
  const isLocal = tried.length > 0 && !tried.some(({ write }) => reachesServer(write));
  // What an app with a server keeps in the browser after a click is a selection or a preference.
  const isPreference = ({ plan, changes, effect }: Operation): boolean =>
    plan.source === 'explored' &&
    !isLocal &&
    !changes.some(({ write }) => reachesServer(write)) &&
    (effect === 'toggle' || !(plan.steps.some(inputOf) || isRowGone(plan)));
  const shown = found.filter(
    (operation) => operation.verb !== '' && !isPreference(operation) && !isUnplaced(site, operation),
  );
  const operations = [
    ...readsIn(
      site,
      traces.filter(({ source }) => source === 'explored'),
      shown,
    ),
    ...shown,
  ];
  return { types: typesOf(site, operations), isLocal };
}

/** What a plan does. A name that its proposer gave says that best. */
export function operationOf(site: Site, plan: Plan, changes = changesIn(plan, site.background)): Operation {
  const operation = changes.length > 0 ? writeOf(site, plan, changes) : shownRead(site, plan);
  const [verb = '', ...rest] = plan.name?.split('_') ?? [];
  const effect = (changes.length > 0 && EFFECTS_BY_ACTION[actionOf(verb) ?? '']) || operation.effect;
  const type = nounOf([
    { text: rest.join(' '), weight: CLUE_WEIGHTS.given },
    { text: spoken(operation.type), weight: 1 },
  ]);
  return plan.name
    ? { ...operation, type, effect, ...(effect !== operation.effect && { verb, object: undefined }) }
    : operation;
}

function readsIn(site: Site, traces: Trace[], writes: Operation[]): Operation[] {
  // A button that swaps its label says nothing of the box in its row.
  const toggles = writes.filter(
    ({ effect, plan }) => effect === 'toggle' && plan.steps.at(-1)?.control?.kind === 'toggle',
  );
  const states = new Map(
    toggles.map(({ plan }) => [rowOf(plan)?.list.rows ?? '', plan.steps.map(inputOf).at(-1) as string]),
  );
  const filters = traces.flatMap((trace) => filtersIn(site, trace).map((filter) => ({ url: trace.place.url, filter })));
  const searches = traces.filter(isSearch);
  const besideOf = ({ place: { url } }: Trace): Beside => ({
    filters: filters.filter((each) => each.url === url).map(({ filter }) => filter),
    states,
    searches: searches.filter(({ place }) => place.url === url),
  });
  const records = traces.flatMap((trace) => {
    const isOwnPage = trace.scan && showsRecord(routeFor(site.routes, trace.place.url));
    const fields = isOwnPage ? trace.scan?.fields : trace.steps.at(-1)?.after?.fields;
    return fields ? recordOf(site, trace, fields) : [];
  });
  return [
    ...site.lists
      .filter(({ trace }) => traces.includes(trace))
      .flatMap((list) => listOf(site, list, besideOf(list.trace))),
    ...searches.flatMap((trace) => searchOf(site, trace, besideOf(trace))),
    ...records,
  ];
}

export function typesOf(site: Site, all: Operation[]): RecordType[] {
  const translate = translatorFor(site, all);
  const nouns = all.map(({ type }) => translate(type));
  const formsFor = (noun: string): ReturnType<typeof formsOf> => formsOf(noun, nouns, site.language);
  const sorted = all
    .map((each) => withParentNamed(site, each))
    .map((each) => ({ ...each, type: formsFor(translate(each.type)).one, owner: each.owner && translate(each.owner) }))
    .sort((first, second) => second.worth - first.worth);
  return [...new Set(sorted.map(({ type }) => type))].map((name): RecordType => {
    const ofType = sorted.filter(({ type }) => type === name);
    const operations = ofType.map((each) => ({ ...each, isDoubtful: !isAgreed(site, each, ofType) }));
    const key = operations.flatMap(({ plan }) =>
      plan.steps.flatMap(({ step }) => (step.do === 'read' && step.list?.key) || []),
    )[0];
    const page = operations.find(({ effect }) => effect === 'get')?.plan.place.url;
    const effects = operations.map(({ effect, verb }) => (verb === 'open' ? 'get' : effect));
    return {
      name,
      plural: formsFor(name).many,
      fields: fieldsIn(operations),
      id: operations.find(({ join }) => join?.id)?.join?.id ?? (page && recordVariable(site.routes, page)?.name),
      key,
      views: [...new Set(operations.map(({ plan }) => routeFor(site.routes, plan.place.url).template))],
      operations,
      gaps: effects.includes('list') ? USUAL_EFFECTS.filter((effect) => !effects.includes(effect)) : [],
    };
  });
}

function fieldsIn(operations: Operation[]): RecordType['fields'] {
  const fields: RecordType['fields'] = {};
  for (const { plan, join, changes, effect } of operations) {
    const read = plan.steps.flatMap(({ step }) => (step.do === 'read' ? (step.list?.fields ?? step.fields ?? []) : []));
    for (const { name } of read) fields[name] ||= join?.columns[name];
    const typed = changes.flatMap(({ write }) => write.typed);
    for (const name of /^(create|update|toggle)$/.test(effect) ? plan.steps.flatMap((each) => inputOf(each) ?? []) : [])
      fields[name] ||= typed.find(({ param }) => param === name)?.path || undefined;
  }
  return fields;
}
