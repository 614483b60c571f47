import { isId, type Lookup } from '../recipe/recipe.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { holdsOnlyRecent } from './list-evidence.ts';
import { spoken } from './nouns.ts';
import { addressOf, type Plan } from './plan.ts';
import { recordVariable } from './routes.ts';
import type { Listed, Site } from './site.ts';

/** The plan of a record's page, which also takes the name under which a list shows that record. */
export function withLookup(site: Site, plan: Plan): Plan {
  // A list of the latest records lacks most names, and may hide a second record of a name that it has.
  const [lookup] = site.lists
    .filter((listed) => !holdsOnlyRecent(listed))
    .flatMap((listed) => lookupIn(site, listed, plan) ?? []);
  const parameter = lookup && plan.properties[lookup.param];
  if (!parameter) return plan;
  const description = `${parameter.description}, or its exact ${spoken(lookup.list.key)}`;
  return { ...plan, lookup, properties: { ...plan.properties, [lookup.param]: { ...parameter, description } } };
}

function lookupIn(site: Site, { trace, primary, list, rows }: Listed, plan: Plan): Lookup | undefined {
  const { place } = trace;
  const own = recordVariable(site.routes, plan.place.url);
  const [key, link] = [
    list.fields.find(({ name }) => name === list.key),
    list.fields.find(({ read }) => read === 'href'),
  ];
  const isPlain = primary && trace.steps.length === 0 && !place.frames && !place.setup && list.key !== 'id';
  if (!own || !key || !link || !isPlain) return undefined;
  const linked = rows.map((row) => (typeof row.url === 'string' ? recordVariable(site.routes, row.url) : undefined));
  const opened = linked.find(
    (each, index) => each?.value === own.value && rows[index]?.[list.key] === plan.place.record,
  );
  const shape = /^\d+$/.test(own.value) ? {} : { length: own.value.length };
  // Where a name could pass for an id, the wrong record might be read.
  const areDistinct = rows.every(
    (row, index) => isId(linked[index]?.value ?? '', shape) && !isId(String(row[list.key]), shape),
  );
  const { view } = addressOf(site, place);
  const isReached = variablesOf(view).every((name) => name !== own.name && name in plan.properties);
  if (!opened || !areDistinct || !isReached) return undefined;
  return {
    param: own.name,
    ...shape,
    url: view,
    list: { ...list, fields: [key, { ...link, name: 'id', part: opened.part }] },
  };
}
