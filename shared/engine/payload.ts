import { holdsDay, parseDay } from '../language/dates.ts';
import { isCode, ungrouped } from '../language/masks.ts';
import { holdsNumber, isPlainNumber } from '../language/numbers.ts';
import { fold } from '../language/words.ts';
import { unescaped } from '../requests/words.ts';
import type { Write } from '../tab/traffic.ts';

/** Matches an error element only before any other text. A later one may be a record's field. */
const XML_ERROR =
  /^\s*<\?xml[^>]*>(?:\s*<[\w:][^<>]*>)*?\s*<(?:\w+[_:])?error(?:\s[^<>]*[^<>/])?>\s*(?:<!\[CDATA\[)?([^<\]]+)/i;
const XML_HEAD = 2000;

/** A write's address and body with their URL and JSON escapes undone. */
export function plainText({ url, body }: Pick<Write, 'url' | 'body'>, charset: string = 'utf-8'): string {
  const text = `${url} ${body}`;
  // Both decodings are kept, since a script sends UTF-8 even on a page with another encoding.
  return /^utf-?8$/i.test(charset) ? unescaped(text) : `${unescaped(text)} ${decodedAs(text, charset)}`;
}

function decodedAs(text: string, charset: string): string {
  const bytes = text.replace(/%([\da-f]{2})/gi, (_escape, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  return new TextDecoder(charset).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

const WORDS_COMPARED = 30;

/** Apps wrap, escape and re-case what is typed, so only the value's words are sought. They also lay out dates and codes anew. */
export function carries(payload: string, value: unknown): boolean {
  const text = fold(payload);
  const day = parseDay(String(value));
  if (day && holdsDay(text, day)) return true;
  if (isPlainNumber(String(value)) && holdsNumber(text, Number(value))) return true;
  // The digits of 12.50 are also those of 1.250,00.
  if (isPlainNumber(String(value)) && String(value).includes('.')) return false;
  if (isCode(String(value)) && ungrouped(text).includes(ungrouped(String(value)))) return true;
  const words = fold(plainText({ url: '', body: String(value).slice(0, 2000) })).match(/[\p{L}\p{N}]+/gu) ?? [];
  const raw = fold(String(value).slice(0, 2000)).match(/[\p{L}\p{N}]+/gu) ?? [];
  return [words, raw].some((each) => each.slice(0, WORDS_COMPARED).every((word) => text.includes(word)));
}

/** `*` in the pattern stands for any one segment. */
export function matchesPath(pattern: string, url: string): boolean {
  if (!URL.canParse(url)) return pattern === '*';
  const [expected, actual] = [pattern, new URL(url).pathname].map((path) => path.replace(/\/$/, '').split('/')) as [
    string[],
    string[],
  ];
  return (
    pattern === '*' ||
    (expected.length === actual.length &&
      expected.every((segment, index) => segment === '*' || segment === actual[index]))
  );
}

type Json = Record<string, unknown>;

export function parseObjects(body: string): Json[] {
  try {
    // A socket library puts a packet number first.
    return [JSON.parse(body.replace(/^\d+(?=\[)/, ''))]
      .flat()
      .filter((value) => typeof value === 'object' && value !== null);
  } catch {
    return [];
  }
}

export function wordingOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value : '';
  const { message, msg, detail } = value as Json;
  const own = [message, msg, detail].find((text) => typeof text === 'string');
  const parts = Object.entries(value).flatMap(([key, inner]) =>
    wordingOf(inner) ? `${Array.isArray(value) ? '' : `${key}: `}${wordingOf(inner)}` : [],
  );
  return (own as string | undefined) ?? parts.join('; ');
}

const ERROR_KEYS = /^(errors?|user_?errors|error_?message|error_?msg|field_?errors|validation_?errors)$/i;

function errorIn(object: Json, depth: number): string | undefined {
  const reported = Object.entries(object).flatMap(([key, value]) =>
    ERROR_KEYS.test(key) && !/^(0|ok|none|false|success)$/i.test(wordingOf(value)) ? wordingOf(value) || [] : [],
  );
  if (reported.length > 0) return reported.join('; ');
  const isRefusal =
    object.ok === false ||
    object.success === false ||
    object.error === true ||
    (depth === 0 &&
      !('id' in object) &&
      /^(error|fail|failed|failure)$/.test(String(object.status ?? object.result ?? object.type).toLowerCase()));
  if (isRefusal) return wordingOf(object) || 'The app reported a failure.';
  // GraphQL and JSON-RPC put a mutation's own errors inside the data.
  const inner =
    depth === 0 ? [object.data, object.result] : depth === 1 && !('id' in object) ? Object.values(object) : [];
  return inner
    .map((value) => (typeof value === 'object' && value !== null ? errorIn(value as Json, depth + 1) : undefined))
    .find(Boolean);
}

/** The failure that a JSON answer reports, whatever its HTTP status. */
export function reportedError(body: string): string | undefined {
  return (
    XML_ERROR.exec(body.slice(0, XML_HEAD))?.[1]?.trim() ||
    parseObjects(body)
      .map((object) => errorIn(object, 0))
      .find(Boolean)
  );
}

/** The wording of an answer that is known to be a refusal. */
export function refusalText(body: string): string {
  const [object] = parseObjects(body);
  return object ? (reportedError(body) ?? wordingOf(object)) : /^\s*</.test(body) ? '' : body;
}

/** Whether a JSON answer says outright that it saved: by a flag, or by giving the record back with an id. */
export function confirmsSaving(body: string, texts: string[]): boolean {
  const [object] = parseObjects(body);
  if (!object) return false;
  const record = [object, object.data].find((each) => typeof each === 'object' && (each as Json | null)?.id);
  const saved = record ? plainText({ url: '', body: JSON.stringify(record) }) : '';
  return (
    object.ok === true || object.success === true || (texts.length > 0 && texts.every((text) => carries(saved, text)))
  );
}
