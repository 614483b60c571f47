import { actionOf } from '../language/actions.ts';
import type { Plan } from '../model/plan.ts';
import { isIdentifier, noteRowLinks, routeFor, wordsBelow } from '../model/routes.ts';
import type { Site } from '../model/site.ts';
import { isLoneToggle } from '../model/toggles.ts';
import { queryOf, routeOf, segmentsOf } from '../recipe/address.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { listReadBy, recordVariablesOf, rowParametersOf } from '../recipe/records.ts';
import { variablesOf } from '../recipe/url-template.ts';
import type { Act } from './act.ts';

/** Frees a demonstration from the record that it was given on, by what the app's other tools and its lists know. */

/** A segment's index or a query key. */
type Part = number | string;

/** A part of the address that names a record, and the value that another record has there. */
interface Naming {
  part: Part;
  other?: string;
  recipe?: Recipe;
}

function partOf(address: string, part: Part): string | undefined {
  return typeof part === 'number' ? segmentsOf(address)[part] : (queryOf(address).get(part) ?? undefined);
}

/** Where the address has the record of a known tool's view. */
function namingBy(recipe: Recipe, url: string): Naming[] {
  const name = recordVariablesOf(recipe).at(-1);
  const template = new URL(url).origin + recipe.view.url;
  const segments = segmentsOf(template);
  const [key] = [...queryOf(template)].find(([, value]) => value === `{${name}}`) ?? [];
  const part = key ?? segments.indexOf(`{${name}}`);
  const [value, other] = [partOf(url, part), recipe.sample?.[name ?? '']];
  const leadsThere = (key ? segments : segments.slice(0, Number(part))).every(
    (segment, index) => segment === partOf(url, index) || variablesOf(segment).length > 0,
  );
  if (!name || !value || !leadsThere || (key && segments.length !== segmentsOf(url).length)) return [];
  // `/issues/new` is no issue.
  const isAlike = isIdentifier(value) || (!actionOf(value) && other !== undefined && !isIdentifier(String(other)));
  return isAlike ? [{ part, recipe, ...(other !== undefined && other !== value && { other: String(other) }) }] : [];
}

/** The one part in which the addresses of other records differ from this one. */
function namingAmong(others: string[], url: string): Naming[] {
  const parts: Part[] = [...segmentsOf(url).keys(), ...queryOf(url).keys()];
  return others.flatMap((other) => {
    const [part, ...more] = parts.filter((each) => ![undefined, partOf(url, each)].includes(partOf(other, each)));
    return part === undefined || more.length > 0 ? [] : { part, other: partOf(other, part) };
  });
}

/** The links of the rows from which the work's page was opened. */
export function siblingsOf(approach: Act[]): string[] {
  const { seen, url } = approach.findLast((act) => act.seen?.row?.isRecord && act.seen.control.href) ?? {};
  return seen?.row?.links.flatMap((link) => (URL.canParse(link, url) ? new URL(link, url).href : [])) ?? [];
}

export class Generaliser {
  private readonly namings: Naming[];

  /** `others` are the like addresses of other records. */
  constructor(
    private readonly url: string,
    private readonly known: Recipe[],
    private readonly others: string[],
  ) {
    const isPlainView =
      queryOf(url).size === 0 &&
      known.some(({ view, intent }) => view.url === routeOf(url) && /^(list|search|create)$/.test(intent.effect));
    const byTools = isPlainView ? [] : known.flatMap((recipe) => namingBy(recipe, url));
    this.namings = [...byTools, ...namingAmong(others, url)];
  }

  /** Tells the site which part of the address names a record, where it would take that for a fixed word or a place. */
  inform({ routes }: Site): void {
    const { url } = this;
    noteRowLinks(routes, this.others);
    const route = routeFor(routes, url);
    const last = route.variables.at(-1);
    const isOwnPage =
      last?.kind === 'place' &&
      typeof last.part === 'number' &&
      isIdentifier(last.value) &&
      wordsBelow(route).length === 0;
    const part = this.namings[0]?.part ?? (isOwnPage ? last.part : undefined);
    if (part === undefined) return;
    const start = new URL(url);
    if (typeof part === 'string') {
      routes.names[`${routeOf(url)}?${part}`] ??= '';
      start.searchParams.delete(part);
      routes.start = start.href;
      return;
    }
    const upTo = (count: number): string => new RegExp(`^([/#]+[^/#]+){${count}}`).exec(routeOf(url))?.[0] ?? '';
    routes.names[upTo(part + 1)] ??= '';
    routes.start = start.origin + upTo(part);
  }

  /** A row of a list that the app's tools know is a parameter, whether or not the agent has named it. */
  withKnownRows(acts: Act[]): Act[] {
    const lists = this.known.flatMap((recipe) => [
      listReadBy(recipe),
      ...rowParametersOf(recipe).map(({ list }) => list),
    ]);
    return acts.map((act) => {
      const { row } = act.seen ?? {};
      const isKnown = row?.isRecord && lists.some((list) => list?.rows === row.list.rows);
      const first = acts.find(({ seen }) => seen?.row?.key === row?.key);
      return isKnown && !act.rowParam ? { ...act, rowParam: first?.rowParam ?? `#row${first?.id}` } : act;
    });
  }

  /** The plan with another record to be replayed on, and with its own record wherever a step opens a page of that. */
  vary(plan: Plan): Plan {
    const variables = variablesOf(plan.view).filter((name) => plan.required.includes(name));
    const variableFor = (text?: string): string | undefined => variables.findLast((name) => plan.values[name] === text);
    const steps = plan.steps.map((each) => {
      if (each.step.do !== 'open') return each;
      const url = each.step.url.replace(/(?<=[/=])[^/?&#=]+(?=[/?&#]|$)/g, (text) =>
        variableFor(text) ? `{${variableFor(text)}}` : text,
      );
      return { ...each, step: { ...each.step, url } };
    });
    const { part, other } = this.namings.find((naming) => naming.other) ?? {};
    const name = part === undefined || isLoneToggle(plan) ? undefined : variableFor(partOf(this.url, part));
    return { ...plan, steps, variation: { ...(name && { [name]: other }), ...plan.variation } };
  }

  /** A read also takes a record's name, where a known one on that record does. */
  withLookup(recipe: Recipe): Recipe {
    const { view, parameters } = this.namings.find((naming) => naming.recipe?.view.lookup)?.recipe ?? {};
    const { lookup } = view ?? {};
    const param = recordVariablesOf(recipe).at(-1);
    const { properties } = recipe.parameters;
    const described = parameters?.properties[lookup?.param ?? ''];
    if (
      !lookup ||
      !param ||
      !described ||
      recipe.risk !== 'safe' ||
      !variablesOf(lookup.url).every((name) => name in properties)
    )
      return recipe;
    return {
      ...recipe,
      view: { ...recipe.view, lookup: { ...lookup, param } },
      parameters: { ...recipe.parameters, properties: { ...properties, [param]: described } },
    };
  }
}
