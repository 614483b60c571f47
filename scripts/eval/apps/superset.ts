import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin, withReadMarks } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** `logs` records each page view, and `key_value` is a cache. */
const BOOKKEEPING = /^(logs|key_value|ab_user\.(last_login|login_count|fail_login_count|changed_on))$/;
/** Opening a dashboard stores its colours, a chart its query, and SQL Lab an empty tab. */
const MADE_BY_OPENING =
  /^(dashboards \d+ (json_metadata|changed_on)|slices \d+ (query_context|changed_on)) |^tab_state .*"sql":"SELECT \.\.\."/;

/** Gives each column of a dashboard or chart its own entry, since opening one changes only some of them. */
function byColumn([key, row]: [string, unknown]): [string, unknown][] {
  if (!/^(dashboards|slices) /.test(key)) return [[key, row]];
  return Object.entries(row as Snapshot).map(([column, value]) => [`${key} ${column}`, value]);
}

export function supersetFile({ state }: Server): string {
  return join(state, 'superset.db');
}

export const superset: RealApp = {
  name: 'superset',
  launcher: 'superset',
  startPath: '/dashboard/list/',
  ready: 'a[href*="/superset/dashboard/"]',
  privatePath: '/api/v1/me/',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/login/`, { '#username': LOGIN.user, '#password': LOGIN.password }),
  async snapshot(server: Server): Promise<Snapshot> {
    const rows = Object.entries(await snapshotSqlite(supersetFile(server), BOOKKEEPING));
    return withReadMarks(Object.fromEntries(rows.flatMap(byColumn)), MADE_BY_OPENING);
  },
};
