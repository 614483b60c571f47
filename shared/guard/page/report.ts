import type { Hold } from '../../requests/gate.ts';
import type { OutgoingRequest } from '../../requests/request-kind.ts';
import { BINDING, type GuardReport } from '../protocol.ts';
import { ruleOn } from './stance.ts';

const REPORTED_CHARACTERS = 1_000_000;
const MOST_ANSWERED_GETS = 2;
const { stringify } = JSON;
const heldGets = new Map<string, number>();

/** What a page sends as it unloads is held like the rest, but would be taken for the next page's doing. */
let leaving = false;
globalThis.addEventListener('pagehide', () => (leaving = true), true);
globalThis.addEventListener('pageshow', () => (leaving = false), true);

export function report(message: GuardReport): void {
  if (!leaving) Reflect.get(globalThis, BINDING)?.(stringify(message));
}

type Headed = OutgoingRequest & { headers?: Record<string, string> };

export function reportWrite(
  { method, url, body, headers }: Headed,
  navigation = false,
  hold: Hold = { presumed: false },
): void {
  report({ kind: 'write', method, url, body: body.slice(0, REPORTED_CHARACTERS), headers, navigation, ...hold });
}

export function reportStorage(place: string, value: string): void {
  reportWrite({ method: 'STORAGE', url: place, body: value });
}

/** Decides on a request, and reports it if it is held as a write. */
export function judge(request: Headed, navigation = false): 'read' | 'session' | 'held' {
  const ruling = ruleOn(request);
  if (ruling.verdict === 'held') reportWrite(request, navigation, ruling);
  // The second layer sees every other request pass.
  if (ruling.verdict === 'read' && ruling.doubt && request.method === 'SOCKET')
    report({ kind: 'doubt', request: ruling.doubt });
  return ruling.verdict === 'telemetry' ? 'held' : ruling.verdict;
}

/** A held poll that is answered at once asks again at once, and would freeze its page. So it is left waiting. */
export function goesUnanswered({ method, url }: OutgoingRequest): boolean {
  const [path = ''] = url.split('?');
  if (method === 'GET') heldGets.set(path, (heldGets.get(path) ?? 0) + 1);
  return method === 'GET' && (heldGets.get(path) ?? 0) > MOST_ANSWERED_GETS;
}

export function absolute(url: string | URL): string {
  const base = globalThis.document?.baseURI ?? location.href;
  return URL.canParse(url, base) ? new URL(url, base).href : String(url);
}

/** A body as text, without waiting: a file stands as its name. */
export function textOf(body: unknown): string {
  if (body instanceof FormData) {
    return String(new URLSearchParams([...body].map(([name, value]) => [name, textOf(value)])));
  }
  if (body instanceof Blob) return body instanceof File ? body.name : '[binary]';
  if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return new TextDecoder().decode(body as ArrayBuffer);
  return String(body ?? '');
}
