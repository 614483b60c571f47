import { BINDING, type GuardReport } from '../protocol.ts';
import { classifyRequest, type OutgoingRequest, type RequestKind } from '../request-kind.ts';

const REPORTED_CHARACTERS = 1_000_000;
const { stringify } = JSON;

/** What a page sends as it unloads is held like the rest, but would be taken for the next page's doing. */
let leaving = false;
globalThis.addEventListener('pagehide', () => (leaving = true), true);
globalThis.addEventListener('pageshow', () => (leaving = false), true);

export function report(message: GuardReport): void {
  if (!leaving) Reflect.get(globalThis, BINDING)?.(stringify(message));
}

export function reportWrite({ method, url, body }: OutgoingRequest, navigation = false): void {
  report({ kind: 'write', method, url, body: body.slice(0, REPORTED_CHARACTERS), navigation });
}

export function reportStorage(place: string, value: string): void {
  reportWrite({ method: 'STORAGE', url: place, body: value });
}

/** Classifies a request, and reports it if it is a write. */
export function judge(
  request: OutgoingRequest,
  navigation = false,
): Exclude<RequestKind, 'write' | 'telemetry'> | 'held' {
  const kind = classifyRequest(request);
  if (kind === 'write') reportWrite(request, navigation);
  return kind === 'write' || kind === 'telemetry' ? 'held' : kind;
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
