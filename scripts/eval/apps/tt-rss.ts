import type { Page } from 'puppeteer-core';
import { queryMariadb, snapshotMariadb } from './mariadb.ts';
import { LOGIN, READ_MARK, type RealApp, type Server, type Snapshot, submitLogin, withReadMarks } from './real-app.ts';

const BOOKKEEPING =
  /^ttrss_(sessions|(cat_)?counters_cache|users\.last_login|feeds\.last_viewed|user_entries\.(unread|last_read|\w+_cache))$/;
/** Opening an article marks it as read. */
const READ_ARTICLES = 'select ref_id from ttrss_user_entries where not unread';
/** Opening a feed stores the view's mode and order as the next visit's. */
const LAST_VIEW = /^ttrss_user_prefs .*"_DEFAULT_VIEW_/;

export const ttRss: RealApp = {
  name: 'tt-rss',
  launcher: 'tt-rss',
  startPath: '/index.php',
  ready: '#headlines-frame [data-article-id]',
  privatePath: '/signed-in.php',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/index.php`, {
      '.dijitTextBox [name=login]': LOGIN.user,
      '.dijitTextBox [name=password]': LOGIN.password,
    }),
  async snapshot(server: Server): Promise<Snapshot> {
    const snapshot = withReadMarks(await snapshotMariadb(server, BOOKKEEPING), LAST_VIEW);
    for (const id of await queryMariadb(server, READ_ARTICLES)) snapshot[`${READ_MARK} article ${id}`] = 'read';
    return snapshot;
  },
};
