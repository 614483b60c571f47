import type { OutgoingRequest } from '../../requests/request-kind.ts';
import { fakeAnswer } from '../fake-answer.ts';
import { withPass } from '../protocol.ts';
import { patch, prototypeOf } from './patch.ts';
import { followRenewal, noteRenewal } from './renewal.ts';
import { absolute, goesUnanswered, judge, textOf } from './report.ts';

type Fetch = typeof fetch;

export function guardFetch(): void {
  patch(globalThis, 'fetch', (original, _self, input, init) => guardedFetch(original, input, init));
  patch(prototypeOf<Navigator>('Navigator'), 'sendBeacon', (_original, _self, url, data) => {
    const body = data instanceof Blob ? data.text() : Promise.resolve(textOf(data));
    void body.then((text) => judge({ method: 'POST', url: absolute(url), body: text }));
    return true;
  });
  // A deferred fetch is sent by the browser after the page is gone.
  patch(globalThis as unknown as Record<string, () => unknown>, 'fetchLater', () => ({ activated: false }));
}

/** Whether a request's headers ask for markup, as those of libraries that swap in HTML do. */
export function asksForHtml(headers: Headers): boolean {
  return headers.has('hx-request') || /^text\/(html|vnd\.|javascript)/.test(headers.get('accept') ?? '');
}

async function guardedFetch(send: Fetch, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  const { method, url, headers } = request;
  const hasBody = method !== 'GET' && method !== 'HEAD';
  const bytes = hasBody ? await request.arrayBuffer() : undefined;
  const outgoing = { method, url, body: textOf(bytes), headers: Object.fromEntries(headers) };
  const verdict = judge(outgoing);
  if (verdict === 'held') return fakeResponse(outgoing, asksForHtml(headers));
  const { credentials, mode, cache, redirect, referrer, referrerPolicy, integrity, keepalive, signal } = request;
  const options = { credentials, mode, cache, redirect, referrer, referrerPolicy, integrity, keepalive, signal };
  const sent = hasBody ? send(withPass(url), { ...options, method, headers, body: bytes }) : send(request);
  if (verdict !== 'session') return sent;
  const renewed = sent.then(async (response) => {
    if (response.ok) noteRenewal(await response.clone().text());
    return response;
  });
  followRenewal(renewed);
  return renewed;
}

async function fakeResponse(request: OutgoingRequest, wantsHtml: boolean): Promise<Response> {
  const { status, headers, body } = fakeAnswer(request, wantsHtml);
  // A real answer never comes within the same task, and a loop of saves would otherwise freeze the page.
  await new Promise((resolve) => goesUnanswered(request) || setTimeout(resolve));
  return Object.defineProperty(new Response(body || null, { status, headers }), 'url', { value: request.url });
}
