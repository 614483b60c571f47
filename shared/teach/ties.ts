import { actionOf } from '../language/actions.ts';
import { snakeCase } from '../language/words.ts';
import { isIdentifier } from '../model/routes.ts';
import { queryOf, segmentsOf } from '../recipe/address.ts';
import type { Recipe } from '../recipe/recipe.ts';
import { isSameView } from '../recipe/url-template.ts';
import type { Scan, Trace } from '../trace/trace.ts';
import { quoted } from '../trust/ask.ts';
import type { Act } from './act.ts';

/** Enough of a heading to find it in an address. */
const HEADING_WORDS = 12;

/** The records that a draft acts on whatever it is given, in words. `acts` are those of the trace's steps. */
export function tiesOf(recipe: Recipe, trace: Trace, acts: Act[], scan?: Scan): string[] {
  const { origin } = new URL(trace.place.url);
  const partsOf = (template: string): string[] => [
    ...segmentsOf(origin + template).slice(1),
    ...queryOf(origin + template).values(),
  ];
  const rows = trace.steps.flatMap(({ step }, index) => {
    const { row } = acts[index]?.seen ?? {};
    const isNamed = 'target' in step && typeof step.target?.row?.key === 'object';
    return row?.isRecord && !isNamed ? `the row ${quoted(row.key)}` : [];
  });
  // A section's address spells its heading too, but the navigation leads there.
  const heading = scan?.navigation.some((href) => isSameView(href, trace.place.url)) ? '' : (scan?.heading ?? '');
  const spelled = snakeCase(heading, HEADING_WORDS);
  const isOnPage =
    spelled !== '' &&
    !partsOf(recipe.view.url).some((part) => actionOf(part) === 'create') &&
    !recipe.view.url.includes('{') &&
    partsOf(recipe.view.url).some((part) => snakeCase(part, HEADING_WORDS) === spelled);
  const opened = recipe.steps.flatMap((step) =>
    step.do === 'open' && partsOf(step.url).some(isIdentifier) ? `the page ${step.url}` : [],
  );
  return [...new Set([...(isOnPage ? [`the page ${quoted(heading)}`] : []), ...rows, ...opened])];
}
