import { snakeCase, wordsOf } from '../language/words.ts';
import type { Control, PageMap } from '../page/scan/page-map.ts';
import { queryOf, routeOf } from '../recipe/address.ts';
import type { Parameter } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { List } from '../recipe/target.ts';
import type { Filter } from './observation.ts';
import { choosesPage, isIdentifier, type Routes } from './routes.ts';

/** These page, sort or search; they do not filter. */
const NOT_FILTERS =
  /^(p|page|offset|start|limit|per_?page|size|o|ot|order|order_?by|dir|direction|q|query|search|all|lang|locale|format|_.*)$/i;
/** Suffixes by which frameworks spell a comparison. */
const OPERATORS = new Set(['exact', 'eq', 'id', 'ids', 'in', 'filter', 'f']);
const MOST_FILTERS = 5;

export function filterName(key: string): string {
  return snakeCase(
    wordsOf(key)
      .filter((word) => !OPERATORS.has(word))
      .join(' '),
  );
}

/** A step that clicks the one of some like controls that a parameter names. */
export function clickByText(list: List, name: string, description: string): Step {
  return { do: 'click', target: { description, locators: [], row: { list, key: { param: name } } } };
}

export function examplesOf(labels: string[]): string {
  return `such as ${labels
    .slice(0, 3)
    .map((label) => `"${label.slice(0, 40)}"`)
    .join(', ')}`;
}

/** Links back to the same page that differ in one query key are that page's filters. */
export function linkFilters(
  routes: Routes,
  { url, controls }: Pick<PageMap, 'url' | 'controls'>,
  onlyShows: (link: Control) => boolean,
): Filter[] {
  const links = controls.filter(
    (control): control is Control & { href: string } =>
      control.href !== undefined &&
      routeOf(control.href) === routeOf(url) &&
      control.list === undefined &&
      onlyShows(control),
  );
  const optionsByKey = new Map<string, Map<string, Control>>();
  for (const link of links) {
    for (const [key, value] of queryOf(link.href)) {
      if (!value || NOT_FILTERS.test(key) || choosesPage(routes, url, [key, value])) continue;
      const options = optionsByKey.get(key) ?? new Map<string, Control>();
      optionsByKey.set(key, options);
      if (!options.has(value)) options.set(value, link);
    }
  }
  const filters = [...optionsByKey].flatMap(([key, options]): Filter[] => {
    const name = filterName(key);
    const values = [...options.keys()];
    if (!name || values.length < 2 || values.length > 20) return [];
    if (values.every((value) => /^[\p{L}_ -]+$/u.test(value) && !isIdentifier(value))) {
      const parameter: Parameter = {
        type: 'string',
        enum: values,
        description: name === 'sort' ? 'The order of the rows' : `Only rows with this ${name.replaceAll('_', ' ')}`,
      };
      return [{ name, parameter, queryKey: key }];
    }
    // Ids come from the app's data, so the link is found by its text when the tool is called.
    const labels = [...options.values()].filter(({ shown, label }) => shown && label).map(({ label }) => label);
    if (labels.length < 2 || !/^[\w.-]+$/.test(key)) return [];
    const list: List = { rows: `a[href*="${key}="]`, fields: [{ name: 'text', read: 'text' }], key: 'text' };
    const parameter: Parameter = {
      type: 'string',
      description: `Only rows with this ${name.replaceAll('_', ' ')}, by name, ${examplesOf(labels)}`,
    };
    return [{ name, parameter, steps: [clickByText(list, name, `the ${name} filter`)] }];
  });
  return filters.slice(0, MOST_FILTERS);
}
