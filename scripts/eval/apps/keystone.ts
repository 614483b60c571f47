import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** Sessions are kept in a cookie, so nothing is left out. */
const BOOKKEEPING = /^$/;

export function keystoneFile({ state }: Server): string {
  return join(state, 'keystone.db');
}

export const keystone: RealApp = {
  name: 'keystone',
  launcher: 'keystone',
  startPath: '/tasks',
  ready: '[role=row] [role=rowheader]',
  privatePath: '/users',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/signin`, {
      '[name=identity]': `${LOGIN.user}@example.com`,
      '[type=password]': LOGIN.password,
    }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(keystoneFile(server), BOOKKEEPING),
};
