// Retakes the pictures in docs/images by learning and teaching the demo app: npm run screenshots
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { isActive } from '../extension/background/panel/api.ts';
import { approvalOf } from '../host/lifecycle/approve.ts';
import { openStore } from '../host/store/store.ts';
import type { Recipe } from '../shared/recipe/recipe.ts';
import { launchExtension } from '../tests/support/extension.ts';
import { approve, jobWhen, press, pressInPopup, shows } from '../tests/support/panel.ts';
import { startRecording, startWatching, stopRecording } from '../tests/support/teaching.ts';
import { startDemo } from './demo/server.ts';
import { ROOT } from './root.ts';

const FOLDER = join(ROOT, 'docs/images');
const PATIENCE_MS = 300_000;

/** `from` is a selector for what should be at the top. */
async function capture(page: Page, name: string, scheme: string = 'light', from: string = 'body'): Promise<void> {
  await page.emulateMediaFeatures([
    { name: 'prefers-color-scheme', value: scheme },
    { name: 'prefers-reduced-motion', value: 'reduce' },
  ]);
  await page.mouse.move(0, 0);
  await page.$eval(from, (element) => element.scrollIntoView());
  await page.screenshot({ path: join(FOLDER, `${name}.png`) });
}

async function addBook(page: Page): Promise<void> {
  await Promise.all([page.waitForNavigation(), page.click('a[href="/books/new"]')]);
  await page.type('#title', 'The Histories');
  await page.type('#author', 'Herodotus');
  await page.focus('#genre');
  await page.keyboard.press('ArrowDown');
  await Promise.all([page.waitForNavigation(), page.click('button.primary')]);
}

await mkdir(FOLDER, { recursive: true });
const demo = await startDemo();
const rote = await launchExtension({ args: ['--force-device-scale-factor=2', '--screen-info={2560x1800}'] });
try {
  const page = await rote.openPage(demo.url);
  const popup = await rote.openPopup();
  await shows(popup, 'Learn this app');
  await capture(popup, 'popup');

  const panel = await pressInPopup(rote, popup, 'Learn this app');
  await jobWhen(panel, (job) => job.drafts.length > 0, PATIENCE_MS);
  await capture(panel, 'learning');

  const { app } = await jobWhen(panel, (job) => !isActive(job), PATIENCE_MS);
  await press(panel, 'Steps');
  await capture(panel, 'drafts');

  await approve(panel, PATIENCE_MS);
  const mcp = await rote.connect();
  await mcp.call(`${app}__create_book`, { title: 'Walden', author: 'Henry David Thoreau' });
  await capture(panel, 'tools', 'dark', '[type=search]');

  await mcp.call(`${app}__create_book`, { name: 'Walden' });
  await press(panel, 'Activity');
  await shows(panel, 'refused');
  await panel.locator('summary:has(.warn)').click();
  await shows(panel, 'Open the record');
  await capture(panel, 'activity');
  await press(panel, 'Tools');

  await startRecording(panel);
  await addBook(page);
  await shows(panel, 'Add book');
  await panel.type('#recording-name', 'shelve_book');
  await panel.focus('h2');
  await capture(panel, 'recording');

  await stopRecording(panel, PATIENCE_MS);
  await press(panel, 'Highlight on the page');
  await shows(panel, 'Marked');
  const marked = (await rote.browser.pages()).find((each) => each.url().endsWith('/books/new'));
  if (marked) await capture(marked, 'highlight');

  // To a tool without its first field, the form has gained one.
  const store = openStore(rote.home);
  const stored = await store.getApp(app as string);
  const { direct: _direct, ...whole } = (await store.getTool(stored.app.name, 'create_book')).recipe;
  const { title: _title, ...properties } = whole.parameters.properties;
  const outcome: Recipe['outcome'] = [{ check: 'request', method: 'POST', path: '/books' }];
  const recipe = {
    ...whole,
    steps: whole.steps.slice(1),
    outcome,
    parameters: { ...whole.parameters, properties, required: [] },
  };
  await store.discardDrafts(stored.app.name);
  const { drafts } = await store.saveDraft(stored.app, { recipe, ticked: true, source: 'taught' }, rote.profile);
  await store.approve(stored.app.name, drafts.map(approvalOf));
  await mcp.call(`${app}__create_book`, { author: 'Anonymous' });
  await shows(panel, 'The form now needs');
  await capture(panel, 'failing');

  await store.removeApp(stored.app.name);
  await page.bringToFront();
  await page.goto(demo.url);
  await startWatching(panel);
  await addBook(page);
  await shows(panel, 'create_book');
  await capture(panel, 'watching');
} finally {
  await rote.close();
  await demo.close();
}
