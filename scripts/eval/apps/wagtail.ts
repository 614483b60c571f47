import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(django_session|auth_user\.last_login|wagtailsearch_\w+)$/;

export function wagtailFile({ state }: Server): string {
  return join(state, 'db.sqlite3');
}

export const wagtail: RealApp = {
  name: 'wagtail',
  launcher: 'wagtail',
  startPath: '/admin/pages/3/',
  ready: 'table.listing',
  privatePath: '/admin/',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/admin/login/`, { '#id_username': LOGIN.user, '#id_password': LOGIN.password }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(wagtailFile(server), BOOKKEEPING),
};
