import { classifyGraphQl, classifyProcedure, hasWritingWord } from './operations.ts';
import { isRecord, parseJson, wordSet, wordsOf } from './words.ts';

/** Messages that open, keep up or scope a connection. */
const CONNECTION_WORDS = wordSet(`
  ping pong heartbeat keepalive hello handshake init initialize connect auth authenticate identify
  subscribe unsubscribe sub unsub subscription watch unwatch listen`);

/** They enter a channel when alone, and change a membership in a name such as `joinTeam`. */
const CHANNEL_VERBS = /^(phx[_-]|room[:._-]|channel[:._-])?(join|leave)([:._-]?(room|channel|doc|document))?$/i;

/** Where protocols put a message's name, the most specific first. */
const NAME_FIELDS = ['method', 'target', 'action', 'command', 'cmd', 'event', 'op', 'msg_type', 'msg', 'type'];

/** Whether a WebSocket frame may change data. Heartbeats, handshakes, subscriptions and queries do not. */
export function isWritingFrame(payload: string): boolean {
  // SignalR ends each message with a record separator.
  if (payload.includes('\x1e')) return payload.split('\x1e').some(isWritingFrame);
  if (/^(\d?|\d{2}|ping|pong|[23]probe|4[01](\/[^,]*,)?(\{.*\})?)$/is.test(payload.trim())) return false;
  if (/^(CONNECT|STOMP|SUBSCRIBE|UNSUBSCRIBE|DISCONNECT)\r?\n/.test(payload)) return false;
  // Socket.IO puts a packet type, a namespace and an id before the JSON.
  const message = parseJson(payload.replace(/^42(\/[^,]*,)?\d*(?=\[)/, ''));
  if (message !== undefined) return isWritingMessage(message);
  // A binary envelope around JSON.
  const name = /"msg_type":\s*"([\w.]+)"/.exec(payload.slice(0, 2000))?.[1];
  return name === undefined || isWritingName(name.replace(/_request$/, ''));
}

function isWritingMessage(message: unknown): boolean {
  if (Array.isArray(message)) {
    const [first, , , event] = message;
    // Phoenix: join reference, reference, topic, event, payload.
    if (message.length === 5 && typeof event === 'string' && isRecord(message[4])) return isWritingName(event);
    if (typeof first !== 'string') return message.some(isWritingMessage);
    // SockJS wraps each message in a string.
    return /^[[{]|\n/.test(first) ? message.some((text) => isWritingFrame(String(text))) : isWritingName(first);
  }
  if (!isRecord(message)) return true;
  const graphQl = classifyGraphQl(message.payload) ?? classifyGraphQl(message);
  if (graphQl) return graphQl === 'write';
  // SignalR's handshake and ping.
  if (/^(protocol,version|type)$/.test(Object.keys(message).join()) && (message.protocol || message.type === 6))
    return false;
  const { header } = message;
  const names = NAME_FIELDS.map((field) => (isRecord(header) ? header : message)[field]).filter(
    (name) => typeof name === 'string',
  );
  const [name] = names;
  if (name === undefined || names.some((other) => other !== name && hasWritingWord(wordsOf(other)))) return true;
  return isWritingName(name.replace(/_request$/, ''));
}

function isWritingName(name: string): boolean {
  if (CHANNEL_VERBS.test(name)) return false;
  const words = wordsOf(name);
  const isConnection = [words[0], words.at(-1)].some((word) => CONNECTION_WORDS.has(word ?? ''));
  return isConnection ? hasWritingWord(words) : classifyProcedure(name) === 'write';
}
