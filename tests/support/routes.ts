import { appSchema } from '../../shared/recipe/app.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createBrowserService } from '../../shared/service/browser-service.ts';
import { agentCall, MemoryAuthority } from './authority.ts';
import { launchBrowser } from './browser.ts';

/** The recipes with the direct routes that Rote proves for them, in a browser of its own. Each must get one. */
export async function withRoutes(url: string, recipes: Recipe[]): Promise<Recipe[]> {
  const { driver, close } = await launchBrowser();
  const tabs = new TabPool(driver);
  try {
    const app = appSchema.parse({ name: 'proving', displayName: 'Proving', url, basePath: '/' });
    const service = createBrowserService({ driver, tabs, authority: new MemoryAuthority(), browser: 'sandbox' });
    const { routes, missed } = await service.findRoutes({ app, recipes, budgetSeconds: 180 }, agentCall());
    if (routes.length < recipes.length) throw new Error(`Some tools got no route: ${JSON.stringify(missed)}`);
    return recipes.map((recipe) => ({ ...recipe, direct: routes.find(({ id }) => id === recipe.id)?.direct }));
  } finally {
    await tabs.close();
    await close();
  }
}
