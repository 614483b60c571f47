import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { snapshotSqlite } from './sqlite.ts';

/** n8n insists on a capital letter. */
const PASSWORD = 'Demo-password-1';
const BOOKKEEPING = /^(invalid_auth_token|user\.(lastActiveAt|updatedAt))$/;

export function n8nFile({ state }: Server): string {
  return join(state, '.n8n', 'database.sqlite');
}

export const n8n: RealApp = {
  name: 'n8n',
  launcher: 'n8n',
  startPath: '/home/workflows',
  ready: '[data-test-id=workflow-card-name]',
  privatePath: '/types/credentials.json',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/signin`, { '[type=email]': `${LOGIN.user}@example.com`, '[type=password]': PASSWORD }),
  snapshot: (server: Server): Promise<Snapshot> => snapshotSqlite(n8nFile(server), BOOKKEEPING),
};
