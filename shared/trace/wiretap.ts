import { classifyRequest } from '../requests/request-kind.ts';
import type { Tab } from '../tab/tab.ts';
import type { Write } from '../tab/traffic.ts';
import type { Sent } from './exchange.ts';

const MOST = {
  /** A page that polls would otherwise fill the memory. */
  requests: 300,
  /** A larger answer is a file or a catalogue of texts, not a page of records. */
  answerBytes: 1_000_000,
};

export interface Heard extends Sent {
  /** When it was sent, in epoch milliseconds. */
  at: number;
}

/** Hears what a tab fetches. Its writes come by way of `tab.traffic`. */
export class Wiretap {
  private readonly requests = new Map<string, Heard>();

  /** With `isEager`, an answer is taken at once, since the browser drops it when the page goes on to another. */
  constructor(tab: Tab, isEager: boolean, signal?: AbortSignal) {
    tab.on(
      'Network.requestWillBeSent',
      ({ requestId, type, request: { method, url, postData: body = '' } }) => {
        if (type !== 'XHR' && type !== 'Fetch') return;
        this.requests.set(requestId, { method, url, body, isRead: true, at: Date.now() });
        if (this.requests.size > MOST.requests) this.requests.delete(this.requests.keys().next().value as string);
      },
      signal,
    );
    tab.on(
      'Network.loadingFinished',
      ({ requestId, encodedDataLength }, sessionId) => {
        const request = this.requests.get(requestId);
        if (!request) return;
        let body: Promise<string | undefined> | undefined;
        request.responseBody = async (): Promise<string | undefined> => {
          if (encodedDataLength > MOST.answerBytes) return undefined;
          body ??= tab.send('Network.getResponseBody', { requestId }, sessionId).then(
            (answer) => (answer.body.length > MOST.answerBytes ? undefined : answer.body),
            () => undefined,
          );
          return body;
        };
        if (isEager) void request.responseBody();
      },
      signal,
    );
  }

  /** The answered requests from a time on that are none of these writes. A login's renewal is all secret, and left out. */
  readsSince(time: number, writes: Write[]): Heard[] {
    return [...this.requests.values()].filter(
      (request) =>
        request.at >= time &&
        request.responseBody &&
        /^(read|write)$/.test(classifyRequest(request)) &&
        !writes.some(
          ({ method, url, body }) => method === request.method && url === request.url && body === request.body,
        ),
    );
  }
}
