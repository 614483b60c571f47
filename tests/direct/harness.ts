import { afterAll, beforeAll } from 'vitest';
import { appSchema } from '../../shared/recipe/app.ts';
import { classify } from '../../shared/recipe/classify.ts';
import { type Arguments, type Recipe, recipeSchema } from '../../shared/recipe/recipe.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createBrowserService } from '../../shared/service/browser-service.ts';
import type { Rig } from '../drivers/rigs.ts';
import { agentCall, MemoryAuthority } from '../support/authority.ts';
import { launchBrowser } from '../support/browser.ts';
import type { Site } from '../support/site.ts';

export const PROVING_MS = 120_000;

export const css = (selector: string, more: object = {}) => ({
  description: selector,
  locators: [{ by: 'css', selector }],
  ...more,
});
export const enter = (kind: string, tag: string, name: string) => ({
  do: kind,
  target: {
    description: name,
    locators: [{ by: 'attribute', name: 'name', value: name }],
    fingerprint: {
      tag,
      role: tag === 'select' ? 'combobox' : 'textbox',
      name: name.replace(/./, (first) => first.toUpperCase()),
      attributes: { name },
    },
  },
  value: { param: name },
});
export const press = (selector: string, name: string, more: object = {}) => ({
  do: 'click',
  target: css(selector, { fingerprint: { tag: 'button', role: 'button', name, text: name }, ...more }),
  commits: true,
});
export const text = { type: 'string' };
export const WINDOW = { limit: { type: 'integer' }, offset: { type: 'integer' } };

export function tool(
  name: string,
  url: string,
  { properties = {}, required = [], steps, outcome = [], sample = {} },
): Recipe {
  const [effect] = name.split('_');
  return recipeSchema.parse({
    id: name,
    name,
    description: name,
    ...classify(effect, steps, outcome.length > 0),
    intent: { effect, entity: 'ticket' },
    risk: outcome.length > 0 ? 'cautious' : 'safe',
    parameters: { type: 'object', properties, required },
    view: { url },
    steps,
    outcome,
    confidence: { score: 1, proof: 'rehearsed', evidence: [] },
    sample,
  });
}

/** One browser for a test file, in which routes are proven for an app's tools and the tools are then called. */
export function setUpRoutes(launch: () => Promise<Rig> = launchBrowser) {
  let rig: Rig;
  const closers: (() => Promise<unknown>)[] = [];
  beforeAll(async () => {
    rig = await launch();
  });
  afterAll(async () => {
    await Promise.all(closers.map((close) => close()));
    await rig.close();
  });

  return async function prove(site: Site, recipes: Recipe[]) {
    const authority = new MemoryAuthority();
    const app = appSchema.parse({
      name: `desk-${closers.length}`,
      displayName: 'Desk',
      url: site.url(),
      basePath: '/',
    });
    const tabs = new TabPool(rig.driver);
    closers.push(() => tabs.close().then(site.close));
    const page = await rig.browser.newPage();
    await page.goto(site.url());
    const service = createBrowserService({ driver: rig.driver, tabs, authority, browser: 'sandbox', stepMs: 4000 });
    const { routes, missed } = await service.findRoutes({ app, recipes, budgetSeconds: 100 }, agentCall());
    const routed = recipes.map((recipe) => ({ ...recipe, direct: routes.find(({ id }) => id === recipe.id)?.direct }));
    for (const recipe of routed) authority.approve(app, recipe);
    const call = (name: string, args: Arguments = {}, byPage = false) =>
      service.runTool({ app, recipe: routed.find(({ id }) => id === name), args, byPage, aside: true }, agentCall());
    return { routes, missed, call, authority, page };
  };
}
