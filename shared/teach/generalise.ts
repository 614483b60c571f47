import { actionOf } from '../language/actions.ts';
import { wordsOf } from '../language/words.ts';
import { changesIn } from '../model/changes.ts';
import { type Plan, withoutParameters } from '../model/plan.ts';
import { isIdentifier, noteRowLinks, routeFor, showsRecord, wordsBelow } from '../model/routes.ts';
import type { Site } from '../model/site.ts';
import { isLoneToggle } from '../model/toggles.ts';
import { routeOf } from '../recipe/address.ts';
import { withParameterNames } from '../recipe/parameters.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { listReadBy, recordVariablesOf, rowParametersOf } from '../recipe/records.ts';
import { variablesOf } from '../recipe/url-template.ts';
import { inputOf, rowOf, type Scan } from '../trace/trace.ts';
import { type Act, givenValue } from './act.ts';
import { confirmsName, type Evidence, type Naming, namingsOf, partOf, placesIn } from './namings.ts';

/** Makes a demonstration work on other records than the one it was shown on, using the app's other tools and lists. */

/** The links of the rows from which the work's page was opened. */
export function siblingsOf(approach: Act[]): string[] {
  const { seen, url } =
    approach.findLast((act) => !act.isFixed && act.seen?.row?.isRecord && act.seen.control.href) ?? {};
  return seen?.row?.links.flatMap((link) => (URL.canParse(link, url) ? new URL(link, url).href : [])) ?? [];
}

export class Generaliser {
  private readonly namings: Naming[];

  constructor(
    private readonly url: string,
    private readonly evidence: Evidence,
  ) {
    this.namings = namingsOf(url, evidence);
  }

  /**
   * Tells the `Site` which part of the address names a record, where it would take that for a fixed word or a place.
   */
  inform({ routes }: Site): void {
    const { url, evidence } = this;
    const upTo = (count: number): string => new RegExp(`^([/#]+[^/#]+){${count}}`).exec(routeOf(url))?.[0] ?? '';
    noteRowLinks(routes, evidence.others);
    for (const { part, noun = '' } of placesIn(url, evidence.known)) routes.names[upTo(Number(part) + 1)] ||= noun;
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
    routes.names[upTo(part + 1)] ||= this.namings.find((naming) => naming.part === part && naming.noun)?.noun ?? '';
    routes.start = start.origin + upTo(part);
  }

  /** A row of a list that the app's tools know is a parameter, whether or not the agent has named it. */
  withKnownRows(acts: Act[]): Act[] {
    const lists = this.evidence.known.flatMap((recipe) => [
      listReadBy(recipe),
      ...rowParametersOf(recipe).map(({ list }) => list),
    ]);
    return acts.map((act) => {
      const { row } = act.seen ?? {};
      const isKnown = row?.isRecord && lists.some((list) => list?.rows === row.list.rows);
      const first = acts.find(({ seen }) => seen?.row?.key === row?.key);
      return isKnown && !act.rowParam && !act.isFixed
        ? { ...act, rowParam: first?.rowParam ?? `#row${first?.id}` }
        : act;
    });
  }

  /**
   * The plan with another record to replay on. Where an `open` step names the record shown, that becomes the parameter.
   */
  vary(shown: Plan): Plan {
    const plan = this.withNameConfirmed(shown);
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
    // Another record's page would not have the rows that this one has.
    const name =
      part === undefined || isLoneToggle(plan) || rowOf(plan) ? undefined : variableFor(partOf(this.url, part));
    return { ...plan, steps, variation: { ...(name && { [name]: other }), ...plan.variation } };
  }

  /** A record's name that is typed to confirm uses the record's own parameter, not a second one. */
  private withNameConfirmed(plan: Plan): Plan {
    const { acts } = this.evidence;
    const name = acts.filter((act) => confirmsName(act, acts, this.url)).map(givenValue)[0];
    const holdsName = (param?: string): boolean =>
      param !== undefined && name !== undefined && plan.values[param] === name;
    const [variable, typed] = [variablesOf(plan.view).find(holdsName), plan.steps.map(inputOf).find(holdsName)];
    if (!variable || !typed || variable === typed) return plan;
    const steps = withParameterNames(plan.steps, (param) => (param === typed ? variable : param));
    return { ...withoutParameters(plan, [typed]), steps };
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

/**
 * Makes a name in the query optional where the page neither shows nor sends it. Apps served by one script carry a
 * page's name along in links to pages that are about something else.
 */
export function withCarriedNameOptional(plan: Plan, { routes, background }: Site, scan?: Scan): Plan {
  const route = routeFor(routes, plan.place.url);
  const { name = '', value = '', part } = route.variables.at(-1) ?? {};
  const parameter = plan.properties[name];
  if (!scan || !parameter || typeof part !== 'string' || isIdentifier(value)) return plan;
  const said = wordsOf(`${scan.title} ${scan.heading}`);
  const write = changesIn(plan, background).at(-1)?.write;
  const isMentioned =
    wordsOf(value).some((word) => said.includes(word)) && (!write || Object.values(write.sent).includes(value));
  if (isMentioned || showsRecord(route) || route.words.some(actionOf)) return plan;
  return {
    ...plan,
    properties: { ...plan.properties, [name]: { ...parameter, default: value } },
    required: plan.required.filter((each) => each !== name),
  };
}
