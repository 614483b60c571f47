import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { readTree } from './files.ts';
import { LOGIN, READ_MARK, type RealApp, type Server, type Snapshot, submitLogin } from './real-app.ts';

const FOLDERS = ['data/pages', 'data/attic', 'data/media', 'data/media_attic', 'www/conf'];

export const dokuwiki: RealApp = {
  name: 'dokuwiki',
  launcher: 'dokuwiki',
  startPath: '/doku.php',
  ready: '#dokuwiki__content .wikilink1',
  signedInMark: 'a[href*="do=logout"]',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/doku.php?id=start&do=login`, {
      '#dw__login [name=u]': LOGIN.user,
      '#dw__login [name=p]': LOGIN.password,
    }),
  async snapshot({ state }: Server): Promise<Snapshot> {
    const snapshot: Snapshot = {};
    for (const folder of FOLDERS)
      for (const [path, text] of Object.entries(await readTree(join(state, folder))))
        snapshot[`${folder}/${path}`] = text;
    for (const path of Object.keys(await readTree(join(state, 'data/locks'))))
      snapshot[`${READ_MARK} edit lock ${path}`] = 'present';
    for (const [path, text] of Object.entries(await readTree(join(state, 'data/meta'))))
      if (path.endsWith('.mlist')) snapshot[`subscribers ${path}`] = text;
    return snapshot;
  },
};
