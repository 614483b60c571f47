import { type Run, startRun } from '../engine/context.ts';
import { dismissOverlay } from '../engine/pointer.ts';
import { isAtLogin } from '../engine/view.ts';
import { openRehearsal, type Rehearsal } from '../guard/rehearsal.ts';
import { newExploration } from '../learn/exploration.ts';
import { signatureOf } from '../learn/held-writes.ts';
import { identifyApp } from '../learn/identity.ts';
import { CLUE_WEIGHTS, type Clue } from '../learn/nouns.ts';
import type { Listing } from '../learn/observation.ts';
import { signInFirst } from '../learn/prepare.ts';
import { newRoutes, noteNamedLinks, type Routes } from '../learn/routes.ts';
import { Tripwire } from '../learn/tripwire.ts';
import { Workbench } from '../learn/workbench.ts';
import { type App, originOf } from '../recipe/app.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { Target } from '../recipe/target.ts';
import { namesRecord } from '../requests/addresses.ts';
import { HeldBook } from '../requests/held-book.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type Frame, unlessGone } from '../tab/frame.ts';
import { findSession, seedSession } from '../tab/session-login.ts';
import { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { abortable, navigate, settle, until } from '../tab/waiting.ts';
import teachScript from './teach.gen.ts';

const LOAD_MS = 30_000;
const HEAVY_LOAD_MS = 1500;
const MOST_OVERLAYS = 3;
/** Covers a menu's opening transition. */
const AFTER_STEP_QUIET_MS = 120;
/** An app that saves in the background does so within about a second of the last change. */
const SAVING_MS = 1500;

/** The tab that teaching works in: guarded, or for real. */
export class Stage {
  /** Everything that the tab has written or tried to. */
  readonly writes: Write[];
  /** The signatures of what the app sends merely on loading. */
  readonly background: string[] = [];
  readonly tab: Tab;
  /** The list that would show a change: the one on the last page that was about a list. */
  private listing?: Listing;
  private watchedDocuments = 0;

  private constructor(
    private readonly runtime: Runtime,
    readonly rehearsal: Rehearsal,
    readonly live: boolean,
    private readonly tripwire?: Tripwire,
  ) {
    this.tab = rehearsal.tab;
    this.writes = this.tab.traffic.collect(this.tab.closed);
  }

  static async open(
    runtime: Runtime,
    place: { url: string; sourceTab?: string },
    live: boolean = false,
  ): Promise<Stage> {
    const { driver } = runtime;
    if (!live) {
      const book = await HeldBook.open(runtime.authority, place.url);
      const open = (): Promise<Rehearsal> => openRehearsal(driver, { ...place, book });
      const tripwire = new Tripwire(book, async () => new Workbench(await open(), newExploration(place.url)));
      return new Stage(runtime, await open(), false, tripwire);
    }
    const [session, id] = await Promise.all([findSession(driver, originOf(place)), driver.openTab()]);
    const close = (): Promise<void> => driver.closeTab(id);
    try {
      const tab = await Tab.attach(driver, id);
      if (session) await seedSession(tab, session);
      const unguarded = { tab, popups: [], downloads: [], carriesLogin: false, reset: async () => undefined, close };
      return new Stage(runtime, unguarded, true);
    } catch (error) {
      await close();
      throw error;
    }
  }

  /** Does `work` with the engine's state for one pass, in which dialogs are answered. */
  async withRun<Result>(
    { app, args = {}, signal }: { app: App; args?: Arguments; signal: AbortSignal },
    work: (run: Run) => Promise<Result>,
  ): Promise<Result> {
    const ended = new AbortController();
    const options = { app, args, signal: AbortSignal.any([signal, ended.signal]), stepMs: this.runtime.stepMs };
    try {
      return await abortable(work(startRun(this.tab, { ...options, rehearsal: !this.live }, true)), signal);
    } finally {
      ended.abort();
      await this.tab.guard?.book.save();
    }
  }

  /** Shows a page as it is when first opened. */
  async load(run: Run, url: string): Promise<void> {
    const [from, started, isFirst] = [this.writes.length, Date.now(), this.tab.documents === 0];
    await this.rehearsal.reset();
    await navigate(this.tab, url, LOAD_MS);
    await this.benchFor(run).awaitReady();
    if (this.tab.traffic.documentStatus === 401 || (await isAtLogin(run))) throw signInFirst(url);
    for (let count = 0; count < MOST_OVERLAYS && (await dismissOverlay(run)); count += 1) await this.settle(run);
    // A heavy app goes on starting after it first looks ready, and then saves its layout.
    if (isFirst && this.tab.traffic.hasFetched && Date.now() - started > HEAVY_LOAD_MS) {
      await awaitSaving(this.tab, this.writes, Date.now());
      await this.settle(run);
    }
    this.background.push(...this.writes.slice(from).map(signatureOf));
    await this.watchList(run);
  }

  /** The person may have marked a request as a read since the last call. */
  async takeVerdicts(): Promise<void> {
    const { tab, runtime, rehearsal } = this;
    if (!tab.guard || !tab.url.startsWith('http')) return;
    const { book } = tab.guard;
    if (book.update(await runtime.authority.heldRequests(originOf(tab)))) await rehearsal.reset();
  }

  async settle(run: Run): Promise<void> {
    const { documents } = this.tab;
    await settle(this.tab, run.stepMs, AFTER_STEP_QUIET_MS);
    if (this.tab.documents > documents) await this.benchFor(run).awaitReady();
    if (this.tab.guard) await this.tripwire?.check(this.tab.guard, this.listing);
    if (this.tab.documents > this.watchedDocuments) await this.watchList(run);
  }

  private async watchList(run: Run): Promise<void> {
    const { tab, tripwire } = this;
    this.watchedDocuments = tab.documents;
    if (!tab.guard || !tripwire || (this.listing && namesRecord(tab.url))) return;
    const bench = this.benchFor(run);
    const list = await unlessGone(bench.page.leadingList());
    if (!list) return;
    this.listing = { url: tab.url, list };
    await unlessGone(tripwire.note(bench, this.listing));
    await tripwire.arm(tab.guard);
  }

  /** Names the app whose page shows, and notes which parts of its addresses are names. */
  async survey(run: Run, url: string): Promise<{ app: App; routes: Routes; clues: Clue[] }> {
    const map = await this.benchFor(run).scan();
    const routes = newRoutes(url);
    noteNamedLinks(routes, map.namedLinks);
    const clues = [
      { text: map.heading, weight: CLUE_WEIGHTS.heading },
      ...map.lists.slice(0, 1).map(({ hint }) => ({ text: hint, weight: CLUE_WEIGHTS.markup, loose: true })),
    ];
    return { app: identifyApp({ ...map, url, links: map.controls.flatMap(({ href }) => href ?? []) }), routes, clues };
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.rehearsal.close(), this.tripwire?.close()]);
  }

  private benchFor(run: Run): Workbench {
    return Object.assign(new Workbench(this.rehearsal, newExploration(run.app.url)), { run });
  }
}

