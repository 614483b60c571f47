import { readFile } from 'node:fs/promises';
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

export interface Mail {
  id: string;
  folder: string;
  flags: string;
  text: string;
  subject: string;
}

export async function readMails({ state }: Server): Promise<Mail[]> {
  return Object.entries(await readTree(join(state, 'mail'))).flatMap(([path, text]) => {
    const [, folder = 'INBOX', id, flags = ''] = MESSAGE.exec(path) ?? [];
    return id ? { id, folder, flags, text, subject: /^Subject: (.*)/m.exec(text)?.[1] ?? '' } : [];
  });
}

export function roundcubeQuery<Row>({ state }: Server, sql: string): Promise<Row[]> {
  return querySqlite(join(state, 'roundcube.db'), sql);
}

export function roundcube(language?: string): RealApp {
  return {
    name: `roundcube-${language ?? 'en'}`,
    launcher: 'roundcube',
    language,
    startPath: '/?_task=mail&_mbox=INBOX',
    ready: '#messagelist tr.message',
    signedInMark: '#messagelist',
    storedAs: { mail: 'message', addressbook: 'contact' },
    prepare: (page: Page, { origin }: Server): Promise<void> =>
      submitLogin(page, origin, { '#rcmloginuser': `${LOGIN.user}@example.com`, '#rcmloginpwd': LOGIN.password }),
    snapshot,
  };
}

async function snapshot(server: Server): Promise<Snapshot> {
  const [user] = await roundcubeQuery<{ preferences?: string }>(server, 'select preferences from users');
  const preferences = user?.preferences ?? '';
  const messages = (await readMails(server)).flatMap(({ id, folder, flags, text }) => [
    [`message ${folder} ${id}`, { flags: flags.replace('S', ''), text }],
    [`${READ_MARK} ${id}`, flags.includes('S')],
  ]);
  const subscriptions = await readFile(join(server.state, 'mail', 'subscriptions'), 'utf8').catch(() => '');
  return {
    ...(await snapshotSqlite(join(server.state, 'roundcube.db'), BOOKKEEPING)),
    ...Object.fromEntries(messages),
    folders: subscriptions.split('\n').filter((line) => /^\w+$/.test(line)),
    preferences: preferences.replace(SEARCHED_FIELDS, '').replace(/^a:\d+/, ''),
    [`${READ_MARK} searched fields`]: preferences.match(SEARCHED_FIELDS)?.length,
  };
}
