import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin, withReadMarks } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** A lock says only that someone has a document's form open. */
const BOOKKEEPING = /^(users_sessions|payload_locked_documents(_rels)?)$/;
/** Opening a list stores how it was shown. */
const MADE_BY_OPENING = /^payload_preferences(_rels)? /;

export function payloadFile({ state }: Server): string {
  return join(state, 'payload.db');
}

export const payload: RealApp = {
  name: 'payload',
  launcher: 'payload',
  startPath: '/admin/collections/posts',
  ready: 'td.cell-title a',
  privatePath: '/api/users',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/admin/login`, {
      'form[data-form-ready=true] #field-email': `${LOGIN.user}@example.com`,
      '#field-password': LOGIN.password,
    }),
  snapshot: async (server: Server): Promise<Snapshot> =>
    withReadMarks(await snapshotSqlite(payloadFile(server), BOOKKEEPING), MADE_BY_OPENING),
};
