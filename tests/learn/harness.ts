import { afterAll, beforeAll } from 'vitest';
import { checkArguments } from '../../shared/engine/arguments.ts';
import { runRecipe } from '../../shared/engine/run.ts';
import { openRehearsal } from '../../shared/guard/rehearsal.ts';
import { createLearnService } from '../../shared/learn/service.ts';
import type { Learned, LearnRequest } from '../../shared/protocol/learning.ts';
import type { Arguments } from '../../shared/recipe/recipe.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { setWidth } from '../../shared/tab/width.ts';
import type { Rig } from '../drivers/rigs.ts';
import { agentCall, MemoryAuthority } from '../support/authority.ts';
import { launchBrowser, openTab } from '../support/browser.ts';

export const LEARNING_MS = 120_000;

/** One browser for a test file, in which apps are learned and their drafts are run for real. */
export function setUpLearner(launch: () => Promise<Rig> = launchBrowser) {
  let rig: Rig;
  beforeAll(async () => {
    rig = await launch();
  });
  afterAll(() => rig.close());

  function learn(request: LearnRequest, authority = new MemoryAuthority()): Promise<Learned> {
    const { driver } = rig;
    const runtime = { driver, tabs: new TabPool(driver), authority, browser: 'sandbox' as const };
    return createLearnService(runtime).learn(request, agentCall({ by: 'person' }));
  }

  async function call(learned: Learned, name: string, given: Arguments = {}) {
    const { recipe } = draftNamed(learned, name);
    const { app } = learned;
    const tab =
      recipe.risk === 'safe'
        ? (await openRehearsal(rig.driver, { url: app.url })).tab
        : await openTab(rig.driver, 'about:blank');
    await setWidth(tab, recipe.view.width);
    const { result } = await runRecipe(tab, { app, recipe, args: checkArguments(recipe, given), signal: tab.closed });
    await rig.driver.closeTab(tab.id);
    return result;
  }

  return { learn, call, open: (url: string) => openTab(rig.driver, url) };
}

export function draftNamed({ drafts }: Learned, name: string) {
  const draft = drafts.find(({ recipe }) => recipe.name === name);
  if (!draft) throw new Error(`No ${name} among ${drafts.map(({ recipe }) => recipe.name).join(', ')}.`);
  return draft;
}

export function tickedNames({ drafts }: Learned): string[] {
  return drafts.flatMap(({ ticked, recipe }) => (ticked ? recipe.name : [])).sort();
}
