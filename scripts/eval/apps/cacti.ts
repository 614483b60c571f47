import type { Page } from 'puppeteer-core';
import { snapshotMariadb } from './mariadb.ts';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';

const BOOKKEEPING = /^(sessions|user_log|user_auth_(row_)?cache|user_auth\.lastlogin)$/;

export const cacti: RealApp = {
  name: 'cacti',
  launcher: 'cacti',
  startPath: '/host.php',
  ready: 'a[href*="host.php?action=edit&id="]',
  privatePath: '/auth_changepassword.php',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/index.php`, { '#login_username': LOGIN.user, '#login_password': LOGIN.password }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotMariadb(server, BOOKKEEPING),
};
