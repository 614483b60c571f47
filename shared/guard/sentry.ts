import { type HeldRequest, heldRequest } from '../protocol/held.ts';
import { Gate, type Hold, mayHaveActed, type Stance, stricter } from '../requests/gate.ts';
import type { HeldBook } from '../requests/held-book.ts';
import type { OutgoingRequest } from '../requests/request-kind.ts';
import { requestSignature } from '../requests/signature.ts';
import { leadsToNew } from '../risk/control.ts';
import type { Input, PausedHandler, TabGuard } from '../tab/guard.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import { within } from '../tab/waiting.ts';
import { ALL_INTERCEPTED, INTERCEPTED, type Interceptor, type Paused } from './intercept.ts';
import { type Bracing, GUARD } from './protocol.ts';

/** A frame or worker that is busy for longer is left to the second layer. */
const BRACING_MS = 1000;
/**
 * Requests of these types fetch data or a page. Others, such as images, are not reported when held on mere suspicion.
 */
const DATA_TYPES = /^(Document|XHR|Fetch)$/;

interface Realm {
  contextId: number;
  sessionId?: string;
  origin: string;
}

/**
 * Keeps a guarded tab's stance, both in its pages and in request interception (the second layer). It records the
 * requests that are held, and those that pass on weak evidence.
 */
export class Sentry implements TabGuard, Interceptor {
  input: Input = { stance: 'viewing' };
  heldOnLoad: Write[] = [];
  readonly doubts: HeldRequest[] = [];
  fileTaker?: PausedHandler;
  /** Whether the login has been renewed since this was last cleared. */
  hasRenewed = false;
  private gate: Gate;
  /** The label of the last control that was given an input in this document. */
  private cause?: string;
  private floor: Stance = 'viewing';
  /**
   * The present input has been confirmed, or has sent a plain write. Its further requests are not offered for marking
   * as reads.
   */
  private isExplained = false;
  /** Set once an input may have acted. Until its document goes, even an image request could then be a write. */
  private interceptsAll = false;
  private isAsking = false;
  private admitted?: string;
  private redirecting?: string;
  /** Links that were held. Opening their address directly must not get round that. */
  private readonly refused = new Set<string>();
  private readonly realms = new Map<string, Realm>();
  private readonly frameSessions = new Set<string | undefined>();

  constructor(
    private readonly tab: Tab,
    public book: HeldBook,
    readonly onDownload: (url: string) => void,
  ) {
    this.gate = new Gate(book.rules);
    tab.on('Runtime.executionContextCreated', ({ context: { id, origin, auxData } }, sessionId) => {
      if (auxData?.isDefault !== false) this.realms.set(`${sessionId} ${id}`, { contextId: id, sessionId, origin });
    });
    tab.on('Runtime.executionContextDestroyed', ({ executionContextId: id }, sessionId) =>
      this.realms.delete(`${sessionId} ${id}`),
    );
    tab.on('Runtime.executionContextsCleared', (_event, sessionId) => this.dropRealms(sessionId));
    tab.on('Target.detachedFromTarget', ({ sessionId }) => {
      this.dropRealms(sessionId);
      this.frameSessions.delete(sessionId);
    });
    tab.on('Page.javascriptDialogClosed', ({ result }) => {
      if (!result || !this.isAsking) return;
      this.gate.stance = 'acting';
      this.isExplained = true;
    });
    tab.on('Page.javascriptDialogOpening', ({ type }) => {
      this.isAsking = type === 'confirm' || type === 'prompt';
    });
    tab.on('Page.frameNavigated', ({ frame }) => frame.parentId ?? this.interceptAll(false).catch(() => undefined));
  }

  /** Starts the second layer in the tab, or in one of its cross-site frames. */
  intercept(sessionId?: string): Promise<unknown> {
    this.frameSessions.add(sessionId);
    return this.tab.send('Fetch.enable', { patterns: this.interceptsAll ? ALL_INTERCEPTED : INTERCEPTED }, sessionId);
  }

