import { checkArguments } from '../engine/arguments.ts';
import { type Run, startRun } from '../engine/context.ts';
import { frameBehind, lookExactly } from '../engine/find.ts';
import { dismissOverlay } from '../engine/pointer.ts';
import { type RunReport, runRecipe } from '../engine/run.ts';
import { performSteps } from '../engine/steps/index.ts';
import { isAtLogin } from '../engine/view.ts';
import { openRehearsal, openUnguarded, type Rehearsal } from '../guard/rehearsal.ts';
import { hasLeft } from '../model/routes.ts';
import type { PageMap } from '../page/scan/page-map.ts';
import scanScript from '../page/scan/scan.gen.ts';
import type * as ScanApi from '../page/scan/scan.inject.ts';
import { type App, appAt } from '../recipe/app.ts';
import type { Arguments, Recipe } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import { HeldBook } from '../requests/held-book.ts';
import { LongPolls } from '../requests/long-polls.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError, toFailure } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { DocumentGone, type Frame, unlessGone } from '../tab/frame.ts';
import type { TabGuard } from '../tab/guard.ts';
import { pressKey } from '../tab/input.ts';
import type { Remote } from '../tab/page-script.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { abortable, navigate, settle, until } from '../tab/waiting.ts';
import { setWidth } from '../tab/width.ts';
import { Secrets } from '../trace/secrets.ts';
import { type Place, reachesServer } from '../trace/trace.ts';
import { Wiretap } from '../trace/wiretap.ts';
import { AccountNotes } from './account-notes.ts';
import { awaitReady, awaitSaving, PATIENCE } from './patience.ts';
import { Router } from './router.ts';
import { Tripwire } from './tripwire.ts';

/** A cookie banner, a tour and a notice may lie over one another. */
const MOST_OVERLAYS = 3;
const UNAUTHORIZED = 401;

export interface Visit {
  url: string;
  app?: App;
  /** The person's tab, for a login kept in its `sessionStorage`. */
  sourceTab?: string;
  /** Nothing is held back. Only a person's yes may lead here. */
  live?: boolean;
  /** The width of its tabs, where nobody watches them. */
  width?: number;
}

/** What the tabs that work on one app have in common. */
class Crew {
  readonly tripwire: Tripwire;
  readonly secrets = new Secrets();
  readonly router = new Router();
  readonly longPolls = new LongPolls();
  readonly account: AccountNotes;
  /** How many controls each page shows once it has drawn itself. */
  readonly controlCounts = new Map<string, number>();
  app: App;

  constructor(
    readonly runtime: Runtime,
    readonly visit: Visit,
    readonly book: HeldBook,
  ) {
    this.app = visit.app ?? appAt(visit.url);
    this.account = new AccountNotes(runtime.authority, new URL(visit.url).origin);
    this.tripwire = new Tripwire(book, () => this.open(false), runtime.personBusyAt);
  }

  async open(isFirst: boolean): Promise<Rehearser> {
    const { runtime, visit, book } = this;
    const rehearsal = await (visit.live ? openUnguarded : openRehearsal)(runtime.driver, { ...visit, book });
    // A tab that has gone by now fails its first load.
    await setWidth(rehearsal.tab, visit.width).catch(() => undefined);
    return new Rehearser(this, rehearsal, isFirst);
  }
}

/** A tab in which exploring, teaching and validation try things, with its writes held back. */
export class Rehearser {
  readonly tab: Tab;
  readonly wiretap: Wiretap;
  /** What the tab has written, or tried to, since its page was ready. */
  readonly writes: Write[];
  /** When the last page began to open, how long a load takes to become usable, what it wrote by itself, and whether it never came. */
  loaded: { at: number; tookMs: number; writes: Write[]; hasFailed?: boolean } = { at: 0, tookMs: 0, writes: [] };
  /** The engine's state, within `withRun`. */
  run!: Run;
  /** The frame in which the app lives. */
  frame: Frame;
  /**
   * The place that shows, as long as nothing has changed it. `url` is absent once a step has moved to another page
   * without writing.
   */
  private clean?: { url?: string; digest: string; hasSetup: boolean; documents: number };

