import { approvalOf } from '../../host/lifecycle/approve.ts';
import type { Store } from '../../host/store/store.ts';
import type { LearnMode } from '../../shared/protocol/learning.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { Recipe } from '../../shared/recipe/recipe.ts';
import { draftOf } from './notes-app.ts';

/** Stores the recipes as learning would. */
export function saveDrafts(store: Store, app: App, recipes: Recipe[], mode: LearnMode = 'fresh', profile = 'sandbox') {
  const log = { views: [], probes: [], operations: [], skipped: [], unexplored: ['/archive'], seconds: 1 };
  return store.saveLearned({ app, drafts: recipes.map(draftOf), log, screenshots: {} }, { mode, profile });
}

export async function saveApproved(...given: Parameters<typeof saveDrafts>) {
  const { app, drafts } = await saveDrafts(...given);
  return given[0].approve(app.name, drafts.map(approvalOf));
}
