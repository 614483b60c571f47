import { queryOf } from '../../recipe/address.ts';
import { isInApp } from '../../recipe/app.ts';
import type { Parameter } from '../../recipe/recipe.ts';
import type { Step } from '../../recipe/step.ts';
import type { Field, List } from '../../recipe/target.ts';
import { plural, spoken } from '../nouns.ts';
import type { Filter, ListObservation, Place, SearchObservation } from '../observation.ts';
import { routeFor } from '../routes.ts';
import { VERB_BY_STATE } from '../toggles.ts';
import {
  type Address,
  addressOf,
  type Candidate,
  entityOf,
  type Knowledge,
  observed,
  type ToolKind,
} from './candidate.ts';

const PAGING: Record<string, Parameter> = {
  limit: { type: 'integer', minimum: 1, description: 'The most rows to return; 50 when absent' },
  offset: { type: 'integer', minimum: 0, description: 'How many rows to skip' },
};

function withQuery(url: string, key: string, name: string): string {
  const pair = `${encodeURIComponent(key)}={${name}}`;
  const [, head = '', tail = ''] = /#!?\//.test(url) ? ['', url, ''] : (/^([^#]*)(.*)$/.exec(url) as string[]);
  return `${head}${head.replace(/^.*#/, '').includes('?') ? '&' : '?'}${pair}${tail}`;
}

function filtersAt(knowledge: Knowledge, place: Place, taken: string[]): Filter[] {
  const all = observed(knowledge, 'filter')
    .filter((each) => each.place.url === place.url)
    .map(({ filter }) => filter);
  return all.filter(
    ({ name }, index) =>
      !taken.includes(name) && !(name in PAGING) && all.findIndex((other) => other.name === name) === index,
  );
}

/** Rows tell a model the id that other tools take, and name a checkbox by the state it sets. */
function enriched(knowledge: Knowledge, list: List, link: unknown): List {
  const record =
    typeof link === 'string' && isInApp(knowledge.app, link)
      ? routeFor(knowledge.routes, link).variables.findLast(({ kind }) => kind === 'record')
      : undefined;
  const toggle = observed(knowledge, 'write').find(
    ({ flow, state }) => state && flow.row?.list.rows === list.rows,
  )?.state;
  const fields = list.fields.flatMap((field): Field[] => {
    if (field.name === 'checked') return toggle ? [{ ...field, name: toggle }] : [field];
    const addsId =
      field.read === 'href' && record?.name.endsWith('id') && !list.fields.some(({ name }) => name === record.name);
    return addsId && record ? [{ ...field, name: record.name, part: record.part }, field] : [field];
  });
  return { ...list, fields };
}

function readingTool(
  knowledge: Knowledge,
  observation: ListObservation | SearchObservation,
  address: Address,
  steps: Step[],
  link: unknown,
): Omit<Candidate, 'name' | 'description' | 'effect' | 'worth'> & { returns: string; filters: string } {
  const { place, flow } = observation;
  const list = enriched(knowledge, observation.list, link);
  const filters = filtersAt(knowledge, place, Object.keys({ ...address.properties, ...flow.parameters }));
  const holder = place.frames && {
    description: 'the framed page',
    locators: [{ by: 'css' as const, selector: 'html' }],
    frames: place.frames,
  };
  return {
    entity: entityOf(observation.clues),
    risk: 'safe',
    url: filters.reduce((url, { name, queryKey }) => (queryKey ? withQuery(url, queryKey, name) : url), address.url),
    properties: {
      ...flow.parameters,
      ...Object.fromEntries(filters.map(({ name, parameter }) => [name, parameter])),
      ...address.properties,
      ...PAGING,
    },
    required: [...flow.required, ...address.required],
    steps: [
      ...filters.flatMap((filter) => filter.steps ?? []),
      ...steps,
      { do: 'read', list, ...(holder && { target: holder }) },
    ],
    outcome: [],
    sample: { ...address.sample, ...flow.args },
    place,
    returns: `Each row has ${list.fields.map(({ name }) => name).join(', ')}.`,
    filters: filters.length > 0 ? `, optionally by ${filters.map(({ name }) => spoken(name)).join(', ')}` : '',
  };
}

