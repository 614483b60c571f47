import type { Protocol } from 'devtools-protocol';
import { classifyRequest, isWritingFrame } from '../guard/request-kind.ts';
import type { Tab } from './tab.ts';

/** Something that changes data: sent for real, or held back in rehearsal. */
export interface Write {
  /** An HTTP method, `SOCKET` for a WebSocket frame, or `STORAGE` for browser storage (in rehearsal only). */
  method: string;
  /** For storage: its kind and key, such as `localStorage:todos`. */
  url: string;
  /** Form fields arrive URL-encoded or multipart; storage gives the new value. */
  body: string;
  /** A form submission that replaces the page. */
  navigation: boolean;
  state: 'held' | 'sent' | 'answered' | 'failed';
  status?: number;
  redirectedTo?: string;
  /** The browser's reason, when it failed. */
  error?: string;
  responseBody?(): Promise<string | undefined>;
}

/** Requests whose answer may change what the page shows. */
const AWAITED_TYPES = new Set(['Document', 'XHR', 'Fetch', 'Script', 'Stylesheet']);
/** A request that is open for longer is a stream or a long poll. */
const LONG_POLL_MS = 4000;

export class Traffic {
  /** The HTTP status of the main frame's document, when Rote saw it load. */
  documentStatus?: number;
  /** How many fetches the page has started, to tell whether an action asked the server for anything. */
  fetches = 0;
  /** Set by the rehearsal guard, which reports writes itself. */
  guarded = false;
  private readonly collectors = new Set<Write[]>();
  private readonly open = new Map<string, { since: number; frameId?: string; loaderId: string }>();
  private readonly unanswered = new Map<string, Write>();
  private readonly sockets = new Map<string, string>();

  constructor(private readonly tab: Tab) {
    tab.on('Network.requestWillBeSent', (event, sessionId) => this.started(event, sessionId));
    tab.on('Network.responseReceived', (event) => this.responded(event));
    tab.on('Network.loadingFinished', ({ requestId }) => this.ended(requestId));
    tab.on('Network.loadingFailed', ({ requestId, errorText }) => this.ended(requestId, errorText));
    tab.on('Network.webSocketCreated', ({ requestId, url }) => this.sockets.set(requestId, url));
    tab.on('Network.webSocketClosed', ({ requestId }) => this.sockets.delete(requestId));
    tab.on('Network.webSocketFrameSent', ({ requestId, response: { payloadData: body } }) => {
      if (this.guarded || !isWritingFrame(body)) return;
      this.report({
        method: 'SOCKET',
        url: this.sockets.get(requestId) ?? '',
        body,
        navigation: false,
        state: 'answered',
      });
    });
    // A replaced document's requests never report their end.
    tab.on('Page.frameNavigated', ({ frame }) => {
      for (const [id, request] of this.open) {
        const replaced = !frame.parentId || request.frameId === frame.id;
        if (replaced && request.loaderId !== frame.loaderId) this.open.delete(id);
      }
    });
  }

  get busy(): boolean {
    const now = Date.now();
    return [...this.open.values()].some(({ since }) => now - since < LONG_POLL_MS);
  }

  /** A list that receives every write from now until the signal ends. */
  collect(signal: AbortSignal): Write[] {
    const writes: Write[] = [];
    this.collectors.add(writes);
    signal.addEventListener('abort', () => this.collectors.delete(writes));
    return writes;
  }

  report(write: Write): void {
    for (const writes of this.collectors) writes.push(write);
    this.tab.stir();
  }

  private started(event: Protocol.Network.RequestWillBeSentEvent, sessionId?: string): void {
    const { requestId, request, type = 'Other', frameId, loaderId, redirectResponse } = event;
    if (redirectResponse) {
      const write = this.unanswered.get(requestId);
      if (write && !write.redirectedTo) write.redirectedTo = request.url;
      return;
    }
    // A worker's script has no loader, and ends in the worker's own session.
    const awaited = AWAITED_TYPES.has(type) && request.url.startsWith('http') && loaderId !== '';
    if (awaited) this.open.set(requestId, { since: Date.now(), frameId, loaderId });
    if (type === 'XHR' || type === 'Fetch') this.fetches += 1;
    const body = request.postData ?? '';
    if (this.guarded || classifyRequest({ method: request.method, url: request.url, body }) !== 'write') return;
    const write: Write = {
      method: request.method,
      url: request.url,
      body,
      navigation: type === 'Document',
      state: 'sent',
      responseBody: () =>
        this.tab.send('Network.getResponseBody', { requestId }, sessionId).then(
          (response) => (response.base64Encoded ? undefined : response.body),
          () => undefined,
        ),
    };
    this.unanswered.set(requestId, write);
    this.report(write);
  }

  private responded({ requestId, response, type, frameId }: Protocol.Network.ResponseReceivedEvent): void {
    if (type === 'Document' && frameId === this.tab.mainFrame.id) this.documentStatus = response.status;
    if (response.mimeType === 'text/event-stream') this.open.delete(requestId);
    const write = this.unanswered.get(requestId);
    if (write) write.status = response.status;
    this.tab.stir();
  }

  private ended(requestId: string, error?: string): void {
    this.open.delete(requestId);
    const write = this.unanswered.get(requestId);
    this.unanswered.delete(requestId);
    // Chrome reports an answer whose body the page never reads as aborted.
    if (write) Object.assign(write, write.status ? { state: 'answered' } : { state: 'failed', error });
    this.tab.stir();
  }
}
