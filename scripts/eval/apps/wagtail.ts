import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin, withReadMarks } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(django_session|auth_user\.last_login|wagtailsearch_\w+)$/;
/** Who has an editor open, a subscription that is switched off, and a profile with nothing chosen. */
const MADE_BY_OPENING =
  /^(wagtailadmin_editingsession |wagtailcore_pagesubscription .*"comment_notifications":0|wagtailusers_userprofile .*"preferred_language":"","current_time_zone":"","avatar":"")/;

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
  snapshot: async (server: Server): Promise<Snapshot> =>
    withReadMarks(await snapshotSqlite(wagtailFile(server), BOOKKEEPING), MADE_BY_OPENING),
};
