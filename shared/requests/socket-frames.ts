import { classifyGraphQl, classifyProcedure, hasWritingWord } from './operations.ts';
import { isRecord, parseJson, wordSet, wordsOf } from './words.ts';

/** Messages that keep a connection up. */
const HEARTBEAT = /^(ping|pong|heartbeat|keep[_-]?alive|connection_init)$/i;
/** Messages that open or scope a connection. Some are also what a person does to a record. */
const CONNECTION_WORDS = wordSet(`
  ping pong heartbeat keepalive hello handshake init initialize connect auth authenticate identify
  subscribe unsubscribe sub unsub subscription watch unwatch listen`);

/** They enter a channel when alone, and change a membership in a name such as `joinTeam`. */
const CHANNEL_VERBS = /^(phx[_-]|room[:._-]|channel[:._-])?(join|leave)([:._-]?(room|channel|doc|document))?$/i;

const UNNAMED = '';
/**
 * The name that a library's plain `send` gives to every frame. A type inside, such as `list`, may be a chat message's
 * and no command.
 */
const PLAIN_MESSAGE = 'message';
const FETCHES = /^(get|fetch|load)[_.:-](?!(.*[_.:-])?(or|and)[_.:-])/i;

/** Where protocols put a message's name, the most specific first. */
const NAME_FIELDS = ['method', 'target', 'action', 'command', 'cmd', 'event', 'op', 'msg_type', 'msg', 'type'];

/**
 * Whether a WebSocket frame may change data. Heartbeats and GraphQL queries do not. With `trustsNames`, neither do
 * messages that are named like a handshake, a subscription or a query.
 */
export function isWritingFrame(payload: string, trustsNames: boolean = true): boolean {
  return namesIn(payload).some(
    (name) =>
      name === UNNAMED ||
      !(
        HEARTBEAT.test(name) ||
        (trustsNames && (name === PLAIN_MESSAGE ? FETCHES.test(typeIn(payload)) : isReadingName(name)))
      ),
  );
}

/** What a frame calls itself. */
export function frameName(payload: string): string | undefined {
  const name = /^(\d|[[{])/.test(payload) ? namesIn(payload).find(Boolean) : undefined;
  return name === PLAIN_MESSAGE ? typeIn(payload) || name : name;
}

/** The innermost type that a lone message gives. */
function typeIn(payload: string): string {
  const [, message] = [parseJson(payload.replace(/^\d+(?=\[)/, ''))].flat();
  const typeOf = (part: unknown): string =>
    isRecord(part) && typeof part.type === 'string' ? typeOf(part.data) || part.type : '';
  return typeOf(message);
}

/** Socket.IO sends a frame by POST until its socket is up, so the same message may go either way. */
export function asFrame<Request extends { method: string; url: string; body: string }>(request: Request): Request {
  const { method, url, body } = request;
  if (method !== 'POST' || !/[?&]EIO=/.test(url)) return request;
  return { ...request, method: 'SOCKET', url: url.replace(/^http/, 'ws'), body: body.replace(/^\d+:(?=\d)/, '') };
}

/** The name of each message in a frame, but for those that the protocol shows to be harmless. */
function namesIn(payload: string): string[] {
  // SignalR ends each message with a record separator.
  if (payload.includes('\x1e')) return payload.split('\x1e').flatMap(namesIn);
  if (/^(\d?|\d{2}|ping|pong|[23]probe|4[01](\/[^,]*,)?(\{.*\})?)$/is.test(payload.trim())) return [];
  if (/^(CONNECT|STOMP|SUBSCRIBE|UNSUBSCRIBE|DISCONNECT)\r?\n/.test(payload)) return [];
  // Socket.IO puts a packet type, a namespace and an id before the JSON.
  const message = parseJson(payload.replace(/^42(\/[^,]*,)?\d*(?=\[)/, ''));
  if (message !== undefined) return namesOf(message);
  // A binary envelope around JSON.
  return [/"msg_type":\s*"([\w.]+)"/.exec(payload.slice(0, 2000))?.[1] ?? UNNAMED];
}

function namesOf(message: unknown): string[] {
  if (Array.isArray(message)) {
    const [first, , , event] = message;
    // Phoenix: join reference, reference, topic, event, payload.
    if (message.length === 5 && typeof event === 'string' && isRecord(message[4])) return [event];
    if (typeof first !== 'string') return message.flatMap(namesOf);
    // SockJS wraps each message in a string.
    return /^[[{]|\n/.test(first) ? message.flatMap((text) => namesIn(String(text))) : [first];
  }
  if (!isRecord(message)) return [UNNAMED];
  const graphQl = classifyGraphQl(message.payload) ?? classifyGraphQl(message);
  if (graphQl) return graphQl === 'write' ? [UNNAMED] : [];
  // SignalR's handshake and ping.
  if (/^(protocol,version|type)$/.test(Object.keys(message).join()) && (message.protocol || message.type === 6))
    return [];
  const { header } = message;
  const [name = UNNAMED, ...others] = NAME_FIELDS.map((field) => (isRecord(header) ? header : message)[field]).filter(
    (each) => typeof each === 'string',
  );
  return [name, ...others.filter((other) => hasWritingWord(wordsOf(other)))];
}

function isReadingName(sent: string): boolean {
  const name = sent.replace(/_request$/, '');
  if (CHANNEL_VERBS.test(name)) return true;
  const words = wordsOf(name);
  const isConnection = [words[0], words.at(-1)].some((word) => CONNECTION_WORDS.has(word ?? ''));
  return isConnection ? !hasWritingWord(words) : classifyProcedure(name) !== 'write';
}