  constructor(
    readonly crew: Crew,
    readonly rehearsal: Rehearsal,
    private readonly isFirst: boolean,
  ) {
    this.tab = rehearsal.tab;
    this.tab.traffic.parked = crew.longPolls;
    this.frame = this.tab.mainFrame;
    this.writes = this.tab.traffic.collect(this.tab.closed);
    this.wiretap = new Wiretap(this.tab, crew.visit.live === true);
  }

  static async open(runtime: Runtime, visit: Visit): Promise<Rehearser> {
    return new Crew(runtime, visit, await HeldBook.open(runtime.authority, visit.url)).open(true);
  }

  static async use<Result>(
    runtime: Runtime,
    visit: Visit,
    work: (rehearser: Rehearser) => Promise<Result>,
  ): Promise<Result> {
    const rehearser = await Rehearser.open(runtime, visit);
    return work(rehearser).finally(() => rehearser.close());
  }

  get page(): Remote<typeof ScanApi> {
    return this.frame.use(scanScript);
  }

  get guard(): TabGuard {
    return this.tab.guard as TabGuard;
  }

  get showing(): string | undefined {
    return this.clean?.url;
  }

  /** Does `work` with the engine's state for one pass, in which dialogs are answered. */
  async withRun<Result>(
    signal: AbortSignal,
    work: (run: Run) => Promise<Result>,
    stepMs = this.crew.runtime.stepMs,
  ): Promise<Result> {
    const ended = new AbortController();
    const { app, visit } = this.crew;
    this.run = startRun(
      this.tab,
      { app, args: {}, signal: AbortSignal.any([signal, ended.signal]), stepMs, rehearsal: !visit.live },
      true,
    );
    return abortable(work(this.run), signal).finally(() => ended.abort());
  }

  /** Shows a place as it is when first opened. */
  async show(place: Pick<Place, 'url' | 'frames' | 'setup'>): Promise<void> {
    if (this.clean?.url !== place.url || this.clean.hasSetup !== Boolean(place.setup)) await this.load(place);
    const [holder, ...outer] = place.frames?.toReversed() ?? [];
    const handle = holder && (await lookExactly(this.run, { ...holder, frames: outer.reverse() }));
    this.frame = (handle && (await frameBehind(handle))) ?? this.tab.mainFrame;
    this.writes.length = 0;
  }

  private async load({ url, setup }: Pick<Place, 'url' | 'setup'>): Promise<void> {
    const { tab, run, clean } = this;
    this.forget();
    this.frame = tab.mainFrame;
    this.writes.length = 0;
    this.loaded.at = Date.now();
    const isRouted = clean && !clean.hasSetup && !setup && (await this.crew.router.open(this, url));
    if (!isRouted) await this.loadAnew(url);
    for (let count = 0; count < MOST_OVERLAYS && (await dismissOverlay(run)); count += 1) await this.settle();
    this.loaded.writes = this.writes.splice(0);
    if (setup) await this.perform(setup.steps, setup.values);
    this.clean = { url, digest: '', hasSetup: Boolean(setup), documents: tab.documents };
    await this.keep(url);
  }

  private async loadAnew(url: string): Promise<void> {
    const { tab, loaded } = this;
    loaded.at = Date.now();
    // No one watches this tab, so menus and dialogs need not take their time.
    const features = [{ name: 'prefers-reduced-motion', value: 'reduce' }];
    await Promise.all([this.rehearsal.reset(), tab.send('Emulation.setEmulatedMedia', { features })]);
    this.writes.length = 0;
    loaded.hasFailed = true;
    await navigate(tab, url, PATIENCE.load);
    loaded.hasFailed = false;
    await this.awaitReady(this.crew.controlCounts.get(url));
    loaded.tookMs = Date.now() - loaded.at;
  }

  /**
   * Records the page as it is now as the unchanged state of this address, after a redirect or after it has drawn more.
   */
  async keep(url: string): Promise<void> {
    if (this.clean) Object.assign(this.clean, { url, digest: await this.page.sceneDigest() });
  }

  forget(): void {
    this.clean = undefined;
  }

  async awaitReady(expected?: number): Promise<void> {
    this.frame = this.tab.mainFrame;
    await awaitReady(this.tab, this.run.signal, expected);
    await this.noteSecrets();
  }

  /** Lets a heavy app finish starting. What it writes until then is its own doing. */
  async awaitStarted(): Promise<void> {
    if (this.tab.traffic.hasFetched && this.loaded.tookMs > PATIENCE.heavyLoad)
      await awaitSaving(this.tab, this.writes, Date.now());
    this.loaded.writes.push(...this.writes.splice(0));
  }

