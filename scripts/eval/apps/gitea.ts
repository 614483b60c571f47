import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, requestJson, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** What Gitea writes by itself: sessions, caches, background statistics, and which pages were seen. */
const BOOKKEEPING =
  /^(session|auth_token|app_state|system_setting|issue_user|notification|repo_archiver|repo_indexer_status|repo_license|language_stat|user\.(last_login_unix|updated_unix|diff_view_style)|repository\.(size|git_size))$/;

export function giteaApi<Answer>({ origin }: Server, path: string, method?: string, body?: unknown): Promise<Answer> {
  const authorization = `Basic ${btoa(`${LOGIN.user}:${LOGIN.password}`)}`;
  return requestJson(`${origin}/api/v1/${path}`, { method, body, headers: { authorization } });
}

export const gitea: RealApp = {
  name: 'gitea',
  launcher: 'gitea',
  startPath: '/demo/storefront/issues',
  ready: '#issue-list',
  privatePath: '/user/settings',
  storedAs: { organization: 'user' },
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/user/login`, { '#user_name': LOGIN.user, '#password': LOGIN.password }),
  async snapshot(server: Server): Promise<Snapshot> {
    // Files and the wiki live in git. The wiki answers 404 until it has a page.
    const wiki = await giteaApi(server, 'repos/demo/storefront/wiki/pages').catch(() => []);
    const readme = await giteaApi<{ content: string }>(server, 'repos/demo/storefront/contents/README.md').catch(
      () => undefined,
    );
    const file = readme && Buffer.from(readme.content, 'base64').toString();
    return { ...(await snapshotSqlite(join(server.state, 'gitea.db'), BOOKKEEPING)), wiki, file };
  },
};
