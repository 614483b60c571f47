import type { Protocol } from 'devtools-protocol';
import { phraseTest } from '../language/words.ts';
import { isIdentifier } from '../model/routes.ts';
import { segmentsOf } from '../recipe/address.ts';
import type { Step } from '../recipe/step.ts';
import type { Target } from '../recipe/target.ts';
import { awaitSaving, PATIENCE } from '../rehearse/patience.ts';
import { revealHidden } from '../rehearse/reveal.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { type Frame, unlessGone } from '../tab/frame.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { settle, within } from '../tab/waiting.ts';
import { Wiretap } from '../trace/wiretap.ts';
import { type Act, ActLog, inFrames } from './act.ts';
import { dangerOf } from './danger.ts';
import { foreignOrigins, framePath, ownOrigin } from './frames.ts';
import type { Gesture } from './page/gestures.ts';
import type { Readable } from './page/pointing.ts';
import type { Demonstration } from './shown.ts';
import teachScript from './teach.gen.ts';
import { leadsToSection, pathOf } from './view.ts';

/** A page that shows a dialog, or is frozen, does not answer. */
const ANSWER_MS = 2000;

const asksForSecret = phraseTest('password,passphrase,pin,secret,token,passwort,mot de passe,contraseña,senha');

export interface RecorderOptions {
  origin: string;
  /** Numbers the acts of all tabs together. */
  count: { last: number };
  /** The person works as usual, so links open where they would, and the page says that Rote is watching. */
  isWatching: boolean;
  onChange(): void;
}

/** Follows what a person does in their tab, across navigations and frames, until the signal ends. */
export class Recorder {
  /** What the person's next click will point at. */
  pointing?: Readable;
  private readonly writes: Write[];
  readonly log: ActLog;
  private readonly wiretap: Wiretap;
  private readonly binding = `rote${crypto.randomUUID().replaceAll('-', '')}`;
  private readonly contexts = new Map<string, string>();
  private readonly paths = new WeakMap<Frame, Promise<Target['frames']>>();
  private readonly frameOrigins = new Set<string>();
  private readonly undoings: (() => Promise<unknown>)[] = [];
  /** Gestures are logged in the order they came, though one in a frame takes a moment to place. */
  private logging: Promise<void> = Promise.resolve();
  private actedAt = 0;

  constructor(
    readonly tab: Tab,
    private readonly signal: AbortSignal,
    private readonly options: RecorderOptions,
  ) {
    this.writes = tab.traffic.collect(signal);
    this.log = new ActLog(this.writes, options.count);
    this.wiretap = new Wiretap(tab, true, signal);
  }

  /** When the person last acted, or the tab last wrote. */
  get busyAt(): number {
    return Math.max(this.actedAt, this.writes.at(-1)?.at ?? 0);
  }

  /** What has been done so far, without waiting for the app. */
  get shown(): Demonstration {
    return {
      acts: this.log.acts,
      reads: this.wiretap.readsSince(0, this.writes),
      source: 'recorded',
      namesAll: true,
      wasLive: true,
      frameOrigins: [...this.frameOrigins],
      sourceTab: this.tab.id,
    };
  }

  async start(): Promise<void> {
    const { tab, signal } = this;
    tab.holdOn(signal);
    tab.on(
      'Runtime.executionContextCreated',
      ({ context }, sessionId) => this.contexts.set(`${sessionId} ${context.id}`, context.auxData?.frameId),
      signal,
    );
    tab.on(
      'Runtime.bindingCalled',
      (event, sessionId) => event.name === this.binding && this.receive(event, sessionId),
      signal,
    );
    this.followDialogs();
    this.followAddressBar();
    tab.on('Page.loadEventFired', () => this.prepareFrames(), signal);
    tab.prepareSessions(async (sessionId, { type }) => type === 'iframe' && !signal.aborted && this.arm(sessionId));
    await within(tab.framesAttached(), ANSWER_MS);
    await Promise.all(
      [...new Set(tab.frames().map(({ sessionId }) => sessionId))].map((sessionId) => this.arm(sessionId)),
    );
    // Only an inner frame may stay silent: the person begins as soon as this returns.
    const listening = unlessGone(this.prepare(tab.mainFrame)).then(() => true);
    if (!(await within(listening, LIMITS.stepMs)))
      throw new RoteError('timeout', 'The page did not answer.', 'Answer any dialog that it shows, or reload it.');
    await this.prepareFrames();
  }

  async point(what: Readable | undefined): Promise<void> {
    this.pointing = what;
    this.options.onChange();
    await this.inEachFrame((frame) => frame.use(teachScript).point(what ?? null));
  }

  /** What has been done so far, once the app has saved it. */
  async demonstration(): Promise<Demonstration> {
    const { tab } = this;
    await this.point(undefined);
    await this.inEachFrame((frame) => frame.use(teachScript).flushRecording());
    const finish = async (): Promise<Demonstration['end']> => {
      await settle(tab, ANSWER_MS);
      await awaitSaving(tab, this.writes, this.actedAt);
      return tab.mainFrame.use(teachScript).sceneOf();
    };
    // The person may have closed the tab, which loses nothing that they did in it.
    const end = await within(finish(), ANSWER_MS * 2 + PATIENCE.allSaving).catch(() => undefined);
    await this.logging;
    return { ...this.shown, end };
  }

