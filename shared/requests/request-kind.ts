import { isStaticFile, namesRecord } from './addresses.ts';
import { FORGERY_TOKEN, ID, isQueryKey, OPERATION_KEY, PRESENTATION_KEY } from './keys.ts';
import {
  classifyGraphQl,
  classifyProcedure,
  hasWritingWord,
  isGraphQlDocument,
  mutationField,
  plainlyWrites,
  type RequestKind,
  readingOf,
  worstOf,
} from './operations.ts';
import { asFrame, frameName, isWritingFrame } from './socket-frames.ts';
import { isRecord, parseJson, unescaped, wordSet, wordsOf } from './words.ts';

export interface OutgoingRequest {
  /** An HTTP method, or `SOCKET` for a WebSocket frame. */
  method: string;
  url: string;
  body: string;
}

interface Parsed {
  url: URL;
  /** Lower case, with no closing slash or file extension. */
  path: string;
  segments: string[];
  body: string;
  json: unknown;
  /** The body's top-level fields. */
  fields: Record<string, unknown>;
  /** What the query and the body name as their operation, as in `?action=delete`. */
  operations: string[];
}

/** Gives a kind, or leaves the request to the next rule. */
type Rule = (request: Parsed) => RequestKind | undefined | false;

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** WebDAV's ways to read, and HTTP's own. */
const SAFE_METHOD = /^(OPTIONS|PROPFIND|REPORT|SEARCH|QUERY)$/;

const HTTP_METHOD = /^(get|post|put|patch|delete)$/i;

const SIGN_OUT =
  /^(log|sign)[_-]?(out|off)$|^(end[_-]?session|abmelden|ausloggen|deconnexion|cerrar[_-]?sesion|uitloggen|wyloguj)$/i;
/** Verbs that act at once in a link. `edit` and `new` are absent because they lead to a form. */
const ACTING_VERBS = wordSet(`
  delete del remove destroy trash purge toggle complete uncomplete done undone undo star unstar like unlike upvote
  downvote vote follow unfollow unsubscribe approve reject cancel close reopen enable disable activate deactivate
  publish unpublish unarchive restore revoke mark clear shutdown restart duplicate`);
/** These double as the names of views (`/trash`, `?action=done`), so they act only on a record. */
const VIEW_NAMES = wordSet('trash done complete star like vote follow close restore mark publish');

const TELEMETRY_HOST = /(^|[.-])(analytics|telemetry|ingest|intake|rum)[.-]/;
const TELEMETRY_PATH =
  /\/(telemetry|analytics|rum|beacon|envelope|csp-reports?|web-vitals|vitals|pageviews?|[gjr]\/collect|v1\/traces)(\/(v\d|events?|collect|track|batch))*$/;
const RENEWAL_PATH =
  /\/((o?auth\d?|jwt|token|session|login|users?)[/_-](refresh|renew|keep-?alive)|(refresh|renew)[/_-]?(access[_-]?)?(token|session|jwt)|auth[/_-]token)$|^(\/api)?(\/v\d+)?\/refresh$/;
const SIGN_ON_FIELD = /^(SAMLRe(sponse|quest)|id_token|wresult|refresh_?token)$/i;

