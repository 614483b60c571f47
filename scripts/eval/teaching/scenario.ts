import type { Page } from 'puppeteer-core';
import type { ScriptedAgent } from '../../../tests/support/teaching.ts';
import type { RunningApp } from '../apps/launch.ts';

export interface Use {
  /** Each value by a pattern for its parameter's name, since a recording chooses the names itself. */
  needs: Record<string, unknown>;
  /** Whether the app's own data shows it as done, once. */
  judge(): Promise<boolean>;
}

/** One tool, taught in both ways. */
export interface Teaching {
  app: string;
  name: string;
  /** Performs it through `page_snapshot` and `page_act`. */
  teach(agent: ScriptedAgent, app: RunningApp): Promise<void>;
  /** Performs it with mouse and keyboard from the app's start page, stray clicks included. */
  show(page: Page): Promise<void>;
  /** A call with values that neither way has seen. */
  use(app: RunningApp): Use;
}

export async function follow(page: Page, selector: string): Promise<void> {
  await Promise.all([page.waitForNavigation(), page.locator(selector).click()]);
}

export async function typeInto(page: Pick<Page, 'locator' | 'type'>, selector: string, text: string): Promise<void> {
  await page.locator(selector).click();
  await page.type(selector, text);
}
