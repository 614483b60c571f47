import type { Protocol } from 'devtools-protocol';
import { LongPolls, PollWatch } from '../requests/long-polls.ts';
import { classifyRequest, type OutgoingRequest } from '../requests/request-kind.ts';
import { isWritingFrame } from '../requests/socket-frames.ts';
import { clip } from '../result/limits.ts';
import { FetchLog } from './fetch-log.ts';
import { Sockets } from './sockets.ts';
import type { Tab } from './tab.ts';

/** Something that changes data: sent for real, or held back in rehearsal. */
export interface Write {
  /** An HTTP method, `SOCKET` for a WebSocket frame, or `STORAGE` for browser storage (in rehearsal only). */
  method: string;
  /** For storage: its kind and key, such as `localStorage:todos`. */
  url: string;
  /** Form fields arrive URL-encoded or multipart; storage gives the new value. */
  body: string;
  /** For one that was held in the page: those that its script set. */
  headers?: Record<string, string>;
  /** A form submission that replaces the page. */
  navigation: boolean;
  state: 'held' | 'sent' | 'answered' | 'failed';
  /** When it was reported, in epoch milliseconds. */
  at?: number;
  /** It looks like a read, and counts as a write only for what came before it. */
  presumed?: boolean;
  /** For one that was held: its signature, where the person could mark it as a read. */
  markable?: string;
  /** For one that was held: the label of the control that was last given an input in its document. */
  cause?: string;
  status?: number;
  /** Where the first redirect led. */
  redirectedTo?: string;
  /** More redirects followed, so the answer is not that address's. */
  isRedirectedOn?: boolean;
  /** The browser does not show a body that holds a file or is very large. */
  isBodyHidden?: boolean;
  /** The browser's reason, when it failed. */
  error?: string;
  responseBody?(): Promise<string | undefined>;
}

/** Requests whose answer may change what the page shows. */
const AWAITED_TYPES = new Set(['Document', 'XHR', 'Fetch', 'Script', 'Stylesheet']);
/** A request that is open for longer is a stream or a long poll. */
const LONG_POLL_MS = 4000;
/** The short body of a write's answer has followed its headers by then. */
const UNREAD_BODY_MS = 400;
const MOST_UNPROMPTED = 20;

export class Traffic {
  /** The HTTP status of the main frame's document, when Rote saw it load. */
  documentStatus?: number;
  /** Whether a redirect led to that document. */
  wasRedirected = false;
  /** How many fetches the page has started, to tell whether an action asked the server for anything. */
  fetches = 0;
  /** Whether the present document has fetched anything, or was there before Rote. */
  hasFetched = true;
  /** The last writes that the present document sent while no call was running, such as its heartbeats. */
  unprompted: Write[] = [];
  readonly fetched = new FetchLog();
  readonly sockets: Sockets;
  /** Unlike the parked ones, these are sent. */
  readonly polls = new PollWatch();
  /** A guarded tab neither sends nor awaits these. */
  parked = new LongPolls();
  private unseenUntil = 0;
  private isExpected?: (request: OutgoingRequest) => boolean;
  private readonly collectors = new Set<Write[]>();
  private readonly open = new Map<
    string,
    { url: string; isFetch: boolean; isPoll: boolean; since: number; frameId?: string; loaderId: string }
  >();
  private readonly unanswered = new Map<string, Write>();

