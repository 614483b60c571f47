import { openBrowsers } from '../../host/browser/browsers.ts';
import { readEnvironment } from '../../host/environment.ts';
import { approvalOf } from '../../host/lifecycle/approve.ts';
import { addRoutes, untriedRecipes } from '../../shared/lifecycle/routes.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { agentCall } from '../../tests/support/authority.ts';
import type { Session } from './session.ts';

/** Long enough to try every tool of an app. */
const SECONDS = 900;

/** Seeks a route for each tool that learning had no time for, as further rounds of Extend do, and approves them. */
export async function seekAllRoutes({ store, rote }: Session, app: string): Promise<StoredApp> {
  const browsers = openBrowsers({ authority: store, environment: readEnvironment({ ROTE_HOME: rote.home }) });
  try {
    const stored = await store.getApp(app);
    if (untriedRecipes(stored).length === 0) return stored;
    const { drafts } = await addRoutes(store, await browsers.forApp(stored), stored, SECONDS, agentCall());
    const changed = drafts.filter(({ change }) => change === 'changed');
    return changed.length > 0 ? await store.approve(app, changed.map(approvalOf)) : await store.getApp(app);
  } finally {
    await browsers.close();
  }
}
