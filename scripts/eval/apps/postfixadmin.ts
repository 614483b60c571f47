import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^config$/;

export function postfixadminFile({ state }: Server): string {
  return join(state, 'postfixadmin.db');
}

export const postfixadmin: RealApp = {
  name: 'postfixadmin',
  launcher: 'postfixadmin',
  startPath: '/list-virtual.php?domain=example.com',
  ready: 'a[href*="table=mailbox"]',
  privatePath: '/main.php',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/login.php`, {
      '#fUsername': `${LOGIN.user}@example.com`,
      '#fPassword': LOGIN.password,
    }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(postfixadminFile(server), BOOKKEEPING),
};
