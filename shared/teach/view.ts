import { actionOf } from '../language/actions.ts';
import { isIdentifier, isRoutingPair, newRoutes, noteRowLinks, routeFor } from '../model/routes.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Arguments } from '../recipe/recipe.ts';
import { matchUrl } from '../recipe/url-template.ts';
import { RoteError } from '../result/result.ts';
import type { Sighting } from './act.ts';

/** Keys that hold a secret, or only where someone had got to in a list. */
const PASSING_KEY =
  /token|secret|passw|signature|session|nonce|csrf|key$|^(sid|sig|code|auth|q|query|search|page|p|offset|cursor|utm_.*)$/i;

/** The route with the rest of the address's query, which may choose what the page shows. */
export function templateOf(route: string, address: string): string {
  const [, path = '', query = '', hash = ''] = /^([^?#]*)\??([^#]*)(.*)$/.exec(route) ?? [];
  const known = new URLSearchParams(query);
  const rest = [...new URL(address).searchParams].filter(
    ([key, value]) => value && !known.has(key) && !PASSING_KEY.test(key),
  );
  const pairs = [query, new URLSearchParams(rest).toString()].filter(Boolean).join('&');
  return `${path}${pairs && `?${pairs}`}${hash}`;
}

/** An address below its origin, as a template with no variables. */
export function pathOf(address: string): string {
  const { pathname, search, hash } = new URL(address);
  return templateOf(`${pathname}${hash}`.replace(/[{}]/g, encodeURIComponent), `http://app/${search}`);
}

/** A list of an app's sections, filters or kinds of new record has rows too, but their links name no record. */
export function leadsToSection({ control: { href }, row }: Sighting, from: string): boolean {
  if (!href || !row) return false;
  const links = row.links.flatMap((link) => (URL.canParse(link, from) ? new URL(link, from).href : []));
  const choosesPage = ([key, value]: [string, string]): boolean =>
    isRoutingPair(key, value) &&
    links.includes(href) &&
    links.filter((link) => queryOf(link).get(key) === value).length === 1;
  if (links.length > 1 && ([...queryOf(href)].some(choosesPage) || leadToBlankForms(links))) return true;
  const routes = newRoutes(from);
  noteRowLinks(routes, links);
  const { template, variables } = routeFor(routes, href);
  return variables.length === 0 && /^[a-z/_#!.-]*$/.test(template) && queryOf(href).size === 0;
}

/** Whether the links differ only in the kind of thing to create, as `/add/article` and `/add/event` do. */
function leadToBlankForms(links: string[]): boolean {
  const [first = [], ...others] = links.map(segmentsOf);
  const verb = first.findIndex((segment) => actionOf(segment) === 'create');
  const namesKind = (segments: string[]): boolean => {
    const differing = segments.findIndex((segment, index) => segment !== first[index]);
    return differing > verb && !isIdentifier(segments[differing] ?? '');
  };
  return verb >= 0 && others.every(namesKind);
}

/** The values that make a template into an address. */
export function variablesIn(template: string, address: string): Arguments {
  const { pathname, search, hash } = new URL(address);
  const shown = `${pathname}${template.replace(/#.*/, '').includes('?') ? search : ''}${template.includes('#') ? hash : ''}`;
  const values = matchUrl(template, shown, '/?(?:&.*)?$');
  if (values) return values;
  throw new RoteError(
    'invalid_input',
    `The view ${template} does not fit ${shown}, where the steps began.`,
    'Write that address with {name} in place of each part that varies.',
  );
}
