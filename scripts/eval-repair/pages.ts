import type { Browser } from 'puppeteer-core';
import { chooseApps } from '../eval/apps/index.ts';
import { startApp } from '../eval/apps/launch.ts';
import type { Copy } from './capture.ts';

export interface CapturedPage {
  name: string;
  body: Copy[];
}

/** The pages of each app that are captured after its start page. */
const FURTHER_PATHS: Record<string, string[]> = {
  'todomvc-react': [],
  gitea: [
    '/demo/storefront/issues/new',
    '/demo/storefront/issues/1',
    '/demo/storefront/labels',
    '/demo/storefront/settings',
    '/repo/create',
  ],
  'django-admin': ['/admin/shop/product/', '/admin/shop/product/1/change/', '/admin/auth/user/add/'],
  mailpit: ['/view/latest'],
  tiddlywiki: [],
  jupyterlab: [],
};

/** Starts each real app in turn and captures its pages, with `script` giving the page the `trial` functions. */
export async function capturePages(browser: Browser, script: string): Promise<CapturedPage[]> {
  const captured: CapturedPage[] = [];
  for (const app of chooseApps(Object.keys(FURTHER_PATHS))) {
    console.error(`Capturing ${app.name}`);
    const running = await startApp(app);
    const page = await browser.newPage();
    try {
      page.on('dialog', (dialog) => void dialog.accept());
      await running.signIn(page);
      for (const path of [undefined, ...(FURTHER_PATHS[app.name] ?? [])]) {
        if (path) await page.goto(running.origin + path);
        // As text, since the debugger limits how deep a value may be nested.
        const json = await page.evaluate(`${script};trial.capture().then(JSON.stringify)`);
        captured.push({ name: `${app.name} ${path ?? app.startPath}`, body: JSON.parse(json as string) });
      }
    } finally {
      await page.close();
      await running.stop();
    }
  }
  return captured;
}
