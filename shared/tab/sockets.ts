import type { OutgoingRequest } from '../requests/request-kind.ts';
import { frameName } from '../requests/socket-frames.ts';
import type { Tab } from './tab.ts';
import { within } from './waiting.ts';

/** How long a socket is waited for. Not every frame is answered, and a server may start something before it connects. */
const AWAITED_MS = { reply: 500, connection: 3000 };
const BINARY = 2;
const MOST_KEPT = 5;

/** A tab's WebSockets, and whether the page is waiting on one. */
export class Sockets {
  /** The first things that the present document has asked of a socket. */
  asked: OutgoingRequest[] = [];
  private readonly urls = new Map<string, string>();
  private readonly replies = new Map<string, (frame: string) => void>();
  private readonly awaitedUntil = new Map<string, number>();

  /** `onFrame` is told of each frame that the page sends, with a way to its answer. */
  constructor(tab: Tab, onFrame: (frame: OutgoingRequest, reply: () => Promise<string | undefined>) => void) {
    const expect = (id: string, ms: number): void => void this.awaitedUntil.set(id, Date.now() + ms);
    const arrived = (id: string): void => void (this.awaitedUntil.delete(id) && tab.stir());
    tab.on('Network.webSocketCreated', ({ requestId, url }) => {
      this.urls.set(requestId, url);
      expect(requestId, AWAITED_MS.connection);
    });
    tab.on('Network.webSocketHandshakeResponseReceived', ({ requestId }) => arrived(requestId));
    tab.on('Network.webSocketFrameReceived', ({ requestId, response }) => {
      this.replies.get(requestId)?.(response.payloadData);
      this.replies.delete(requestId);
      arrived(requestId);
    });
    tab.on('Network.webSocketClosed', ({ requestId }) => {
      this.urls.delete(requestId);
      arrived(requestId);
    });
    tab.on('Network.webSocketFrameSent', ({ requestId, response: { payloadData, opcode } }) => {
      const asks = opcode === BINARY || frameName(payloadData) !== undefined;
      if (asks) expect(requestId, AWAITED_MS.reply);
      const frame = { method: 'SOCKET', url: this.urls.get(requestId) ?? '', body: payloadData };
      if (asks && this.asked.length < MOST_KEPT) this.asked.push(frame);
      const reply = (): Promise<string | undefined> =>
        within(new Promise<string>((resolve) => this.replies.set(requestId, resolve)), AWAITED_MS.reply);
      onFrame(frame, reply);
    });
    tab.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      this.awaitedUntil.clear();
      this.asked = [];
    });
  }

  get busy(): boolean {
    return [...this.awaitedUntil.values()].some((end) => end > Date.now());
  }
}
