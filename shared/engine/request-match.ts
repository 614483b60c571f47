import { segmentsOf } from '../recipe/address.ts';
import { originOf } from '../recipe/app.ts';
import type { Check } from '../recipe/step.ts';
import { readRequest } from '../requests/bodies.ts';
import { ID } from '../requests/keys.ts';
import { namesPart } from '../requests/long-polls.ts';
import { asideIn, hasWritingWord, plainlyWrites } from '../requests/operations.ts';
import type { OutgoingRequest } from '../requests/request-kind.ts';
import { asFrame } from '../requests/socket-frames.ts';
import { wordsOf } from '../requests/words.ts';
import type { Write } from '../tab/traffic.ts';
import type { Run } from './context.ts';
import { carries, matchesPath, plainText } from './payload.ts';

export type RequestCheck = Extract<Check, { check: 'request' }>;
type Sent = OutgoingRequest & Partial<Pick<Write, 'navigation' | 'isBodyHidden' | 'state'>>;

/** What can be read from a request's address and body. */
interface Nature {
  operation?: string;
  /** Its address, its operation and the names of its values, which stay the same each time that a timer sends it. */
  shape: string;
  /** The words by which it says that the page sends it unasked. */
  asides: string[];
  values: string[];
}

const natures = new WeakMap<Sent, Nature>();

function natureOf(request: Sent): Nature {
  const known = natures.get(request);
  if (known) return known;
  const { operation, leaves } = readRequest(asFrame(request));
  const segments = URL.canParse(request.url) ? segmentsOf(request.url) : [];
  // A PUT or PATCH holds the record's settings, whose names could be mistaken for flags such as `autosave`.
  const flags = (/^(PUT|PATCH)$/.test(request.method) ? [] : leaves).flatMap(([path, value]) =>
    !path.includes('.') && /^(true|1)$/.test(String(value)) ? path : [],
  );
  // `ping_retries=1` is a setting, where `is_autosave=1` is not.
  const isLabel = (flag: string): boolean =>
    wordsOf(flag)
      .join(' ')
      .endsWith(asideIn(flag) ?? '');
  const names = [operation ?? '', segments.findLast((segment) => !ID.test(segment)) ?? '', ...flags.filter(isLabel)];
  const nature = {
    operation,
    shape: JSON.stringify([request.method, segments, operation, flags, leaves.map(([path]) => path)]),
    asides: names.flatMap((name) => asideIn(name) ?? []),
    values: [...segments, ...leaves.map(([, value]) => String(value))],
  };
  natures.set(request, nature);
  return nature;
}

/**
 * Whether the request's name marks it as background traffic, such as a heartbeat. A word that the tool is about does
 * not count: for `list_pings`, a ping is a record.
 */
export function isUnasked(request: Sent, purpose: string): boolean {
  return natureOf(request).asides.some((word) => word !== 'draft' && !isAbout(purpose, word));
}

function isAbout(purpose: string, word: string): boolean {
  return new RegExp(`\\b${word}s?\\b`).test(wordsOf(purpose).join(' '));
}

/** Whether a segment of its address or one of its values is just this. */
export function namesValue(request: Sent, value: string): boolean {
  return natureOf(request).values.includes(value);
}

/** Whether a check accepts a request to any path, because the tool's request is not known. */
export function isBlind(check: Check): boolean {
  return check.check === 'request' && check.path === '*';
}

/** The caller's texts that are long enough to be recognised in a request or on a page. */
export function givenTexts({ args }: Run): string[] {
  return Object.values(args).filter(
    (value): value is string => typeof value === 'string' && /[\p{L}\p{N}]/u.test(value) && value.length > 2,
  );
}

export function carriedTexts(run: Run, request: Sent): string[] {
  const payload = plainText(request, run.form.charset);
  return givenTexts(run).filter((text) => carries(payload, text));
}

/**
 * Whether a payload holds the check's values. An app may send only what has changed. If the call changed none of the
 * check's texts, the payload must hold those texts as they were, or else the call's other changed values, which must be
 * words.
 */
