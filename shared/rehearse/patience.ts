import scanScript from '../page/scan/scan.gen.ts';
import { LIMITS } from '../result/limits.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { settle, until } from '../tab/waiting.ts';

/** How long an app is given, in milliseconds. */
export const PATIENCE = {
  load: 30_000,
  /** Covers a menu's opening transition. */
  quiet: 100,
  /** A page that settles this fast was whole at once. One that takes twice as long is still at work. */
  quickSettling: 250,
  slowSettling: 500,
  /** A page with fewer controls than before may yet draw them. One with none is likelier to. */
  lateDrawing: 1500,
  firstDrawing: 6000,
  /** A page that has fetched something and shows no list or form may be about to. */
  fetchedDrawing: 3000,
  /** A router may fetch a page's code and its data before it draws anything. */
  routing: 4000,
  /** An app that saves in the background does so within about a second of the last change, and may save again. */
  saving: 1600,
  allSaving: 4500,
  /** A key that saves does so at once, or after a short debounce. */
  savingByKey: 800,
  /** An app that loads for longer goes on starting after it looks ready, and then saves its layout. */
  heavyLoad: 1500,
};
/** Some of a page's controls come and go with its data. */
const DRAWN_SHARE = 0.9;
export const FIRST_ERROR_STATUS = 400;

function controlCount({ mainFrame }: Tab): Promise<number> {
  return mainFrame.use(scanScript).controlCount();
}

/** An app that starts in stages is ready once it shows the controls it did before, or a quiet spell brings no more. */
export async function awaitReady(tab: Tab, signal: AbortSignal, expected?: number): Promise<void> {
  let [changedAt, workedAt, before] = [Date.now(), Date.now(), -1];
  const isReady = async (): Promise<boolean> => {
    signal.throwIfAborted();
    const started = Date.now();
    await settle(tab, LIMITS.stepMs, PATIENCE.quiet);
    const count = await controlCount(tab);
    const tookMs = Date.now() - started;
    const isStable = count === before || count === expected || (!expected && tookMs < PATIENCE.quickSettling);
    if (count !== before) changedAt = Date.now();
    if (count !== before || tookMs > PATIENCE.slowSettling) workedAt = Date.now();
    before = count;
    const isDrawn =
      count > (expected ?? 0) * DRAWN_SHARE ||
      (!expected && tab.frames().length > 1) ||
      (tab.traffic.documentStatus ?? 0) >= FIRST_ERROR_STATUS;
    const isQuiet = Date.now() - workedAt > (count > 0 ? PATIENCE.lateDrawing : PATIENCE.firstDrawing);
    // A page with a clock is never quiet.
    const isRestless = count > 0 && Date.now() - changedAt > PATIENCE.firstDrawing;
    return isStable && (isDrawn || isQuiet || isRestless);
  };
  await until(tab, isReady, PATIENCE.load);
}

/** Waits out a save that the app has put off. `since` is when the last step ended. */
export async function awaitSaving(tab: Tab, writes: Write[], since: number): Promise<void> {
  let [count, changedAt] = [writes.length, since];
  const isQuiet = (): boolean => {
    if (writes.length > count) [count, changedAt] = [writes.length, Date.now()];
    return writes.at(-1)?.navigation === true || Date.now() - changedAt > PATIENCE.saving;
  };
  await until(tab, isQuiet, PATIENCE.allSaving);
}
