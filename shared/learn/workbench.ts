import { type Handle, type Run, startRun } from '../engine/context.ts';
import { frameBehind, lookExactly } from '../engine/find.ts';
import { dismissOverlay } from '../engine/pointer.ts';
import { performSteps } from '../engine/steps/index.ts';
import type { Rehearsal } from '../guard/rehearsal.ts';
import type { PageMap } from '../page/scan/page-map.ts';
import scanScript from '../page/scan/scan.gen.ts';
import type * as ScanApi from '../page/scan/scan.inject.ts';
import { markerWord } from '../recipe/marker.ts';
import type { Arguments } from '../recipe/recipe.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import type { NativeDialog } from '../tab/dialogs.ts';
import { DocumentGone, type Frame, unlessGone } from '../tab/frame.ts';
import type { TabGuard } from '../tab/guard.ts';
import { pressKey } from '../tab/input.ts';
import type { Remote } from '../tab/page-script.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { navigate, settle, until } from '../tab/waiting.ts';
import type { Exploration } from './exploration.ts';
import { ownWrites, reachesServer, signatureOf } from './held-writes.ts';
import { EMPTY_FLOW, type Flow, type Place } from './observation.ts';
import { revealHidden } from './reveal.ts';
import { hasLeft } from './routes.ts';

const LOAD_MS = 30_000;
/** Most probes that fail do so by waiting for something that will not come, so the wait is short. */
const PROBE_STEP_MS = 2500;
/** Covers a menu's opening transition. */
const AFTER_ACTION_QUIET_MS = 90;

const LATE_DRAWING_MS = 3000;
const MOST_OVERLAYS = 3;
/** Answers a prompt. It is a marker, so that the write shows whether it was used. */
export const PROMPT_ANSWER: string = markerWord(999);

type Destination = Pick<Place, 'url' | 'frames' | 'setup'>;

/** A guarded tab in which the learner tries things. */
export class Workbench {
  readonly tab: Tab;
  /** Native dialogs since the job began. All were accepted, which is safe because whatever follows one is held. */
  dialogs: NativeDialog[] = [];
  run!: Run;
  /** Whether the page last loaded sent a write that no page before it had. */
  wroteOnLoad = false;
  /** The place that shows, while nothing has changed it. */
  private clean?: { url: string; digest: string; hasSetup: boolean; documents: number };
  private frame: Frame;

  constructor(
    readonly rehearsal: Rehearsal,
    private readonly exploration: Exploration,
    /** How long the last page took to become usable. */
    public loadMs: number = 0,
  ) {
    this.tab = rehearsal.tab;
    this.frame = this.tab.mainFrame;
  }

  get page(): Remote<typeof ScanApi> {
    return this.frame.use(scanScript);
  }

  get guard(): TabGuard {
    return this.tab.guard as TabGuard;
  }

  get loadedUrl(): string | undefined {
    return this.clean?.url;
  }

  /** The writes held back since the job's page was ready. */
  get writes(): Write[] {
    return this.run.log.writes;
  }

  begin(signal: AbortSignal): void {
    this.run = startRun(
      this.tab,
      { app: this.exploration.app, args: {}, signal, rehearsal: true, stepMs: PROBE_STEP_MS + this.loadMs },
      true,
    );
    this.dialogs = [];
    this.tab.dialogs.answerWith((dialog) => {
      if (dialog.type !== 'beforeunload') this.dialogs.push(dialog);
      return { accept: true, promptText: PROMPT_ANSWER };
    }, signal);
  }

  /** Shows a place as it is when first opened. */
  async goTo(place: Destination): Promise<void> {
    if (this.clean?.url !== place.url || this.clean.hasSetup !== Boolean(place.setup)) await this.load(place);
    await this.enter(place.frames);
    this.writes.length = 0;
    this.dialogs = [];
  }

  private async load(place: Destination): Promise<void> {
    const started = Date.now();
    this.forget();
    // No one watches this tab, so menus and dialogs need not take their time.
    const features = [{ name: 'prefers-reduced-motion', value: 'reduce' }];
    await Promise.all([this.rehearsal.reset(), this.tab.send('Emulation.setEmulatedMedia', { features })]);
    await navigate(this.tab, place.url, LOAD_MS);
    await this.awaitReady(this.exploration.controlCounts[place.url]);
    this.loadMs = Date.now() - started;
    for (let count = 0; count < MOST_OVERLAYS && (await dismissOverlay(this.run)); count += 1) await this.settle();
    this.wroteOnLoad = ownWrites(this.writes, EMPTY_FLOW, this.exploration.background).some(reachesServer);
    this.noteBackground();
    if (place.setup) await this.perform(place.setup.steps, place.setup.args);
    this.clean = {
      url: place.url,
      digest: await this.page.sceneDigest(),
      hasSetup: Boolean(place.setup),
      documents: this.tab.documents,
    };
  }

  /** Takes the writes so far to be the app's own, sent with no one asking. */
  private noteBackground(): void {
    const { background } = this.exploration;
    for (const write of this.writes) if (!background.includes(signatureOf(write))) background.push(signatureOf(write));
  }

