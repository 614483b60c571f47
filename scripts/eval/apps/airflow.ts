import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(log|session)$/;

export function airflowFile({ state }: Server): string {
  return join(state, 'airflow.db');
}

export const airflow: RealApp = {
  name: 'airflow',
  launcher: 'airflow',
  startPath: '/dags',
  ready: 'a[href^="/dags/"]',
  privatePath: '/api/v2/pools',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/auth/login`, { '[name=username]': LOGIN.user, '[name=password]': LOGIN.password }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(airflowFile(server), BOOKKEEPING),
};