  admit(url: string): void {
    this.admitted = url.replace(/#.*/, '');
  }

  async admitRoute(): Promise<boolean> {
    if (this.interceptsAll || this.floor !== 'viewing' || this.gate.typed.length > 0) return false;
    Object.assign(this, { heldOnLoad: [], cause: undefined });
    await this.assume({ stance: 'viewing' });
    return true;
  }

  holdEverything(): void {
    this.floor = 'acting';
  }

  async assume(input: Input): Promise<void> {
    const { gate } = this;
    this.input = input;
    this.cause = input.control ?? this.cause;
    this.isExplained = false;
    gate.stance = stricter(input.stance, this.floor);
    if (input.typed) gate.typed.push(input.typed);
    await Promise.all([this.brace(), mayHaveActed(gate.stance) && this.interceptAll(true)]);
  }

  async takeFiles(handler: PausedHandler, signal: AbortSignal): Promise<void> {
    this.fileTaker = handler;
    signal.addEventListener('abort', () => {
      this.fileTaker = undefined;
      void this.brace();
    });
    await this.brace();
  }

  passes(request: OutgoingRequest, { resourceType, requestId, redirectedRequestId }: Paused): boolean {
    const isDocument = resourceType === 'Document';
    const isAdmitted =
      isDocument &&
      (request.url === this.admitted ||
        (redirectedRequestId !== undefined && redirectedRequestId === this.redirecting));
    if (isAdmitted) [this.admitted, this.redirecting] = [undefined, requestId];
    const gate = isAdmitted ? new Gate(this.book.rules) : this.gate;
    const isLateImage = resourceType === 'Image' && this.interceptsAll;
    const isSuspect = isLateImage || (isAdmitted && this.refused.has(requestSignature(request)));
    const least = isDocument && !isAdmitted && this.mayCreate(request) ? 'acting' : isSuspect ? 'probing' : 'viewing';
    const ruling = gate.judge(request, stricter(gate.stance, least));
    const isData = DATA_TYPES.test(resourceType);
    if (ruling.verdict === 'held' && (isData || !ruling.presumed))
      this.held({ ...request, navigation: isDocument }, ruling);
    if (ruling.verdict === 'read' && ruling.doubt && isData && !isAdmitted) {
      if (request.method !== 'GET' || this.input.doubtful) this.doubt(ruling.doubt);
    }
    this.hasRenewed ||= ruling.verdict === 'session';
    return ruling.verdict === 'read' || ruling.verdict === 'session';
  }

  /** The old document keeps its own stance to its end, so the new one's may begin before it shows. */
  onDocument({ frameId, request }: Paused): void {
    if (frameId !== this.tab.mainFrame.id) return;
    this.gate = new Gate(this.book.rules, request.url);
    Object.assign(this, { input: { stance: 'viewing' }, heldOnLoad: [], floor: 'viewing' });
    Object.assign(this, { cause: undefined, isExplained: false });
  }

  /** Reports a request that either layer has held. */
  held(request: OutgoingRequest & Pick<Write, 'navigation' | 'headers'>, { presumed, markable }: Hold): void {
    const { method, url, body, headers, navigation } = request;
    const { cause } = this;
    // Putting a banner away is no step of a tool.
    const isAside = this.input.stance !== 'viewing' && this.input.control === undefined;
    const isOffered = markable && !this.isExplained && !isAside;
    const write: Write = {
      method,
      url,
      body,
      headers,
      navigation,
      state: 'held',
      presumed,
      ...(!isAside && { cause }),
      ...(isOffered && { markable }),
    };
    if (navigation && markable) this.refused.add(markable);
    if (isOffered) this.book.note(this.entryFor(markable));
    if (cause === undefined) this.heldOnLoad.push(write);
    this.isExplained ||= cause !== undefined && !markable && method !== 'STORAGE';
    this.tab.traffic.report(write);
  }

  doubt(request: string): void {
    this.doubts.push(this.entryFor(request));
  }

  /**
   * Whether a "New" control in a single-page app loads a page from the server, which probably makes an empty record and
   * leads to it.
   */
  private mayCreate(request: OutgoingRequest): boolean {
    const { isRouted, control } = this.input;
    const isMarked = this.book.rules.reads.includes(requestSignature(request));
    return isRouted === true && !isMarked && leadsToNew(request.url, control);
  }

  private entryFor(request: string): HeldRequest {
    return heldRequest(request, this.tab.url, this.input.control);
  }

  /** Tells the guard in each frame and worker. Another site's frame is not told what was typed elsewhere. */
  private async brace(): Promise<void> {
    const { tab, gate } = this;
    gate.rules = this.book.rules;
    const tell = ({ contextId, sessionId, origin }: Realm): Promise<unknown> => {
      const isOwn =
        !origin.startsWith('http') || [tab.url, this.input.frameUrl].some((url) => url?.startsWith(`${origin}/`));
      const { stance, typed, rules } = gate;
      const bracing: Bracing = { stance, typed: isOwn ? typed : [], rules, takesFile: this.fileTaker !== undefined };
      const expression = `globalThis[Symbol.for('${GUARD}')]?.assume(${JSON.stringify(bracing)})`;
      return tab.send('Runtime.evaluate', { expression, contextId }, sessionId);
    };
    await within(Promise.allSettled([...this.realms.values()].map(tell)), BRACING_MS);
  }

  private async interceptAll(wanted: boolean): Promise<void> {
    if (this.interceptsAll === wanted) return;
    this.interceptsAll = wanted;
    const [own, ...frames] = [...this.frameSessions].map((sessionId) => this.intercept(sessionId));
    await Promise.all([own, Promise.allSettled(frames)]);
  }

  private dropRealms(sessionId?: string): void {
    for (const [key, realm] of this.realms) if (realm.sessionId === sessionId) this.realms.delete(key);
  }
}
