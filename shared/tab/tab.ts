import type { Protocol } from 'devtools-protocol';
import type {
  Command,
  CommandParams,
  CommandResult,
  Connection,
  Driver,
  EventName,
  EventParams,
  PageNow,
} from '../driver/driver.ts';
import { LIMITS } from '../result/limits.ts';
import { RoteError } from '../result/result.ts';
import { Dialogs } from './dialogs.ts';
import { Frame } from './frame.ts';
import type { TabGuard } from './guard.ts';
import { Traffic } from './traffic.ts';
import { within } from './waiting.ts';

type Listener = (params: never, sessionId?: string) => unknown;
export type SessionSetup = (sessionId: string, target: Protocol.Target.TargetInfo) => Promise<unknown>;

/** An attached tab: its frames, its events and what it is loading. */
export class Tab {
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly framesById = new Map<string, Frame>();
  private readonly sessionSetups: SessionSetup[] = [];
  private readonly closing = new AbortController();
  private readonly pending = new Set<() => void>();
  private readonly waiters: (() => void)[] = [];
  private readonly adoptions = new Set<Promise<void>>();
  private readonly works = new Set<AbortSignal>();
  private connection!: Connection;
  mainFrame!: Frame;
  /** True from the start of a navigation until its document is parsed. */
  loading = false;
  /** How many documents the main frame has committed since attaching. */
  documents = 0;
  /** How often its events were lost for a moment. */
  gaps = 0;
  /** Present in a tab whose writes are held back. */
  guard?: TabGuard;
  readonly closed: AbortSignal = this.closing.signal;
  readonly traffic: Traffic = new Traffic(this);
  readonly dialogs: Dialogs = new Dialogs(this);

  private constructor(readonly id: string) {}

  static async attach(driver: Pick<Driver, 'attach'>, id: string, timeoutMs: number = LIMITS.stepMs): Promise<Tab> {
    const tab = new Tab(id);
    tab.followFrames();
    tab.connection = await driver.attach(id, {
      event: (name, params, sessionId): void => {
        for (const listener of tab.listeners.get(name) ?? []) listener(params as never, sessionId);
      },
      closed: (reason): void => tab.markClosed(reason),
      isAtWork: (): boolean => tab.works.size > 0,
      resumed: (page): boolean => tab.resume(page),
    });
    try {
      const ready = Promise.all([
        tab.enable(),
        // Without this, a background tab drops input and throttles its timers.
        tab.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      ]);
      // The browser neither reports nor lets Rote answer a dialog that opened before it attached.
      if (!(await within(ready, timeoutMs))) {
        throw new RoteError(
          'state_error',
          `The tab did not answer within ${timeoutMs / 1000} s. It may be showing a dialog.`,
          'Answer the dialog or reload the tab, and call again.',
        );
      }
    } catch (error) {
      await tab.detach();
      throw error;
    }
    return tab;
  }

  get url(): string {
    return this.mainFrame.url;
  }

  frame(id: string): Frame | undefined {
    return this.framesById.get(id);
  }

  frames(): Frame[] {
    return [...this.framesById.values()];
  }

  /** Resolves once `frames` has the cross-site frames, which attach a moment after the tab does. */
  async framesAttached(): Promise<void> {
    while (this.adoptions.size > 0) await Promise.all(this.adoptions);
  }

  async send<Name extends Command>(
    name: Name,
    params?: CommandParams<Name>,
    sessionId?: string,
  ): Promise<CommandResult<Name>> {
    this.closed.throwIfAborted();
    // A crashed page never answers, so the end of the tab must end the wait.
    return new Promise((resolve, reject) => {
      const onClosed = (): void => reject(this.closed.reason);
      this.pending.add(onClosed);
      this.connection
        .send(name, params, sessionId)
        .then(resolve, reject)
        .finally(() => this.pending.delete(onClosed));
    });
  }