const POSITION = /^(page(_?(no|num|number|index))?|offset|skip|cursor|start(_?row)?)$/i;
const PAGE_SIZE = /^(limit|take|length|size|per_?page|page_?size|end_?row)$/i;
/** These say which parts of each row to send, or which version of it. */
const SHAPING_KEY = /^(select|populate|expand|projection|depth|draft|locale)(\[|$)/;
const WRITING_STATEMENT =
  /\b(insert\s+into|update\s+\S+\s+set|delete\s+from|(drop|alter|create|truncate)\s+(table|database|index|view))\b/i;

/** In order. A GET that no rule claims is a read. */
const GET_RULES: Record<string, Rule> = {
  'signs out': ({ segments, operations, url }) =>
    [...segments.slice(-2), ...operations, ...url.searchParams.keys()].some((part) => SIGN_OUT.test(part)) && 'write',
  'stands in for another method': ({ url }) =>
    /^(post|put|patch|delete)$/i.test(url.searchParams.get('_method') ?? '') && 'write',
  'is a GraphQL mutation': ({ url }) =>
    classifyGraphQl({ query: url.searchParams.get('query') }) === 'write' && 'write',
  'renews the login': ({ path }) => RENEWAL_PATH.test(path) && 'session',
  'names an acting operation': (request) =>
    request.operations.some((name) => acts(name, namesRecord(request.url.href))) && 'write',
  'has a flag such as ?delete=7': ({ url }) =>
    [...url.searchParams].some(([key, value]) => /^(del|delete|remove|toggle)(_?id)?$/i.test(key) && ID.test(value)) &&
    'write',
  'has an acting verb in its path': ({ segments, url }) => {
    const name = segments.findLast((segment) => !ID.test(segment)) ?? '';
    const words = wordsOf(name);
    // A longer name is an article's slug, and another extension than a script's is a file.
    if (words.length > 3 || name.includes('.')) return false;
    return (namesRecord(url.href) || words.includes('all')) && acts(name, true) && 'write';
  },
  'needs a forgery token': ({ url, operations, segments }) =>
    [...url.searchParams.keys()].some((key) => FORGERY_TOKEN.test(key)) &&
    [...operations, segments.at(-1) ?? ''].some(
      (name) => acts(name, true) || /^(save|update|move|(un)?(pin|lock)$|set(?!t)|archive$)/i.test(name),
    ) &&
    'write',
  'carries a token, a record and a value for it': ({ url }) => {
    const keys = [...url.searchParams.keys()];
    const rest = keys.filter((key) => !FORGERY_TOKEN.test(key) && !isQueryKey(key));
    const ids = rest.filter((key) => /(^|_)ids?$|Ids?$/.test(key));
    return (
      keys.some((key) => FORGERY_TOKEN.test(key)) &&
      ids.length > 0 &&
      rest.some((key) => !ids.includes(key) && !PRESENTATION_KEY.test(key)) &&
      'write'
    );
  },
};

/** In order. A POST that no rule claims is a write. */
const POST_RULES: Record<string, Rule> = {
  'signs out': ({ segments }) => segments.some((segment) => SIGN_OUT.test(segment)) && 'write',
  'is GraphQL': (request) => {
    const kinds = graphQlMessagesOf(request).map(classifyGraphQl);
    return kinds.some(Boolean) && worstOf(kinds.map((kind) => kind ?? 'write'));
  },
  'keeps the visit alive': ({ segments, operations }) =>
    [segments.at(-1), ...operations].some((name) => /^(heartbeat|keep-?alive)$/i.test(name ?? '')) && 'telemetry',
  'reports on the visit': ({ url, path }) =>
    (TELEMETRY_PATH.test(path) || (TELEMETRY_HOST.test(url.hostname) && /collect|event|track|batch/.test(path))) &&
    'telemetry',
  'holds a password': ({ fields }) => Object.keys(fields).some((key) => /passw|passcode|pwd/i.test(key)) && 'write',
  'renews the login': ({ path, fields }) => {
    if (/^(refresh_token|authorization_code)$/.test(String(fields.grant_type))) return 'session';
    if (/settings|api[_-]?(key|token)|revoke|integration/.test(path)) return false;
    const keys = Object.keys(fields);
    const isSignOn = keys.some((key) => SIGN_ON_FIELD.test(key)) || ('code' in fields && 'state' in fields);
    const atLogin =
      /auth|token|session|login|signin|sso|saml|oidc|acs|callback|refresh/.test(path) || 'SAMLResponse' in fields;
    return (RENEWAL_PATH.test(path) || (isSignOn && atLogin)) && 'session';
  },
  'holds a statement that writes': ({ body, fields }) =>
    [body, ...Object.values(fields)].some((text) => typeof text === 'string' && WRITING_STATEMENT.test(text)) &&
    'write',
  'names its procedure': ({ json, operations, fields }) => {
    const calls = (Array.isArray(json) ? json : [json]).filter((call) => isRecord(call) && 'jsonrpc' in call);
    // Some servers take every call as `call`, with the real name inside.
    const names = calls.map(({ method, params }) => String((method === 'call' && params?.method) || method));
    // Beside a `method` of the app's own, the other names only say where that is found.
    const isNamespaced = operations.includes(String(fields.method)) && !HTTP_METHOD.test(String(fields.method));
    const own = isNamespaced
      ? [[...operations.filter((name) => name !== fields.method), fields.method].join('.')]
      : operations;
    const named = names.length > 0 ? names : own;
    return named.length > 0 && worstOf(named.map(classifyProcedure));
  },
  'was sent by a button that writes': ({ fields }) =>
    Object.keys(fields).some((key) => /^_?(save|delete|remove|create|add|update)(_|[A-Z]|$)/.test(key)) && 'write',
  'has a path that reads': ({ segments, fields, body }) => {
    const name = segments.at(-1) ?? '';
    const parent = wordsOf(segments.at(-2) ?? '');
    if (parent.includes('saved') || wordsOf(name).join(' ') === 'search history') return 'write';
    const reading = readingOf(name.split(/[.:]/).at(-1) ?? '');
    // A name or a title is how a search gets saved.
    const isKept = 'query' in fields && ('name' in fields || 'title' in fields);
    if (reading === 'verb') return !isKept && (parent.length !== 1 || !acts(parent.join(), false)) && 'read';
    const asksForRows = Object.keys(fields).length > 0 ? Object.keys(fields).every(isQueryKey) : /^(\{\})?$/.test(body);
    return reading === 'noun' && /list|filter|results/i.test(name) && (asksForRows || isPaged(fields)) && 'read';
  },
  'asks for a page of rows': ({ fields, path, segments }) =>
    (isPaged(fields) || isSelection(fields)) &&
    Object.keys(fields).every((key) => isQueryKey(key) || SHAPING_KEY.test(key)) &&
    !/setting|preference|config|state|view/.test(path) &&
    !hasWritingWord(wordsOf(segments.at(-1) ?? '')) &&
    'read',
};

/** What a request looks like, by more than its method. Whatever is in doubt and not a GET counts as a write. */
export function classifyRequest(sent: OutgoingRequest): RequestKind {
  const { method, url, body } = asFrame(sent);
  const verb = method.toUpperCase();
  if (verb === 'SOCKET') return isWritingFrame(body) ? 'write' : 'read';
  if (SAFE_METHOD.test(verb)) return 'read';
  const otherwise = READING_METHODS.has(verb) ? 'read' : 'write';
  if (!/^https?:/i.test(url) || !URL.canParse(url)) return otherwise;
  if (otherwise === 'write' && verb !== 'POST') return 'write';
  const request = parse(new URL(url), body);
  for (const rule of Object.values(verb === 'POST' ? POST_RULES : GET_RULES)) {
    const kind = rule(request);
    if (kind) return kind;
  }
  return otherwise;
}

/** Whether the protocol itself says that a request reads. A name, such as `/search`, proves nothing. */
export function isProvenRead(request: OutgoingRequest): boolean {
  const { method, url, body } = asFrame(request);
  if (method === 'SOCKET') return !isWritingFrame(body, false);
  if (classifyRequest(request) !== 'read') return false;
  if (SAFE_METHOD.test(method) || !/^https?:/i.test(url) || !URL.canParse(url)) return true;
  const parsed = parse(new URL(url), body);
  if (method !== 'POST') return isStaticFile(url) || isGraphQlDocument(parsed.url.searchParams.get('query'));
  const messages = graphQlMessagesOf(parsed);
  return messages.length > 0 && messages.every((message) => isRecord(message) && isGraphQlDocument(message.query));
}

/** Whether a request that counts as a write may be a read after all, since nothing in it says that it writes. */
export function mayBeRead({ method, url, body }: OutgoingRequest): boolean {
  if (method === 'GET') return true;
  if (!/^(POST|SOCKET)$/.test(method) || !URL.canParse(url)) return false;
  const request = parse(new URL(url), body);
  const { segments, operations } = request;
  return (
    !WRITING_STATEMENT.test(unescaped(body.replaceAll('+', ' '))) &&
    !/\bmutation\b[^{]*\{/.test(body) &&
    !plainlyWrites(wordsOf([segments.at(-1), ...operations].join(' ')))
  );
}

/** The words by which a request names what it does: the end of its path, and its operation or procedure. */
export function operationWords({ url, body }: Omit<OutgoingRequest, 'method'>): string[] {
  if (!URL.canParse(url)) return [];
  const { segments, operations, fields } = parse(new URL(url), body);
  const mutation = typeof fields.query === 'string' ? mutationField(fields.query) : undefined;
  const names = [segments.findLast((segment) => !ID.test(segment)), ...operations, mutation, frameName(body)];
  return wordsOf(names.filter(Boolean).join(' '));
}

function graphQlMessagesOf({ json, fields, path, body }: Parsed): unknown[] {
  if (Array.isArray(json)) return json;
  return [fields.query || fields.operationName ? fields : /graphql|gql/.test(path) && { query: body }];
}

/** The top-level fields of a JSON, URL-encoded or multipart body. */
export function fieldsOf(body: string, json: unknown = parseJson(body)): Record<string, unknown> {
  if (json !== undefined) return isRecord(json) ? json : {};
  if (body.startsWith('--')) {
    const parts = body.matchAll(/; name="([^"]*)"\r\n\r\n([^\r]*)/g);
    return Object.fromEntries([...parts].map(([, name, value]) => [name, value]));
  }
  return /^[^\s=]+=/.test(body) ? Object.fromEntries(new URLSearchParams(body)) : {};
}

function parse(url: URL, body: string): Parsed {
  const bare = url.pathname.replace(/(\.(php|aspx?|ashx|jsp|do|cgi|json|html?))?\/*$/i, '');
  const json = parseJson(body);
  const fields = fieldsOf(body, json);
  const operations = [...url.searchParams, ...Object.entries(fields)]
    .filter(([key, value]) => OPERATION_KEY.test(key) && typeof value === 'string' && value !== '')
    .map(([, value]) => String(value));
  return { url, path: bare.toLowerCase(), segments: bare.split('/').filter(Boolean), body, json, fields, operations };
}

function acts(name: string, onRecord: boolean): boolean {
  const words = wordsOf(name);
  if (words.some((word) => /^(confirm\w*|form|dialog|modal|preview|list|get)$/.test(word))) return false;
  return [words[0] ?? '', words.at(-1) ?? ''].some(
    (word) => ACTING_VERBS.has(word) && (onRecord || !VIEW_NAMES.has(word)),
  );
}

function isPaged(fields: Record<string, unknown>): boolean {
  const keys = Object.keys(fields);
  return keys.some((key) => POSITION.test(key)) && keys.some((key) => PAGE_SIZE.test(key));
}

/** A query that is too long for an address is posted. It says which rows it wants, and how many at most. */
function isSelection(fields: Record<string, unknown>): boolean {
  const keys = Object.keys(fields);
  return keys.some((key) => /^(where|filters?)(\[|$)/.test(key)) && keys.some((key) => PAGE_SIZE.test(key));
}
