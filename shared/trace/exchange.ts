import { carries, plainText } from '../engine/payload.ts';
import { fold, segmentWords } from '../language/words.ts';
import { leavesOf, readRequest } from '../requests/bodies.ts';
import { type OutgoingRequest, operationWords } from '../requests/request-kind.ts';
import { asFrame } from '../requests/socket-frames.ts';
import { parseJson, unescaped } from '../requests/words.ts';
import { clip } from '../result/limits.ts';
import type { Write } from '../tab/traffic.ts';
import type { Secrets } from './secrets.ts';
import { type Exchange, reachesServer, type Trace, typedIn } from './trace.ts';

/** How much of an exchange is kept. */
const MOST = {
  /** Enough for a long form's fields. What was typed is always kept. */
  values: 80,
  /** Enough of a value to tell it from others, and not the person's prose. */
  characters: 120,
  urlCharacters: 2000,
  /** Keys of one object, and records of one array: enough to join them to rows. */
  keys: 40,
  records: 12,
  /** Where that many records make the answer too long, this many still show which fields differ. */
  largeRecords: 2,
  /** GraphQL nests a record's own fields six deep. Of an answer that the page does not show, the top says enough. */
  depth: 8,
  unshownDepth: 2,
  answerCharacters: 40_000,
};

export type Sent = OutgoingRequest & Partial<Write> & { isRead?: boolean };
export type Doings = Pick<Trace, 'steps' | 'values' | 'hasSecret'>;

/** A request as a trace keeps it. `doings` are the steps up to it. */
export function exchangeOf(sent: Sent, doings: Doings, secrets: Secrets): Exchange {
  const request = asFrame(sent);
  const { method, isRead, presumed, state, navigation } = request;
  const { leaves, ...message } = readRequest(request);
  const payload = plainText(request);
  const typed = typedIn(doings).flatMap((param) => {
    const value = String(doings.values[param] ?? '');
    if (!/[\p{L}\p{N}]/u.test(value) || !carries(payload, value)) return [];
    return { param, path: leaves.find(([, leaf]) => carries(unescaped(String(leaf)), value))?.[0] ?? '' };
  });
  const isTyped = (path: string): boolean => typed.some((each) => each.path === path);
  // Any value but those that were typed openly may be the password.
  const isDiscreet = doings.hasSecret;
  const kept = leaves
    .filter(([path], index) => index < MOST.values || isTyped(path))
    .map(([path, leaf]) => [path, isDiscreet && !isTyped(path) ? `<${typeof leaf}>` : leaf]);
  const url = isDiscreet ? request.url.replace(/\?.*/, '') : request.url;
  const hidden = secrets.hide({ url, ...message, sent: Object.fromEntries(kept) }, true);
  return {
    method,
    ...hidden,
    url: clip(hidden.url, MOST.urlCharacters),
    kind: isRead ? 'read' : presumed ? 'presumed' : 'write',
    ...(state === 'held' && { held: true }),
    ...(navigation && { navigation }),
    words: reachesServer(request) ? operationWords({ ...request, url: hidden.url }) : [],
    sent: Object.fromEntries(Object.entries(hidden.sent).map(([path, leaf]) => [path, shortened(leaf)])),
    typed,
  };
}

/** A request as a trace keeps it, with its answer. `shown` are the names of the records on the page. */
export async function answeredExchange(
  request: Sent,
  doings: Doings,
  secrets: Secrets,
  shown: string[],
): Promise<Exchange> {
  const exchange = exchangeOf(request, doings, secrets);
  const whole = doings.hasSecret ? undefined : parseJson((await request.responseBody?.()) ?? '');
  if (typeof whole !== 'object' || whole === null) return exchange;
  const names = shown.map((name) => segmentWords(fold(name))).filter((words) => words.length > 0);
  const isShown = (data: unknown): boolean => {
    const text = fold(
      leavesOf(data)
        .map(([, leaf]) => leaf)
        .join(' '),
    );
    return names.some((words) => words.every((word) => text.includes(word)));
  };
  const cut = (data: unknown, depth: number, records: number): unknown => {
    if (typeof data !== 'object' || data === null) return data;
    const inner = (value: unknown): unknown => cut(value, depth - 1, records);
    if (!Array.isArray(data))
      return Object.fromEntries(
        Object.entries(data)
          .slice(0, depth > 0 ? MOST.keys : 0)
          .map(([key, value]) => [key, inner(value)]),
      );
    const wanted = depth > 0 ? data.filter(isShown).slice(0, records) : [];
    return (wanted.length > 0 || depth === 0 ? wanted : data.slice(0, 1)).map(inner);
  };
  const depth = isShown(whole) ? MOST.depth : MOST.unshownDepth;
  const answer = [MOST.records, MOST.largeRecords]
    .map((records) => JSON.stringify(secrets.hide(cut(whole, depth, records), true), (_key, value) => shortened(value)))
    .find(({ length }) => length <= MOST.answerCharacters);
  return answer ? { ...exchange, answer: JSON.parse(answer) } : exchange;
}

function shortened(value: unknown): unknown {
  return typeof value === 'string' ? clip(value, MOST.characters) : value;
}