/** An app that has no name yet. */
export function appAt(url: string, frameOrigins: string[] = []): App {
  return { name: 'app', displayName: new URL(url).host, url, basePath: '/', frameOrigins };
}

/** Waits out a save that the app has put off. `since` is when the last step ended. */
export async function awaitSaving(tab: Tab, writes: Write[], since: number): Promise<void> {
  let [count, changedAt] = [writes.length, since];
  const isQuiet = (): boolean => {
    if (writes.length > count) [count, changedAt] = [writes.length, Date.now()];
    return writes.at(-1)?.navigation === true || Date.now() - changedAt > SAVING_MS;
  };
  await until(tab, isQuiet, SAVING_MS * 3);
}

/** The iframes above a frame, as a target names them. */
export async function framePath(frame: Frame): Promise<NonNullable<Target['frames']>> {
  const { parent, tab } = frame;
  if (!parent) return [];
  const { backendNodeId } = await tab.send('DOM.getFrameOwner', { frameId: frame.id }, parent.sessionId);
  const holder = (await parent.passNodes(teachScript, 'describeFrame', [backendNodeId])) as Target;
  return [...(await framePath(parent)), holder];
}

/** The origin of a frame that does not inherit its parent's. */
export function ownOrigin({ url }: Pick<Frame, 'url'>): string | undefined {
  return /^https?:/.test(url) ? new URL(url).origin : undefined;
}
