import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { LOGIN, type RealApp, requestJson, type Server, type Snapshot, submitLogin } from './real-app.ts';

export const FOLDER = '(folder)';

export function jupyterApi<Answer>({ origin }: Server, path: string, method?: string, body?: unknown): Promise<Answer> {
  return requestJson(`${origin}/api/${path}`, { method, body, headers: { authorization: `token ${LOGIN.password}` } });
}

/** Each file's text by its path. Checkpoints are left out: opening a file makes one. */
export async function readFiles({ state }: Server): Promise<Record<string, string>> {
  const root = join(state, 'files');
  const files: Record<string, string> = {};
  for (const path of await readdir(root, { recursive: true })) {
    if (/\.ipynb_checkpoints|(^|\/)\.~/.test(path)) continue;
    const file = join(root, path);
    files[path] = (await stat(file)).isDirectory() ? FOLDER : await readFile(file, 'utf8');
  }
  return files;
}

export const jupyterlab: RealApp = {
  name: 'jupyterlab',
  launcher: 'jupyterlab',
  startPath: '/lab',
  ready: '.jp-DirListing-item',
  privatePath: '/api/contents',
  prepare: (page: Page, { origin }: Server): Promise<void> =>
    submitLogin(page, `${origin}/login`, { '#password_input': LOGIN.password }),
  snapshot: async (server: Server): Promise<Snapshot> =>
    Object.fromEntries(Object.entries(await readFiles(server)).map(([path, text]) => [`file ${path}`, text])),
};
