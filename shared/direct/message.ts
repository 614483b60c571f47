import type { Outgoing } from '../page/direct.inject.ts';
import { decodeSegment } from '../recipe/address.ts';
import type { RequestTemplate } from '../recipe/direct-route.ts';
import { parseJson } from '../requests/words.ts';
import { Detour } from './detour.ts';

/** A request taken apart, so that each value has a path, and put together again. */

export type Format = RequestTemplate['format'];
/** An empty file field has null. */
export type Pairs = [string, string | null][];
type Grouped = Record<string, (string | null)[]>;

export interface Message {
  path: unknown[];
  query?: Grouped;
  header?: Record<string, unknown>;
  /** JSON, or a form's values by name. */
  body?: unknown;
}

/** The browser sets these, or they only follow a request through the app's logs. */
const NOT_THE_APPS =
  /^(sec-.*|user-agent|referer|origin|cookie|host|connection|content-length|accept-encoding|upgrade-insecure-requests|cache-control|pragma|if-(none-match|modified-since)|trace(parent|state)|baggage|sentry-trace|x-(b3|datadog)-.*)$/;

/** It only keeps the answer out of the browser's cache, which a route does not use. */
const BARE_TIME = /^\d{13}$/;

export function pageAt(url: string): Outgoing {
  return { method: 'GET', url: url.replace(/#.*/, ''), headers: {}, body: '' };
}

export function grouped(pairs: Pairs): Grouped {
  const names = [...new Set(pairs.map(([name]) => name))];
  return Object.fromEntries(
    names.map((name) => [name, pairs.flatMap(([key, value]) => (key === name ? [value] : []))]),
  );
}

export function ungrouped(values: unknown = {}): Pairs {
  return Object.entries(values as Grouped).flatMap(([name, each]) =>
    // An entry that was left out leaves a hole, which `flat` drops.
    [each].flat().map((value): Pairs[number] => [name, value === null ? null : String(value)]),
  );
}

export function formatOf({ headers, body }: Outgoing): Format {
  if (/^multipart/.test(headers['content-type'] ?? '')) return 'multipart';
  if (body === '') return undefined;
  return parseJson(body) === undefined ? 'form' : 'json';
}

/** A form's values, with the line ends that a field has. */
export async function pairsOf({ headers, body }: Outgoing): Promise<Pairs> {
  const data = /boundary=/.test(headers['content-type'] ?? '')
    ? await new Response(body, { headers: { 'content-type': headers['content-type'] ?? '' } }).formData()
    : new URLSearchParams(body);
  return [...data].map(([name, value]) => [name, typeof value === 'string' ? value.replaceAll('\r\n', '\n') : null]);
}

export function addressOf(url: string): Pick<Message, 'path' | 'query'> {
  const { pathname, searchParams } = new URL(url);
  const query = [...searchParams].filter(([name, value]) => value !== '' || !BARE_TIME.test(name));
  return {
    path: pathname.slice(1).split('/').map(decodeSegment),
    ...(query.length > 0 && { query: grouped(query) }),
  };
}

export async function takeApart(request: Outgoing): Promise<Message> {
  const format = formatOf(request);
  const headers = Object.entries(request.headers).filter(
    ([name]) => !NOT_THE_APPS.test(name) && (name !== 'content-type' || format === 'json'),
  );
  return {
    ...addressOf(request.url),
    ...(headers.length > 0 && { header: Object.fromEntries(headers) }),
    ...(format && { body: format === 'json' ? parseJson(request.body) : grouped(await pairsOf(request)) }),
  };
}

export interface Envelope {
  method: string;
  origin: string;
  format: Format;
  /** A form's own values, which stand before those of the message. */
  pairs?: Pairs;
  /** A form that the browser sends ends its lines with CRLF. */
  navigates?: boolean;
}

export async function putTogether(message: Message, envelope: Envelope): Promise<Outgoing> {
  const { method, origin, format, pairs = [], navigates } = envelope;
  const segments = [...message.path].map((segment) => String(segment ?? '').toWellFormed());
  // A browser folds these away, which would lead to another address than the one that was proven.
  if (segments.some((segment, index) => /^\.{1,2}$/.test(segment) || (!segment && index < segments.length - 1)))
    throw new Detour('A part of the address is empty.');
  const path = segments.map((segment) => encodeURIComponent(segment).replace(/%(3A|40|2C|24)/g, decodeURIComponent));
  const query = String(new URLSearchParams(ungrouped(message.query) as string[][]));
  const url = `${origin}/${path.join('/')}${query && `?${query}`}`;
  const headers = Object.fromEntries(Object.entries(message.header ?? {}).map(([name, value]) => [name, `${value}`]));
  if (!format || format === 'json')
    return { method, url, headers, body: format ? JSON.stringify(message.body ?? {}) : '' };
  const data = format === 'multipart' ? new FormData() : new URLSearchParams();
  for (const [name, value] of [...pairs, ...ungrouped(message.body)]) {
    if (value === null && data instanceof FormData) data.append(name, new File([], ''));
    else data.append(name, navigates ? (value ?? '').replace(/\r?\n/g, '\r\n') : (value ?? ''));
  }
  const encoded = new Response(data);
  const type = encoded.headers.get('content-type') ?? '';
  return { method, url, headers: { ...headers, 'content-type': type }, body: await encoded.text() };
}
