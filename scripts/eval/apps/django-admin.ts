import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { querySqlite, snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(django_session|auth_user\.last_login)$/;

export function djangoQuery<Row = Record<string, unknown>>({ state }: Server, sql: string): Promise<Row[]> {
  return querySqlite(join(state, 'db.sqlite3'), sql);
}

export const djangoAdmin: RealApp = {
  name: 'django-admin',
  launcher: 'django-admin',
  startPath: '/admin/',
  ready: '#content-main .model-product',
  privatePath: '/admin/',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/admin/`, { '#id_username': LOGIN.user, '#id_password': LOGIN.password }),
  snapshot: ({ state }: Server): Promise<Snapshot> => snapshotSqlite(join(state, 'db.sqlite3'), BOOKKEEPING),
};
