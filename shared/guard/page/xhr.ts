import { parseJson } from '../../requests/words.ts';
import { type FakeAnswer, fakeAnswer } from '../fake-answer.ts';
import { withPass } from '../protocol.ts';
import { asksForHtml } from './fetch.ts';
import { patch } from './patch.ts';
import { followRenewal, noteRenewal } from './renewal.ts';
import { absolute, goesUnanswered, judge, textOf } from './report.ts';

interface Opened {
  method: string;
  url: string;
  isAsync: boolean;
  headers: Headers;
  /** Own properties that show a faked answer, until the object is opened again. */
  faked: string[];
}

export function guardXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, Opened>();
  const renewals = new WeakSet<XMLHttpRequest>();
  const { prototype } = XMLHttpRequest;

  patch(prototype, 'open', (original, xhr, verb, address, ...rest) => {
    for (const name of opened.get(xhr)?.faked ?? []) Reflect.deleteProperty(xhr, name);
    const [method, url] = [String(verb).toUpperCase(), absolute(address)];
    opened.set(xhr, { method, url, isAsync: rest[0] !== false, headers: new Headers(), faked: [] });
    // The body is not known yet, so every request but a GET gets `READ_PASS`. `send` then lets only reads go.
    original(verb, method === 'GET' ? address : withPass(url), ...rest);
  });

  patch(prototype, 'setRequestHeader', (original, xhr, name, value) => {
    original(name, value);
    opened.get(xhr)?.headers.append(name, value);
  });

  patch(prototype, 'send', (original, xhr, body) => {
    const state = opened.get(xhr);
    if (!state) return original(body);
    const headers = {
      ...(body instanceof FormData && { 'content-type': 'multipart/form-data' }),
      ...Object.fromEntries(state.headers),
    };
    const request = { method: state.method, url: state.url, body: textOf(body), headers };
    const verdict = judge(request);
    if (verdict === 'session') {
      renewals.add(xhr);
      followRenewal(new Promise((resolve) => xhr.addEventListener('loadend', resolve)));
    }
    if (verdict !== 'held') return original(body);
    if (state.isAsync && goesUnanswered(request)) return undefined;
    const answer = (): unknown =>
      opened.get(xhr) === state && show(xhr, state, fakeAnswer(request, asksForHtml(state.headers)));
    return void (state.isAsync ? setTimeout(answer) : answer());
  });

  // The app's handlers, which store the token, may have been added first. So the answer is noted as they read it.
  for (const name of ['response', 'responseText']) {
    const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
    Object.defineProperty(prototype, name, {
      ...descriptor,
      get(this: XMLHttpRequest): unknown {
        const body = descriptor?.get?.call(this);
        if (this.readyState === this.DONE && renewals.delete(this) && this.status >= 200 && this.status < 300) {
          noteRenewal(typeof body === 'string' ? body : JSON.stringify(body));
        }
        return body;
      },
    });
  }
}

function show(xhr: XMLHttpRequest, state: Opened, { status, headers, body }: FakeAnswer): void {
  const bodies: Partial<Record<XMLHttpRequestResponseType, unknown>> = {
    json: parseJson(body) ?? null,
    blob: new Blob([body]),
    arraybuffer: new TextEncoder().encode(body).buffer,
    document: null,
  };
  const shown = {
    readyState: xhr.DONE,
    status,
    statusText: 'OK',
    responseURL: state.url,
    responseText: body,
    response: xhr.responseType in bodies ? bodies[xhr.responseType] : body,
    getResponseHeader: (name: string): string | null => headers[name.toLowerCase()] ?? null,
    getAllResponseHeaders: (): string =>
      Object.entries(headers)
        .map(([name, value]) => `${name}: ${value}\r\n`)
        .join(''),
  };
  state.faked = Object.keys(shown);
  for (const [name, value] of Object.entries(shown)) Object.defineProperty(xhr, name, { value, configurable: true });
  for (const type of ['readystatechange', 'load', 'loadend']) xhr.dispatchEvent(new ProgressEvent(type));
}
