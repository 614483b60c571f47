import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isActive, type PanelRequest } from '../../extension/background/panel/api.ts';
import { appPaths } from '../../host/files/layout.ts';
import { tracesPath } from '../../host/store/traces.ts';
import type { ExplorationLog } from '../../shared/protocol/learning.ts';
import type { StoredApp } from '../../shared/protocol/library.ts';
import { approve, jobWhen, pressInPopup } from '../../tests/support/panel.ts';
import { type Changes, changesBetween } from './apps/real-app.ts';
import { keepTraces } from './cache.ts';
import type { Session } from './session.ts';

/** Far past any budget, so that a slow run is measured and only a stuck one is given up. */
const PATIENCE_MS = 600_000;

export interface Learning extends Changes {
  /** The app as learning left it, before approval. */
  drafted: StoredApp;
  firstDraftSeconds: number;
  seconds: number;
  signedIn: boolean;
  probes: ExplorationLog['probes'];
}

/** Clicks "Learn this app", then Approve, as a person would. Changes are counted up to the end of validation. */
export async function learnAndApprove(session: Session, budgetSeconds?: number): Promise<Learning> {
  const { app, page, rote, store } = session;
  const before = await app.snapshot(page);
  const popup = await rote.openPopup();
  await popup.waitForSelector('button.primary:enabled');
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const panel = await pressInPopup(rote, popup, budgetSeconds ? 'Open side panel' : 'Learn this app');
  if (budgetSeconds) {
    // The button has no budget to set, so its command is sent with one.
    const request: PanelRequest = { to: 'panel', method: 'learn', args: [{ url: page.url(), budgetSeconds }] };
    await panel.evaluate((message) => chrome.runtime.sendMessage(message), request);
  }
  await jobWhen(panel, (job) => job.drafts.length > 0 || !isActive(job), PATIENCE_MS);
  const firstDraftSeconds = elapsed();
  const job = await jobWhen(panel, (latest) => !isActive(latest), PATIENCE_MS);
  const seconds = elapsed();
  if (!job.app || job.failure) throw new Error(`Learning failed: ${job.failure?.error ?? job.remark}`);

  const drafted = await store.getApp(job.app);
  if (drafted.drafts.some(({ ticked }) => ticked)) await approve(panel, PATIENCE_MS);
  await keepTraces(app.name, tracesPath(rote.home, job.app));
  const changes = changesBetween(before, await app.snapshot(page));
  const { probes } = JSON.parse(await readFile(join(appPaths(rote.home, job.app).exploration, 'log.json'), 'utf8'));
  return { drafted, probes, firstDraftSeconds, seconds, signedIn: await app.isSignedIn(page), ...changes };
}