  constructor(private readonly tab: Tab) {
    tab.on('Network.requestWillBeSent', (event) => this.started(event));
    tab.on('Network.responseReceived', (event) => this.responded(event));
    tab.on('Network.loadingFinished', ({ requestId }, sessionId) => {
      this.keepBody(requestId, sessionId);
      this.ended(requestId);
    });
    tab.on('Network.loadingFailed', ({ requestId, errorText }) => this.ended(requestId, errorText));
    tab.on('Network.webSocketCreated', () => (this.hasFetched = true));
    this.sockets = new Sockets(tab, (request, awaitReply) => {
      if (tab.guard || this.collectors.size === 0 || !(isWritingFrame(request.body) || this.isExpected?.(request)))
        return;
      const reply = awaitReply();
      this.report({ ...request, navigation: false, state: 'answered', responseBody: () => reply });
    });
    // A replaced document's requests never report their end.
    tab.on('Page.frameNavigated', ({ frame }) => {
      if (!frame.parentId) {
        this.hasFetched = false;
        this.unprompted = [];
        this.fetched.clear();
        this.polls.forgetAnswers();
      }
      for (const [id, request] of this.open) {
        const replaced = !frame.parentId || request.frameId === frame.id;
        if (replaced && request.loaderId !== frame.loaderId) this.open.delete(id);
      }
    });
  }

  get busy(): boolean {
    const now = Date.now();
    return (
      now < this.unseenUntil ||
      this.sockets.busy ||
      [...this.open.values()].some(({ since, isPoll }) => !isPoll && now - since < LONG_POLL_MS)
    );
  }

  /** The addresses of the open fetches that wait for news, or have taken longer than data takes. */
  get longPolls(): string[] {
    const now = Date.now();
    return [...this.open.values()].flatMap(({ url, isFetch, isPoll, since }) =>
      isPoll || (isFetch && now - since >= LONG_POLL_MS) ? url : [],
    );
  }

  /** Left open beside the person's tab and Rote's other one, it would take the last of the host's connections. */
  get isGreedy(): boolean {
    return this.longPolls.length > 1;
  }

  /** Requests may have begun unseen, so the page counts as busy for as long as any request does. */
  awaitUnseen(): void {
    this.unseenUntil = Date.now() + LONG_POLL_MS;
  }

  /** A list that receives every write from now until the signal ends. */
  collect(signal: AbortSignal): Write[] {
    const writes: Write[] = [];
    this.collectors.add(writes);
    signal.addEventListener('abort', () => this.collectors.delete(writes));
    return writes;
  }

  /** Until the signal ends, a request that passes this test counts as a write, though it looks like a read. */
  expect(test: (request: OutgoingRequest) => boolean, signal: AbortSignal): void {
    this.isExpected = test;
    signal.addEventListener('abort', () => {
      this.isExpected = undefined;
    });
  }

  report(write: Write): void {
    write.at = Date.now();
    for (const writes of this.collectors) writes.push(write);
    if (this.collectors.size === 0) this.unprompted = [...this.unprompted, write].slice(-MOST_UNPROMPTED);
    this.tab.stir();
  }

  private started(event: Protocol.Network.RequestWillBeSentEvent): void {
    const { requestId, request, type = 'Other', frameId, loaderId, redirectResponse } = event;
    if (type === 'Document' && frameId === this.tab.mainFrame.id) this.wasRedirected = redirectResponse !== undefined;
    if (redirectResponse) {
      const write = this.unanswered.get(requestId);
      if (write?.redirectedTo) write.isRedirectedOn = true;
      else if (write) write.redirectedTo = request.url;
      const fetched = this.fetched.get(requestId);
      if (fetched) fetched.redirectedTo = request.url;
      return;
    }
    // A worker's script has no loader, and ends in the worker's own session.
    const awaited = AWAITED_TYPES.has(type) && request.url.startsWith('http') && loaderId !== '';
    const isFetch = type === 'XHR' || type === 'Fetch';
    if (isFetch && this.parked.has(request)) return;
    const sent = { method: request.method, url: request.url, body: request.postData ?? '' };
    const isPoll = awaited && isFetch && this.polls.isPoll(sent, Date.now());
    if (awaited) this.open.set(requestId, { url: request.url, isFetch, isPoll, since: Date.now(), frameId, loaderId });
    if (isFetch && !isPoll) {
      this.fetches += 1;
      this.fetched.add(requestId, { ...sent, serial: this.fetches });
    }
    this.hasFetched ||= isFetch;
    // The guard reports a guarded tab's writes itself.
    if (this.tab.guard) return;
    const presumed = classifyRequest(sent) !== 'write';
    if (presumed && !this.isExpected?.(sent)) return;
    const isBodyHidden = request.hasPostData && request.postData === undefined;
    const write: Write = { ...sent, navigation: type === 'Document', state: 'sent', presumed, isBodyHidden };
    this.unanswered.set(requestId, write);
    this.report(write);
  }

