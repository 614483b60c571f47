import { FORGERY_TOKEN, ID, isIdKey, isQueryKey, OPERATION_KEY } from './keys.ts';
import { fieldsOf, type OutgoingRequest } from './request-kind.ts';
import { asFrame } from './socket-frames.ts';
import { parseJson, unescaped } from './words.ts';

const ANY = '*';
const MOST_PAIRS = 200;
const MOST_DEPTH = 4;
const RAW_CHARACTERS = 200;
/** A value that may say which operation is meant: one word or path, a small number, or the hash of a stored query. */
const TELLING_VALUE = /^([\p{L}_/][\p{L}\d_./:-]{0,63}|[\da-f]{32,64}|-?\d{1,5})$/u;
/** A poll may add the time to its address, as a key with no value, to defeat a cache. */
const TIME_KEY = /^1\d{12}$/;
const SECRET_KEY = /passw|passcode|pwd|secret|token|session|api_?key|^sig/i;

export interface SignatureOptions {
  /** What was typed, which another call would replace. */
  typed?: string[];
  /** Tells one record's request from another's. */
  keepsIds?: boolean;
}

/**
 * The same for every request of one operation, as in `POST https://app.test/api/jobs {op=list, page=*}`. It holds no
 * token and no free text. Where one address serves many operations, it keeps whatever may tell them apart.
 */
export function requestSignature(sent: OutgoingRequest, { typed = [], keepsIds }: SignatureOptions = {}): string {
  const request = asFrame(sent);
  const { method, body } = request;
  if (!URL.canParse(request.url)) return `${method} ${request.url}`;
  const { origin, pathname, searchParams } = new URL(request.url);
  const segments = pathname.split('/');
  // Of two numbers in a row, one may choose the operation.
  const isLoneId = (index: number): boolean =>
    [-1, 0, 1].every((offset) => ID.test(segments[index + offset] ?? '') === (offset === 0));
  const path = segments.map((segment, index) => (!keepsIds && isLoneId(index) ? ANY : segment)).join('/');

  function spell([name, value]: [string, string]): string {
    if (value === '' && TIME_KEY.test(name)) return ANY;
    const key = name.replace(/.*\./, '');
    const isRecord = isIdKey(key) && !/^[\da-f]{32,}$/.test(value) && (/^(GET|SOCKET)$/.test(method) || ID.test(value));
    const varies =
      SECRET_KEY.test(key) ||
      FORGERY_TOKEN.test(key) ||
      typed.includes(value) ||
      (isRecord ? !keepsIds : !TELLING_VALUE.test(value) || (isQueryKey(key) && !/^page$/.test(key)));
    const isPageNumber = key === 'page' && ID.test(value);
    return `${name}=${OPERATION_KEY.test(key) ? value.slice(0, RAW_CHARACTERS) : varies || isPageNumber ? ANY : value}`;
  }

  const listed = (pairs: [string, string][]): string[] => [...new Set(pairs.slice(0, MOST_PAIRS).map(spell))].sort();
  const query = method === 'SOCKET' ? [] : listed([...searchParams]);
  const json = parseJson(body.replace(/^\d+(\/[^,]*,)?\d*(?=\[)/, ''));
  const fields = listed(pairsIn(typeof json === 'object' ? json : fieldsOf(body)));
  const content = fields.join(', ') || body.slice(0, RAW_CHARACTERS).replace(/\d+|^\{\}$/g, '');
  return `${method} ${origin}${path}${query.length > 0 ? `?${query.join('&')}` : ''}${content && ` {${content}}`}`;
}

function pairsIn(value: unknown, name: string = '', depth: number = 0): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[name, String(value)]];
  const entries = Object.entries(value).slice(0, MOST_PAIRS);
  if (depth === MOST_DEPTH || entries.length === 0) return name ? [[name, '']] : [];
  return entries.flatMap(([key, inner]) =>
    pairsIn(inner, Array.isArray(value) && name ? name : `${name && `${name}.`}${key}`, depth + 1),
  );
}

/** A signature as people read it, without the origin that they know already. */
export function showRequest(signature: string, origin: string): string {
  return unescaped(signature.replace(` ${origin}/`, ' /')).replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
}
