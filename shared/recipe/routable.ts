import { hashData } from './hash.ts';
import type { Recipe } from './recipe.ts';
import { recordRowsOf } from './records.ts';

/** In order. Each says why a direct route is not even tried for a tool. */
const OBSTACLES: Record<string, (recipe: Recipe) => boolean> = {
  'its app keeps its data in the browser': ({ view }) => view.local === true,
  'it has never been seen to work': ({ confidence }) => confidence.proof === 'unproven',
  'it moves a file or takes a password': ({ steps, parameters }) =>
    steps.some((step) => step.do === 'upload' || step.do === 'download') ||
    Object.values(parameters.properties).some(({ format }) => format === 'password'),
  'it adds to a text': ({ steps }) => steps.some((step) => step.do === 'fill' && step.appends),
  'it names several rows': (recipe) => recordRowsOf(recipe).length > 1,
  'it does not end by reading once': ({ risk, steps }) =>
    risk === 'safe' && steps.findIndex((step) => step.do === 'read') !== Math.max(0, steps.length - 1),
  'its switch is not one button that says which way it turns': ({ intent, steps }) =>
    intent.effect === 'toggle' && !steps.every((step) => 'whenOn' in step && step.whenOn),
  'it does not write by one known request': ({ risk, intent, outcome }) => {
    const requests = outcome.filter((check) => check.check === 'request');
    // A switch may turn on by one method and off by another.
    const isUnknown = (method: string): boolean =>
      method === 'SOCKET' || (method === '*' && intent.effect !== 'toggle');
    return (
      risk !== 'safe' &&
      (requests.length !== 1 || requests.some(({ method, path }) => path === '*' || isUnknown(method)))
    );
  },
  'the app may answer its request with a question': ({ steps }) => steps.at(-1)?.do === 'confirm',
};

export function obstacleToRoute(recipe: Recipe): string | undefined {
  return Object.entries(OBSTACLES).find(([, applies]) => applies(recipe))?.[0];
}

/** A digest of what a direct route depends on. Recipes with the same key can share a route. */
export function routeKeyOf({ view, steps, outcome, parameters }: Recipe): string {
  return hashData([view.url, steps, outcome, Object.keys(parameters.properties), parameters.required]);
}
