import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin, withReadMarks } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(sessions|Users\.(AuthToken|LastUpdated|LastUpdatedBy))$/;
/** Which tickets a person has looked at. */
const MADE_BY_OPENING = /"Name":"(RecentlyViewedTickets|User-\d+-SeenUpTo)"/;

export function trackerFile({ state }: Server): string {
  return join(state, 'rt.db');
}

export const requestTracker: RealApp = {
  name: 'request-tracker',
  launcher: 'request-tracker',
  startPath: "/Search/Results.html?Query=Queue%3D'General'",
  ready: 'table.collection-as-table',
  privatePath: '/Admin/',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, origin, { '[name=user]': LOGIN.user, '[name=pass]': LOGIN.password }),
  snapshot: async (server: Server): Promise<Snapshot> =>
    withReadMarks(await snapshotSqlite(trackerFile(server), BOOKKEEPING), MADE_BY_OPENING),
};
