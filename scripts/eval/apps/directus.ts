import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^directus_(sessions|activity|revisions|users\.(last_access|last_page))$/;

export function directusFile({ state }: Server): string {
  return join(state, 'directus.db');
}

export const directus: RealApp = {
  name: 'directus',
  launcher: 'directus',
  startPath: '/admin/content/articles',
  ready: 'table tbody tr.table-row',
  privatePath: '/users/me',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/admin/login`, {
      'input[type=email]': `${LOGIN.user}@example.com`,
      'input[type=password]': LOGIN.password,
    }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(directusFile(server), BOOKKEEPING),
};
