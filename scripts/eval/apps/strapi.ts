import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

const ARTICLES = '/admin/content-manager/collection-types/api::article.article';
const BOOKKEEPING = /^strapi_sessions$/;
/** Shortly after it starts, the server notes when it last counted its uploads. */
const SERVER_NOTE = /"key":"plugin_upload_metrics"/;

export function strapiFile({ state }: Server): string {
  return join(state, 'strapi.db');
}

export const strapi: RealApp = {
  name: 'strapi',
  launcher: 'strapi',
  startPath: ARTICLES,
  ready: 'table tbody tr',
  signedInMark: 'table tbody tr',
  async prepare(page: Page, { origin }: Server): Promise<void> {
    await submitLogin(page, `${origin}/admin/auth/login`, {
      '[name=email]': `${LOGIN.user}@example.com`,
      '[name=password]': LOGIN.password,
    });
    // Dismisses the first visit's tour, which a regular user would not see.
    await page.goto(origin + ARTICLES);
    await page.locator('button::-p-text(Skip)').click();
  },
  async snapshot(server: Server): Promise<Snapshot> {
    const rows = Object.entries(await snapshotSqlite(strapiFile(server), BOOKKEEPING));
    return Object.fromEntries(rows.filter(([, row]) => !SERVER_NOTE.test(JSON.stringify(row))));
  },
};