function within({ container, record }: Address, place: Place): string {
  return record ? ` of one ${spoken(entityOf(place.clues))}` : container ? ` in one ${spoken(container)}` : '';
}

/** Where the app remembers the last search, a list would hold only its results. */
function clearingSearch(knowledge: Knowledge, { place, list }: ListObservation): Step[] {
  const search = observed(knowledge, 'search').find(
    (each) => each.isRemembered && each.place.url === place.url && each.list.rows === list.rows,
  );
  const steps = search?.flow.steps.map((step) => (step.do === 'fill' ? { ...step, value: '' } : step));
  return steps ? [{ do: 'wait_for' }, ...steps] : [];
}

export const listTools: ToolKind = (knowledge) =>
  observed(knowledge, 'list').flatMap((observation): Candidate[] => {
    const { place, flow, rows, list, primary, score } = observation;
    const address = addressOf(knowledge, place);
    const steps = [...flow.steps, ...clearingSearch(knowledge, observation)];
    const { returns, filters, ...tool } = readingTool(knowledge, observation, address, steps, rows[0]?.url);
    const leadsOut = rows.every(({ url }) => typeof url === 'string' && !isInApp(knowledge.app, url));
    if (!primary && (leadsOut || rows.length < 2)) return [];
    const owner = address.record && entityOf(place.clues);
    // A side list that nothing names is furniture.
    if (!primary && (tool.entity === 'item' || tool.entity === owner || tool.entity in VERB_BY_STATE)) return [];
    return [
      {
        ...tool,
        name: `list_${owner ? `${owner}_` : ''}${plural(tool.entity)}`,
        description: `List ${spoken(plural(tool.entity))}${within(address, place)}${filters}. ${returns}`,
        effect: 'list',
        expects: place.setup ? [] : rows.slice(0, 1).map((row) => String(row[list.key])),
        worth:
          place.weight *
          (primary ? 0.95 : place.record ? 0.3 : 0.47) *
          (rows.length > 1 || place.setup ? 1 : place.weight === 1 || rows[0]?.url ? 0.8 : 0.45) *
          (tool.entity === 'item' && place.weight < 1 ? 0.4 : 1) *
          Math.min(1, 0.6 + score / 16),
        // A list that follows the person from page to page is one list.
        identity: `list ${list.rows} ${rows.map((row) => row[list.key])}`,
        isProven: steps.length === 0,
      },
    ];
  });

export const searchTools: ToolKind = (knowledge) =>
  observed(knowledge, 'search').map((observation): Candidate => {
    const { place, flow, resultUrl, found, list } = observation;
    const key = resultUrl && [...queryOf(resultUrl)].find(([, value]) => value === flow.args.query)?.[0];
    // The address does the search only if it gives the same rows, which validation then checks.
    const address = addressOf(knowledge, key && resultUrl ? { ...place, url: resultUrl } : place);
    if (key) address.url = withQuery(address.url, key, 'query');
    // The rows that a page first loads would pass for the answer to a query typed before they came.
    const typing: Step[] = [{ do: 'wait_for' }, ...flow.steps];
    const link = observed(knowledge, 'list').find(
      (each) => each.list.rows === list.rows && each.place.url === place.url,
    )?.rows[0]?.url;
    const { returns, filters, ...tool } = readingTool(knowledge, observation, address, key ? [] : typing, link);
    return {
      ...tool,
      name: `search_${plural(tool.entity)}`,
      description: `Search ${spoken(plural(tool.entity))}${within(address, place)} by text${filters}. ${returns}`,
      effect: 'search',
      expects: found.slice(0, 10),
      worth: place.weight * 0.93,
      identity: key ? `search ${address.url}` : `search ${JSON.stringify(flow.steps)} ${list.rows} ${found}`,
    };
  });
