import type { Protocol } from 'devtools-protocol';
import type { OutgoingRequest } from '../requests/request-kind.ts';
import type { PausedHandler } from '../tab/guard.ts';
import type { Tab } from '../tab/tab.ts';
import { fakeAnswer } from './fake-answer.ts';
import { READ_PASS, withoutPass } from './protocol.ts';

export type Paused = Protocol.Fetch.RequestPausedEvent;

const patternsFor = (...types: Protocol.Network.ResourceType[]): Protocol.Fetch.RequestPattern[] =>
  types.map((resourceType) => ({ resourceType }));

/** While a page only shows something, its scripts, styles, fonts and most images load undisturbed, for speed. */
export const INTERCEPTED: Protocol.Fetch.RequestPattern[] = [
  ...patternsFor('Document', 'XHR', 'Fetch', 'Ping', 'Other', 'CSPViolationReport'),
  // An image is an old way to send a GET that acts.
  ...['*logout*', '*delete*', '*action=*'].map((urlPattern) => ({ resourceType: 'Image' as const, urlPattern })),
  { resourceType: 'Document', requestStage: 'Response' },
];
export const ALL_INTERCEPTED: Protocol.Fetch.RequestPattern[] = [
  { urlPattern: '*' },
  { resourceType: 'Document', requestStage: 'Response' },
];

/** What a browser shows. It saves any other answer to a navigation as a file. */
const SHOWN_TYPES =
  /^(text\/(?!csv|calendar|tab-|vcard|x-)|image\/|video\/|audio\/|application\/(pdf|javascript|(.*\+)?(json|xml)\b))/i;

export interface Interceptor {
  passes(request: OutgoingRequest, event: Paused): boolean;
  /** Hears of a document that is about to show. */
  onDocument(event: Paused): void;
  onDownload(url: string): void;
  /** Gets the first look at each document's answer, while a step waits for a file. */
  fileTaker?: PausedHandler;
}

/** The second layer: whatever leaves the page without passing the guard inside it is judged here. */
export function interceptRequests(tab: Tab, interceptor: Interceptor): void {
  function requestPasses(event: Paused): boolean {
    const { method, url, postData: body = '', urlFragment, hasPostData } = event.request;
    // The browser leaves out a body that is large or binary. The guard in the page saw it, and added `READ_PASS`.
    if (hasPostData && !body && urlFragment?.endsWith(READ_PASS)) return true;
    return interceptor.passes({ method, url: withoutPass(url), body }, event);
  }

  function responsePasses(event: Paused): boolean {
    const { responseStatusCode: status = 200, request } = event;
    if (isDownload(event)) interceptor.onDownload(request.url);
    else if (status !== 204 && !(status >= 300 && status < 400 && status !== 304)) interceptor.onDocument(event);
    return !isDownload(event);
  }

  async function answer(event: Paused, sessionId?: string): Promise<unknown> {
    const { requestId, request, resourceType, responseStatusCode, responseErrorReason } = event;
    const isResponse = responseStatusCode !== undefined || responseErrorReason !== undefined;
    if (resourceType !== 'Document' && tab.traffic.parked.has(request)) return undefined;
    if (isResponse && interceptor.fileTaker && (await interceptor.fileTaker(event))) return undefined;
    if (isResponse ? responsePasses(event) : requestPasses(event))
      return tab.send('Fetch.continueRequest', { requestId }, sessionId);
    // For a navigation this is 204, which leaves the page in place.
    const { status, headers, body } = fakeAnswer(
      { ...request, body: request.postData ?? '' },
      resourceType === 'Document',
    );
    return tab.send(
      'Fetch.fulfillRequest',
      {
        requestId,
        responseCode: status,
        responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
        body: btoa(body.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)),
      },
      sessionId,
    );
  }

  // The page may cancel a request, or the tab close, before the answer arrives.
  tab.on('Fetch.requestPaused', (event, sessionId) => answer(event, sessionId).catch(() => undefined));
}

function isDownload({ responseStatusCode, responseHeaders = [] }: Paused): boolean {
  const header = (wanted: string): string | undefined =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value;
  if (responseStatusCode !== 200) return false;
  return (
    /^\s*attachment/i.test(header('content-disposition') ?? '') ||
    !SHOWN_TYPES.test(header('content-type') ?? 'text/html')
  );
}