  private responded({ requestId, response, type, frameId }: Protocol.Network.ResponseReceivedEvent): void {
    if (type === 'Document' && frameId === this.tab.mainFrame.id) this.documentStatus = response.status;
    if (response.mimeType === 'text/event-stream') this.open.delete(requestId);
    Object.assign(this.fetched.get(requestId) ?? {}, { status: response.status });
    const write = this.unanswered.get(requestId);
    if (write) write.status = response.status;
    // An answer whose body the page never reads is not reported as finished.
    const request = write && !write.navigation && this.open.get(requestId);
    if (request) request.since = Math.min(request.since, Date.now() - LONG_POLL_MS + UNREAD_BODY_MS);
    this.tab.stir();
  }

  /** A write's is asked for at once, since the browser drops it if the page goes on to another. */
  private keepBody(requestId: string, sessionId?: string): void {
    let body: Promise<string | undefined> | undefined;
    const responseBody = (): Promise<string | undefined> => {
      body ??= this.tab.send('Network.getResponseBody', { requestId }, sessionId).then(
        (response) => (response.base64Encoded ? undefined : response.body),
        () => undefined,
      );
      return body;
    };
    Object.assign(this.fetched.get(requestId) ?? {}, { responseBody });
    const write = this.unanswered.get(requestId);
    if (!write || this.collectors.size === 0 || (write.navigation && write.redirectedTo)) return;
    write.responseBody = responseBody;
    void responseBody();
  }

  private ended(requestId: string, error?: string): void {
    const [request, fetched] = [this.open.get(requestId), this.fetched.get(requestId)];
    Object.assign(fetched ?? {}, {
      isOver: true,
      isLost: error !== undefined && !/ABORTED|BLOCKED_BY_CLIENT/.test(error),
    });
    const isRead = !this.unanswered.has(requestId);
    if (request && isRead && !error && (fetched?.status ?? 500) < 400)
      this.polls.noteAnswer(request.url, Date.now() - request.since, Date.now());
    this.open.delete(requestId);
    const write = this.unanswered.get(requestId);
    this.unanswered.delete(requestId);
    // Chrome reports an answer whose body the page never reads as aborted.
    const isAnswered = write?.status && (!error || /ABORTED/.test(error) || write.status >= 400);
    if (write) Object.assign(write, isAnswered ? { state: 'answered' } : { state: 'failed', error });
    this.tab.stir();
  }
}

/** Beside a plain write to the server, those that are only presumed are what the app read before or after it. */
export function plainestOf<Sent extends Pick<Write, 'method' | 'presumed'>>(writes: Sent[]): Sent[] {
  const isPlain = writes.some(({ method, presumed }) => !presumed && method !== 'STORAGE');
  return writes.filter(({ presumed }) => !(presumed && isPlain));
}

/** Its method and path. A query may hold a token. */
export function nameOfWrite({ method, url }: Pick<Write, 'method' | 'url'>): string {
  return `${method} ${url.replace(/^\w+:\/\/[^/]*|\?.*/g, '')}`;
}

export type Sent = Pick<Write, 'method' | 'url' | 'status'>;

/** The first few, each with its answer's status and without its query. */
export function namesOfSent(writes: Sent[]): string[] {
  return writes
    .slice(0, 10)
    .map(({ method, url, status }) => `${method} ${clip(url.replace(/\?.*/, ''), 120)} ${status ?? ''}`.trim());
}