  async stop(): Promise<void> {
    await within(Promise.allSettled(this.undoings.map((undo) => undo())), ANSWER_MS);
    await this.inEachFrame((frame) => frame.use(teachScript).stopRecording());
  }

  /** New documents start reporting before the person can touch them. */
  private async arm(sessionId?: string): Promise<void> {
    const { tab, binding: name } = this;
    const key = JSON.stringify(`rote:${teachScript.name}`);
    const source = `(globalThis[Symbol.for(${key})]??=${teachScript.source}).startRecording(${JSON.stringify(name)}, ${this.options.isWatching})`;
    const [{ identifier }] = await Promise.all([
      tab.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: 'rote' }, sessionId),
      tab.send('Runtime.enable', undefined, sessionId),
      tab.send('Runtime.addBinding', { name, executionContextName: 'rote' }, sessionId),
    ]);
    this.undoings.push(
      () => tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }, sessionId),
      () => tab.send('Runtime.removeBinding', { name }, sessionId),
    );
  }

  private prepareFrames(): Promise<void> {
    return this.inEachFrame(async (frame) => {
      await this.prepare(frame);
      if (!this.signal.aborted) await revealHidden(frame, teachScript);
    });
  }

  private async prepare(frame: Frame): Promise<void> {
    this.contexts.set(`${frame.sessionId} ${await frame.contextId()}`, frame.id);
    if (this.signal.aborted) return;
    await frame.use(teachScript).startRecording(this.binding, this.options.isWatching);
    await frame.use(teachScript).point(this.pointing ?? null);
  }

  private async inEachFrame(work: (frame: Frame) => Promise<unknown>): Promise<void> {
    await within(Promise.allSettled(this.tab.frames().map(work)), ANSWER_MS);
  }

  private receive({ payload, executionContextId }: Protocol.Runtime.BindingCalledEvent, sessionId?: string): void {
    const frame = this.tab.frame(this.contexts.get(`${sessionId} ${executionContextId}`) ?? '');
    const gesture: Gesture = JSON.parse(payload);
    if (!frame) return;
    if ('signingIn' in gesture) this.enqueue(async () => this.log.noteSignIn());
    else this.note(gesture, frame);
    if ('step' in gesture && gesture.step.do === 'read') void this.point(undefined);
  }

  private note(gesture: Pick<Act, 'step' | 'seen' | 'isSecret'>, frame: Frame = this.tab.mainFrame): void {
    const { tab, log } = this;
    if (ownOrigin(tab.mainFrame) !== this.options.origin) return;
    const [url, mark] = [tab.url, log.mark];
    const path = this.paths.get(frame) ?? framePath(frame);
    this.paths.set(frame, path);
    this.actedAt = Date.now();
    this.enqueue(async () => {
      const frames = await path;
      for (const origin of foreignOrigins(frame)) this.frameOrigins.add(origin);
      const seen = gesture.seen && inFrames(gesture.seen, frames);
      if (seen?.row && leadsToSection(seen, url)) seen.row.isRecord = false;
      const onRecord = log.acts.some((act) => act.seen?.row?.isRecord) || segmentsOf(url).some(isIdentifier);
      const danger = dangerOf(gesture.step, seen, onRecord)?.reason;
      log.add({ ...gesture, step: stepInFrames(gesture.step, frames), seen, url, danger }, mark);
    });
  }

  private enqueue(work: () => Promise<void>): void {
    // A gesture is dropped if its frame goes before the path to that frame is known.
    this.logging = this.logging.then(work).then(this.options.onChange, () => undefined);
  }

  private followDialogs(): void {
    let [type, message] = ['', ''];
    this.tab.on('Page.javascriptDialogOpening', (dialog) => ({ type, message } = dialog), this.signal);
    this.tab.on(
      'Page.javascriptDialogClosed',
      ({ result, userInput }) => {
        if (type === 'confirm' || type === 'prompt')
          this.note({
            isSecret: type === 'prompt' && asksForSecret(message),
            step: {
              do: 'answer_dialog',
              accept: result,
              ...(type === 'prompt' && result && { value: asksForSecret(message) ? 'hidden' : userInput }),
            },
          });
      },
      this.signal,
    );
  }

  /** Records an `open` step for a load that the page did not ask for: a typed address, a bookmark or Back. */
  private followAddressBar(): void {
    const { tab, signal } = this;
    let [isRequested, last] = [false, tab.url];
    tab.on('Page.navigatedWithinDocument', () => (last = tab.url), signal);
    const opened = (url: string): void => this.note({ step: { do: 'open', url: pathOf(url) } });
    tab.on('Page.frameRequestedNavigation', ({ frameId }) => (isRequested ||= frameId === tab.mainFrame.id), signal);
    tab.on(
      'Page.frameNavigated',
      ({ frame }) => {
        if (frame.id !== tab.mainFrame.id) return;
        // A reload must not tie the steps to the record that happened to show.
        if (!isRequested && ownOrigin(frame) && tab.url !== last) opened(tab.url);
        [isRequested, last] = [false, tab.url];
      },
      signal,
    );
  }
}

function stepInFrames(step: Step, frames: Target['frames']): Step {
  if (!frames?.length) return step;
  const placed = 'target' in step && step.target ? { ...step, target: { ...step.target, frames } } : step;
  return placed.do === 'drag' ? { ...placed, to: { ...placed.to, frames } } : placed;
}
