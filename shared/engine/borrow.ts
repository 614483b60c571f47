import { type App, originOf } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import { picksRow } from '../recipe/step.ts';
import { expandUrl, isSameView } from '../recipe/url-template.ts';
import { unlessGone } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import { inPage } from './context.ts';

/** Whether a tool may run in the person's own tab: it is on the tool's view, and nothing is typed or half done there. */
export async function canBorrow(
  tab: Tab,
  { app, recipe, args }: { app: App; recipe: Recipe; args: Arguments },
): Promise<boolean> {
  if (tab.dialogs.open || tab.loading || !isSameView(tab.url, expandUrl(originOf(app), recipe.view.url, args)))
    return false;
  // The person may have ticked rows on another page of the list.
  if (recipe.steps.some(picksRow)) return false;
  const typing = await Promise.all(tab.frames().map((frame) => unlessGone(inPage(frame).hasUnsavedTyping())));
  return !typing.includes(true) && !(await unlessGone(inPage(tab.mainFrame).showsDialog()));
}