  /** An app that starts in stages is ready once it shows the controls it did before, or a quiet spell brings no more. */
  async awaitReady(expected?: number): Promise<void> {
    const { tab } = this;
    this.frame = tab.mainFrame;
    let changedAt = Date.now();
    let before = -1;
    const isReady = async (): Promise<boolean> => {
      this.run.signal.throwIfAborted();
      const started = Date.now();
      await settle(tab, LIMITS.stepMs, AFTER_ACTION_QUIET_MS);
      const count = await this.page.controlCount();
      const isStable = count === before || count === expected || (!expected && Date.now() - started < 250);
      if (count !== before || Date.now() - started > 500) changedAt = Date.now();
      before = count;
      const isDrawn =
        count > (expected ?? 0) * 0.9 ||
        (!expected && tab.frames().length > 1) ||
        (tab.traffic.documentStatus ?? 200) >= 400;
      return isStable && (isDrawn || Date.now() - changedAt > LATE_DRAWING_MS * (count > 0 ? 0.5 : 2));
    };
    await until(tab, isReady, LOAD_MS);
  }

  /** Gives a page that seems bare a while longer, and tells whether it drew more. */
  async drawsMore(): Promise<boolean> {
    const count = await this.page.controlCount();
    const patienceMs = Math.min(LATE_DRAWING_MS, this.loadMs);
    if (!(await until(this.tab, async () => (await this.page.controlCount()) > count, patienceMs))) return false;
    await this.awaitReady();
    if (this.clean) this.clean.digest = await this.page.sceneDigest();
    return true;
  }

  private async enter(frames: Target['frames'] = []): Promise<void> {
    const [holder, ...outer] = frames.toReversed();
    const handle = holder && (await lookExactly(this.run, { ...holder, frames: outer.reverse() }));
    this.frame = (handle && (await frameBehind(handle))) ?? this.tab.mainFrame;
  }

  revealHidden(): Promise<void> {
    return revealHidden(this.frame, scanScript);
  }

  async scan(options: { fresh?: boolean; record?: string } = {}, frame: Frame = this.frame): Promise<PageMap> {
    // An app may reload its page in answer to a choice.
    const map = await until(this.tab, () => frame.use(scanScript).scan(options), this.run.stepMs);
    if (!map) throw new DocumentGone('The page kept navigating.');
    if (!('tooLarge' in map)) return map;
    throw new RoteError(
      'invalid_input',
      `The page has ${map.tooLarge} elements; Rote scans at most ${LIMITS.scannedElements}.`,
      'Start from a smaller page of the app.',
    );
  }

  handleOf(ref: number): Handle {
    return { frame: this.frame, ref, through: [] };
  }

  /** The target for a scanned element, scoped to the flow's row where it sits in it. */
  async describe(ref: number, place: Place, { row }: Pick<Flow, 'row'>): Promise<Target | undefined> {
    const described = await this.page.describe(ref, row && { list: row.list, key: row.key });
    if (!described) return undefined;
    const scope = row && described.inRow && { row: { list: row.list, key: { param: row.list.key } } };
    return { ...described.target, ...scope, ...(place.frames && { frames: place.frames }) };
  }

  async perform(steps: Step[], args: Arguments, settles: boolean = true): Promise<void> {
    this.run.args = args;
    // Dialogs are accepted here as they come.
    await performSteps(
      this.run,
      steps.filter((step) => step.do !== 'answer_dialog'),
    );
    if (settles && steps.length > 0) await this.settle();
  }

  async settle(): Promise<void> {
    await settle(this.tab, this.run.stepMs, AFTER_ACTION_QUIET_MS);
  }

  /** Closes what a probe opened. The page is loaded anew for the next one unless that brings it back as it was. */
  async tidyUp(): Promise<void> {
    const { clean } = this;
    this.clean = undefined;
    if (!clean || hasLeft(clean.url, this.tab.url)) return;
    if (!this.run.touched) this.noteBackground();
    // An app that reloads after a write has put the page back by itself.
    const isReloaded = this.tab.documents > clean.documents && !clean.hasSetup && this.writes.every(reachesServer);
    const hasWritten = ownWrites(this.writes, EMPTY_FLOW, this.exploration.background).some(reachesServer);
    if (!isReloaded && (hasWritten || this.run.form.filled.length > 0)) return;
    const isRestored = async (): Promise<boolean> =>
      (await unlessGone(this.tab.mainFrame.use(scanScript).sceneDigest())) === clean.digest;
    if (this.run.touched && !(await isRestored())) {
      await pressKey(this.tab, 'Escape');
      if (!(await until(this.tab, isRestored, 250))) return;
    }
    this.clean = { ...clean, documents: this.tab.documents };
  }

  /** Takes the page that shows to be the one at this address, to which it was redirected. */
  keep(url: string): void {
    if (this.clean) this.clean.url = url;
  }

  forget(): void {
    this.clean = undefined;
  }
}
