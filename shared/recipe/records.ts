import type { ToolResult } from '../result/result.ts';
import { MARKER } from './marker.ts';
import type { Arguments, Recipe } from './recipe.ts';
import type { List } from './target.ts';
import { matchUrl, variablesOf } from './url-template.ts';
import { parameterOf, targetsOf } from './walk.ts';

export type Row = Record<string, unknown>;

/** The ways in which tools can name one of the app's records. */
export interface RecordHandle {
  key?: string;
  urls: string[];
}

export function markersIn(data: unknown): string[] {
  return (
    JSON.stringify(data ?? null)
      .toLowerCase()
      .match(new RegExp(MARKER, 'g')) ?? []
  );
}

export function mentions(data: unknown, markers: string[]): boolean {
  const text = JSON.stringify(data ?? null).toLowerCase();
  return markers.some((marker) => text.includes(marker));
}

export function rowsIn(result: ToolResult): Row[] {
  return Array.isArray(result.items) ? result.items : [];
}

export function handleOf(row: Row, list: List): RecordHandle {
  const text = (name: string): string[] => (typeof row[name] === 'string' ? [row[name]] : []);
  const links = list.fields.filter(({ read }) => read === 'href');
  return { key: text(list.key)[0], urls: links.flatMap(({ name }) => text(name)) };
}

export function listReadBy({ steps }: Recipe): List | undefined {
  return steps.flatMap((step) => (step.do === 'read' && step.list) || [])[0];
}

/** Each parameter that names a row, with the row's list and the first step that needs it. */
export function rowParametersOf({ steps }: Recipe): { name: string; list: List; step: number }[] {
  const uses = steps.flatMap((step, index) =>
    targetsOf(step).flatMap(({ row }) => {
      const name = parameterOf(row?.key);
      return row && name ? [{ name, list: row.list, step: index }] : [];
    }),
  );
  return uses.filter((use) => uses.find(({ name }) => name === use.name) === use);
}

/** The rows that name what a tool acts on. An optional one is an entry of a filter. */
export function recordRowsOf(recipe: Recipe): ReturnType<typeof rowParametersOf> {
  return rowParametersOf(recipe).filter(({ name }) => recipe.parameters.required.includes(name));
}

/** The variables of the view that name a record, as opposed to a place that has a default or a search term. */
export function recordVariablesOf({ view, parameters, intent }: Recipe): string[] {
  const template = intent.effect === 'search' ? view.url.replace(/\?.*/, '') : view.url;
  return variablesOf(template).filter((name) => parameters.required.includes(name));
}

/** The arguments that point a tool at this record and no other, or undefined where that cannot be told. */
export function argumentsNaming(recipe: Recipe, { key, urls }: RecordHandle): Arguments | undefined {
  const [row, ...otherRows] = rowParametersOf(recipe);
  const variables = recordVariablesOf(recipe);
  if (otherRows.length > 0) return undefined;
  if (row) return key === undefined ? undefined : { [row.name]: key };
  return variables.length > 0 ? variablesFrom(recipe, urls) : undefined;
}

/** The view's variables, from the one URL that agrees with the view as far as its last record variable. */
export function variablesFrom(recipe: Recipe, urls: string[]): Arguments | undefined {
  const last = recordVariablesOf(recipe).at(-1);
  const parts = recipe.view.url.split(/(\{\w+\*?\})/);
  const needed = parts.slice(0, parts.findIndex((part) => variablesOf(part)[0] === last) + 1).join('');
  const [only, ...rest] = urls.map((url) => matchUrl(needed, url)).filter(Boolean);
  return rest.every((other) => JSON.stringify(other) === JSON.stringify(only)) ? only : undefined;
}