export function carriesValues(
  { args, form }: Run,
  payload: string,
  { carries: texts = [], record }: Pick<RequestCheck, 'carries' | 'record'>,
): boolean {
  const isGiven = (name: string): boolean => args[name] !== undefined;
  const isChanged = (name: string): boolean => isGiven(name) && !form.unchanged.has(name);
  const isSent = (name: string): boolean => carries(payload, args[name]);
  if (texts.some(isChanged)) return texts.filter(isChanged).every(isSent);
  const choices = Object.keys(args).filter((name) => name !== record && isChanged(name));
  const isSentInWords = (name: string): boolean =>
    typeof args[name] === 'string' && /\p{L}/u.test(args[name]) && isSent(name);
  return texts.filter(isGiven).every(isSent) || (choices.length > 0 && choices.every(isSentInWords));
}

export function holdsValues(run: Run, check: RequestCheck, request: Sent): boolean {
  return isUnseen(request) || carriesValues(run, plainText(request, run.form.charset), check);
}

function isUnseen({ isBodyHidden, state, body }: Sent): boolean {
  return isBodyHidden === true || (state === 'held' && body === '');
}

/** Whether a request is the check's operation on the caller's record. `earlier` is what the page sent before the commit. */
export function isOfKind(run: Run, check: RequestCheck, request: Sent, earlier: Sent[]): boolean {
  if (!['*', request.method, asFrame(request).method].includes(check.method) || !matchesPath(check.path, request.url))
    return false;
  if (isBlind(check) && !mayBeOwn(run, request)) return false;
  if (isUnseen(request)) return true;
  const id = String((check.record && run.args[check.record]) ?? '');
  if (ID.test(id) && !namesValue(request, id)) return false;
  return request.navigation === true || !isAside(run, check, request, earlier);
}

function mayBeOwn(run: Run, request: Sent): boolean {
  const isToApp = request.url.replace(/^ws/, 'http').startsWith(`${originOf(run.app)}/`);
  return (
    carriedTexts(run, request).length > 0 ||
    (isToApp && (request.navigation === true || run.form.typedSoFar.length === 0 || isUnseen(request)))
  );
}

function isAside(run: Run, check: RequestCheck, request: Sent, earlier: Sent[]): boolean {
  const { operation, shape, asides } = natureOf(request);
  const words = wordsOf(operation ?? '');
  const own = `${run.purpose} ${Object.keys(run.args).join(' ')} ${check.path} ${check.operation ?? ''}`;
  const ownWords = wordsOf(own);
  const isRepeat = earlier.some((other) => other !== request && natureOf(other).shape === shape);
  // A record may itself be a draft, so that word counts only in an operation's name, or in a request that came before.
  const isTelling = (word: string): boolean => word !== 'draft' || isRepeat || words.includes(word);
  if (asides.some((word) => isTelling(word) && !isAbout(own, word))) return true;
  // The operation that turns a thing off often has another name than the one that turns it on.
  if (check.operation) return operation !== check.operation && !(check.method === '*' && hasWritingWord(words));
  if (plainlyWrites(words) || words.some((word) => ownWords.includes(word))) return false;
  const isCarrier = carriedTexts(run, request).length > 0;
  if (operation && !/^(post|patch)$/i.test(operation)) return isRepeat || !isCarrier;
  return isRepeat && !isCarrier;
}

/** Whether a fetch asks for a part of a list, or for what the caller gave. However long it takes, it is no long poll. */
export function mayBringRows(run: Run, fetched: Sent): boolean {
  return asksForPart(run, fetched) || asksForGiven(run, fetched);
}

export function asksForPart({ purpose }: Run, fetched: Sent): boolean {
  return namesPart(fetched) && !isUnasked(fetched, purpose);
}

export function asksForGiven(run: Run, fetched: Sent): boolean {
  return carriedTexts(run, fetched).length > 0 && !isUnasked(fetched, run.purpose);
}
