import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { readTree } from './files.ts';
import { LOGIN, READ_MARK, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';
import { querySqlite, snapshotSqlite } from './sqlite.ts';

const BOOKKEEPING = /^(session|cache\w*|users\.(last_login|preferences))$/;
/** A Maildir file's name ends in its flags. `S` is "seen". */
const MESSAGE = /^(?:(.*)\/)?(?:cur|new)\/([^:]+)(?::2,(.*))?$/;
/** In PHP's serialised preferences: the fields that the last search looked in. */
const SEARCHED_FIELDS = /s:\d+:"\w*search_mods";a:\d+:\{([^{}]|\{[^{}]*\})*\}/g;

export const roundcube: RealApp = {
  name: 'roundcube',
  launcher: 'roundcube',
  startPath: '/?_task=mail&_mbox=INBOX',
  ready: '#messagelist tr.message',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, origin, { '#rcmloginuser': `${LOGIN.user}@example.com`, '#rcmloginpwd': LOGIN.password }),
  async snapshot({ state }: Server): Promise<Snapshot> {
    const database = join(state, 'roundcube.db');
    const [{ preferences = '' } = {}] = await querySqlite<{ preferences?: string }>(
      database,
      'select preferences from users',
    );
    const files = await readTree(join(state, 'mail'));
    const messages = Object.entries(files).flatMap(([path, text]) => {
      const [, folder = 'INBOX', id, flags = ''] = MESSAGE.exec(path) ?? [];
      if (!id) return [];
      return [
        [`message ${folder} ${id}`, { flags: flags.replace('S', ''), text }],
        [`${READ_MARK} ${id}`, flags.includes('S')],
      ];
    });
    return {
      ...(await snapshotSqlite(database, BOOKKEEPING)),
      ...Object.fromEntries(messages),
      folders: files.subscriptions?.split('\n').filter((line) => /^\w+$/.test(line)),
      preferences: preferences.replace(SEARCHED_FIELDS, '').replace(/^a:\d+/, ''),
      [`${READ_MARK} searched fields`]: preferences.match(SEARCHED_FIELDS)?.length,
    };
  },
};
