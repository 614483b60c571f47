import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { readTodos } from '../../scripts/eval/apps/todomvc.ts';
import { ROOT } from '../../scripts/root.ts';
import { until } from './extension.ts';
import { type Site, serveSite } from './site.ts';

/** Serves the `todomvc` package. Its React app is at `/examples/react/`. */
export function serveTodoMvc(): Promise<Site> {
  return serveSite({
    '*': ({ path }, response) =>
      readFile(join(ROOT, 'node_modules/todomvc', path.replace(/\/$/, '/index.html')), 'utf8').catch(() =>
        response.writeHead(404).end(),
      ),
  });
}

export const storedTitles = async (page: Page) => (await readTodos(page, 'react')).map(({ title }) => title);

/** Types two todos into the React app, and waits until it has stored them. */
export async function addFirstTodos(page: Page): Promise<void> {
  // The app fetches and compiles its JSX after the page has loaded, so the field must be waited for.
  await page.locator('#new-todo').click();
  await page.keyboard.type('Buy oat milk\nRenew passport\n');
  await until('the first todos', async () => (await storedTitles(page)).length === 2);
}
