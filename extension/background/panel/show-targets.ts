import browser from 'webextension-polyfill';
import { type App, originOf } from '../../../shared/recipe/app.ts';
import type { Recipe } from '../../../shared/recipe/recipe.ts';
import { expandUrl, isSameView } from '../../../shared/recipe/url-template.ts';
import { navigate, settle } from '../../../shared/tab/waiting.ts';
import { highlight } from '../../../shared/teach/highlight.ts';
import type { Background } from '../background.ts';

/** Marks a recipe's targets on its view, in a tab that is on it or else a new one. Gives the indices of the steps marked. */
export async function showTargets(background: Background, app: App, recipe: Recipe): Promise<number[]> {
  const { driver, tabs } = background.runtime;
  const defaults = Object.entries(recipe.parameters.properties).map(([name, parameter]) => [name, parameter.default]);
  const url = expandUrl(originOf(app), recipe.view.url, { ...Object.fromEntries(defaults), ...recipe.sample });
  const onView = (await driver.listTabs()).filter(
    (tab) => !tab.own && isSameView(tab.url, url) && !tabs.isBusy(tab.id),
  );
  const known = (onView.find(({ active }) => active) ?? onView[0])?.id;
  if (known) await driver.showTab(known);
  return tabs.withTab(known ?? (await openInFront(background, url)), async (tab) => {
    await settle(tab);
    return highlight(tab, app, recipe);
  });
}

/** A tab of the person's own, once it has loaded the page. */
export async function openInFront({ runtime }: Background, url: string): Promise<string> {
  const id = String((await browser.tabs.create({ url: 'about:blank' })).id);
  await runtime.tabs.withTab(id, (tab) => navigate(tab, url));
  return id;
}