  on<Name extends EventName>(
    name: Name,
    listener: (params: EventParams<Name>, sessionId?: string) => unknown,
    signal?: AbortSignal,
  ): void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    signal?.addEventListener('abort', () => listeners.delete(listener));
  }

  /** Runs for each cross-site frame and worker that starts from now on, before any of its code does. */
  prepareSessions(setup: SessionSetup): void {
    this.sessionSetups.push(setup);
  }

  /** Until the signal ends, another extension's menu has to give way, though the tab be the person's. */
  holdOn(signal: AbortSignal): void {
    if (!signal.aborted) this.works.add(signal);
    signal.addEventListener('abort', () => this.works.delete(signal));
  }

  /** Resolves at the next navigation, network or dialog event. */
  nextEvent(): Promise<void> {
    return new Promise((resolve) => this.waiters.push(resolve));
  }

  stir(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }

  async detach(): Promise<void> {
    if (this.closed.aborted) return;
    this.markClosed('Rote detached');
    await this.connection.detach();
  }

  private markClosed(reason: string): void {
    this.closing.abort(
      new RoteError('browser_unavailable', `Lost the tab: ${reason}.`, 'Call again; Rote opens a new tab.'),
    );
    for (const fail of this.pending) fail();
    this.stir();
  }

  /** A document that came unseen has none of Rote's scripts, and an input was not meant for it. */
  private resume({ frameTree, isLoading }: PageNow): boolean {
    const isKnown = ({ frame, childFrames = [] }: Protocol.Page.FrameTree): boolean =>
      (this.frame(frame.id)?.loaderId === frame.loaderId || (!!frame.parentId && !frame.url.startsWith('http'))) &&
      childFrames.every(isKnown);
    if (!isKnown(frameTree)) return false;
    const present = new Set(idsIn(frameTree));
    // A cross-site frame comes back with a session of its own.
    for (const { id, sessionId } of this.frames()) if (!sessionId && !present.has(id)) this.framesById.delete(id);
    if (this.loading || this.traffic.busy) this.traffic.awaitUnseen();
    this.mainFrame.url = frameTree.frame.url + (frameTree.frame.urlFragment ?? '');
    this.loading = isLoading;
    this.gaps += 1;
    this.stir();
    return true;
  }

  private async enable(sessionId?: string): Promise<void> {
    await Promise.all([
      this.send('Page.enable', {}, sessionId),
      this.send('Page.getFrameTree', undefined, sessionId).then(({ frameTree }) => this.addTree(frameTree, sessionId)),
      this.send('Network.enable', {}, sessionId),
      this.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }, sessionId),
    ]);
  }

  private addTree({ frame, childFrames = [] }: Protocol.Page.FrameTree, sessionId?: string): void {
    // The extension may get a frame's navigation before this answer, which is then out of date.
    const known = this.frame(frame.id);
    if (!known || known.sessionId !== sessionId || known.url === 'about:blank') this.commit(frame, sessionId);
    for (const child of childFrames) this.addTree(child, sessionId);
  }

  private commit({ id, parentId, loaderId, url, urlFragment = '' }: Protocol.Page.Frame, sessionId?: string): void {
    const frame = this.framesById.get(id) ?? new Frame(this, id, parentId);
    this.framesById.set(id, Object.assign(frame, { url: url + urlFragment, loaderId, sessionId }));
    frame.forgetDocument();
    if (!parentId && !sessionId) this.mainFrame = frame;
  }

  private dropChildren(id: string): void {
    for (const frame of this.frames().filter(({ parentId }) => parentId === id)) {
      this.dropChildren(frame.id);
      this.framesById.delete(frame.id);
    }
  }

  private followFrames(): void {
    const setLoading = (frameId: string, loading: boolean): void => {
      if (frameId === this.mainFrame?.id) this.loading = loading;
      this.stir();
    };
    this.on('Page.frameStartedLoading', ({ frameId }) => setLoading(frameId, true));
    this.on('Page.frameStoppedLoading', ({ frameId }) => setLoading(frameId, false));
    this.on('Page.domContentEventFired', (_event, sessionId) => sessionId || setLoading(this.mainFrame?.id, false));
    this.on('Page.frameAttached', ({ frameId, parentFrameId }, sessionId) => {
      this.commit({ id: frameId, parentId: parentFrameId, url: 'about:blank' } as Protocol.Page.Frame, sessionId);
    });
    this.on('Page.frameNavigated', ({ frame }, sessionId) => {
      this.dropChildren(frame.id);
      this.commit(frame, sessionId);
      if (frame.id === this.mainFrame?.id) this.documents += 1;
      this.stir();
    });
    this.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      const frame = this.frame(frameId);
      if (frame) frame.url = url;
      this.stir();
    });
    this.on('Page.frameDetached', ({ frameId, reason }) => {
      if (reason === 'swap') return;
      this.dropChildren(frameId);
      this.framesById.delete(frameId);
    });
    this.on('Inspector.targetCrashed', (_event, sessionId) => sessionId || this.markClosed('the page crashed'));
    this.on('Target.attachedToTarget', ({ sessionId, targetInfo }) => {
      const adoption = this.adopt(sessionId, targetInfo).finally(() => this.adoptions.delete(adoption));
      this.adoptions.add(adoption);
    });
  }

  private async adopt(sessionId: string, target: Protocol.Target.TargetInfo): Promise<void> {
    // A paused target answers some commands only once it runs, so all are sent before any is awaited.
    await Promise.allSettled([
      target.type === 'iframe' ? this.enable(sessionId) : this.send('Network.enable', {}, sessionId),
      ...this.sessionSetups.map((setup) => setup(sessionId, target)),
      this.send('Runtime.runIfWaitingForDebugger', undefined, sessionId),
    ]);
    this.stir();
  }
}

function idsIn({ frame, childFrames = [] }: Protocol.Page.FrameTree): string[] {
  return [frame.id, ...childFrames.flatMap(idsIn)];
}
