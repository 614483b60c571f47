import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** A blob's content is compressed, and its hash stands for it. */
const BOOKKEEPING = /^(accesslog|blob\.content|user\.(cookie|ipaddr|cexpire)|config\.mtime)$/;
/** Whatever is requested, the server notes its own address and when it last did its chores. */
const SERVER_NOTE = /^\{"name":"(backoffice"|baseurl:)/;

export function fossilFile({ state }: Server): string {
  return join(state, 'project.fossil');
}

export const fossil: RealApp = {
  name: 'fossil',
  launcher: 'fossil',
  startPath: '/rptview?rn=1',
  ready: 'table.report',
  privatePath: '/setup',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/login`, { '#u': LOGIN.user, '#p': LOGIN.password }),
  async snapshot(server: Server): Promise<Snapshot> {
    const rows = Object.entries(await snapshotSqlite(fossilFile(server), BOOKKEEPING));
    return Object.fromEntries(rows.filter(([, row]) => !SERVER_NOTE.test(JSON.stringify(row))));
  },
};
