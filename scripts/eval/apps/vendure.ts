import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(session|search_index_item|user\.(lastLogin|updatedAt))$/;

export function vendureFile({ state }: Server): string {
  return join(state, 'vendure.db');
}

export const vendure: RealApp = {
  name: 'vendure',
  launcher: 'vendure',
  startPath: '/admin/catalog/products',
  ready: 'table tbody tr a',
  signedInMark: 'table tbody tr a',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/admin/login`, { '#login_username': LOGIN.user, '#login_password': LOGIN.password }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(vendureFile(server), BOOKKEEPING),
};
