import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, READ_MARK, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { querySqlite, snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(django_session|auth_user\.last_login|user\._preferred_address_id)$/;
/** Opening a list's page gives the person a preferred address, if they had none. */
const PREFERRED_ADDRESSES = 'select id, _preferred_address_id from user';

/** The core's database, which holds the lists. The web interface keeps its accounts in another. */
export function mailmanFile({ state }: Server): string {
  return join(state, 'var', 'data', 'mailman.db');
}

export const mailman: RealApp = {
  name: 'mailman',
  launcher: 'mailman',
  startPath: '/postorius/lists/',
  ready: 'table a[href*="announce"]',
  privatePath: '/postorius/domains/',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/accounts/login/`, { '[name=login]': LOGIN.user, '[name=password]': LOGIN.password }),
  snapshot: async (server: Server): Promise<Snapshot> => ({
    ...(await snapshotSqlite(mailmanFile(server), BOOKKEEPING)),
    ...(await snapshotSqlite(join(server.state, 'web.db'), BOOKKEEPING)),
    [`${READ_MARK} preferred addresses`]: await querySqlite(mailmanFile(server), PREFERRED_ADDRESSES),
  }),
};