  private async noteSecrets(): Promise<void> {
    const [{ cookies }, kept = []] = await Promise.all([
      this.tab.send('Network.getCookies', {}),
      unlessGone(this.page.keptValues()),
    ]);
    this.crew.secrets.note([
      ...cookies.map(({ name, value, httpOnly }) => ({ where: 'cookie' as const, name, value, isSecret: httpOnly })),
      ...kept,
    ]);
  }

  async isSignedOut(): Promise<boolean> {
    return this.tab.traffic.documentStatus === UNAUTHORIZED || isAtLogin(this);
  }

  async scan(options: { fresh?: boolean; record?: string } = {}, frame: Frame = this.frame): Promise<PageMap> {
    // An app may reload its page in answer to a choice.
    const map = await until(this.tab, () => frame.use(scanScript).scan(options), this.run.stepMs);
    if (!map) throw new DocumentGone('The page kept navigating.');
    if ('tooLarge' in map) throw pageTooLarge(map.tooLarge);
    return map;
  }

  /** Performs steps, leaving out the answers to dialogs, which the explorer gives as the dialogs come. */
  async perform(steps: Step[], values: Arguments, settles: boolean = true): Promise<void> {
    this.run.args = values;
    await performSteps(
      this.run,
      steps.filter((step) => step.do !== 'answer_dialog'),
    );
    if (settles && steps.length > 0) await this.settle();
  }

  async settle(): Promise<void> {
    await settle(this.tab, this.run.stepMs, PATIENCE.quiet);
  }

  /** Closes what some steps opened. The page is loaded anew for the next ones unless that brings it back as it was. */
  async tidyUp(hasWritten: boolean): Promise<void> {
    const { clean, tab, run } = this;
    this.forget();
    if (!clean?.url) return;
    if (hasLeft(clean.url, tab.url)) {
      if (!hasWritten) this.clean = { ...clean, url: undefined };
      return;
    }
    // An app that reloads after a write has put the page back by itself.
    const isReloaded = tab.documents > clean.documents && !clean.hasSetup && this.writes.every(reachesServer);
    if (!isReloaded && (hasWritten || run.form.filled.length > 0)) return;
    const isRestored = async (): Promise<boolean> =>
      (await unlessGone(tab.mainFrame.use(scanScript).sceneDigest())) === clean.digest;
    if (run.touched && !(await isRestored())) {
      await pressKey(tab, 'Escape');
      if (!(await until(tab, isRestored, PATIENCE.quickSettling))) return;
    }
    this.clean = { ...clean, documents: tab.documents };
  }

  /** Runs a whole recipe. It rejects only when the tab is lost, after which no result would say anything about a tool. */
  async runRecipe(
    recipe: Recipe,
    given: Arguments,
    options: { signal: AbortSignal; inPlace?: boolean; stepMs?: number },
  ): Promise<RunReport> {
    const { app, runtime, visit } = this.crew;
    this.forget();
    const run = async (): Promise<RunReport> => {
      await setWidth(this.tab, recipe.view.width ?? visit.width);
      return runRecipe(this.tab, {
        app,
        recipe,
        args: checkArguments(recipe, given),
        stepMs: runtime.stepMs,
        rehearsal: true,
        ...options,
      });
    };
    const report = await run().catch((error: unknown) => ({
      result: toFailure(error),
      repairs: [],
      writes: [],
      committed: false,
    }));
    this.tab.closed.throwIfAborted();
    return report;
  }

  async close(): Promise<void> {
    const { tripwire, book } = this.crew;
    await Promise.allSettled([this.rehearsal.close(), ...(this.isFirst ? [tripwire.close(), book.save()] : [])]);
  }
}

export function pageTooLarge(elements: number): RoteError {
  return new RoteError(
    'invalid_input',
    `The page has ${elements} elements; Rote scans at most ${LIMITS.scannedElements}.`,
    'Start from a smaller page of the app.',
  );
}

export function signInFirst(url: string): RoteError {
  return new RoteError(
    'auth_required',
    `${url} asks for a sign-in.`,
    `Sign in first, in your own browser or with \`rote open ${url}\`, then learn it again.`,
  );
}
