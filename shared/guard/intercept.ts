import type { Protocol } from 'devtools-protocol';
import type { Tab } from '../tab/tab.ts';
import { fakeAnswer } from './fake-answer.ts';
import { type GuardReport, READ_PASS } from './protocol.ts';
import { classifyRequest, type RequestKind } from './request-kind.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** Scripts, styles, fonts and most images load undisturbed: pausing each would slow every page. */
export const INTERCEPTED: Protocol.Fetch.RequestPattern[] = [
  ...(['Document', 'XHR', 'Fetch', 'Ping', 'Other', 'CSPViolationReport'] as const).map((resourceType) => ({
    resourceType,
  })),
  // An image is an old way to send a GET that acts.
  ...['*logout*', '*delete*', '*action=*'].map((urlPattern) => ({ resourceType: 'Image' as const, urlPattern })),
  { resourceType: 'Document', requestStage: 'Response' },
];

/** What a browser shows. It saves any other answer to a navigation as a file. */
const SHOWN_TYPES =
  /^(text\/(?!csv|calendar|tab-|vcard|x-)|image\/|video\/|audio\/|application\/(pdf|javascript|(.*\+)?(json|xml)\b))/i;

/** The second layer: whatever leaves the page without passing the guard inside it is judged here. */
export function interceptRequests(tab: Tab, report: (report: GuardReport) => void, onRenewal: () => void): void {
  function judgeRequest({ request, resourceType }: Paused): RequestKind {
    const { method, url, postData: body = '', urlFragment, hasPostData } = request;
    // The browser leaves out a body that is large or binary. The page saw it, and gave the pass.
    if (hasPostData && !body && urlFragment?.endsWith(READ_PASS)) return 'read';
    const kind = classifyRequest({ method, url, body });
    if (kind === 'write') report({ kind, method, url, body, navigation: resourceType === 'Document' });
    if (kind === 'session') onRenewal();
    return kind;
  }

  function answer(event: Paused, sessionId?: string): Promise<unknown> {
    const { requestId, request, resourceType, responseStatusCode, responseErrorReason } = event;
    const isResponse = responseStatusCode !== undefined || responseErrorReason !== undefined;
    if (isResponse && isDownload(event)) report({ kind: 'download', url: request.url });
    else if (isResponse || /read|session/.test(judgeRequest(event)))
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
