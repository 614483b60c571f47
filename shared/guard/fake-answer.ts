import { mutationField } from '../requests/operations.ts';
import { fieldsOf, type OutgoingRequest } from '../requests/request-kind.ts';
import { isRecord, parseJson } from '../requests/words.ts';

export interface FakeAnswer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** Far above any real record, so that a request which goes on to use one finds nothing. */
let nextId = 2_000_000_000 + Math.floor(Math.random() * 100_000_000);

/** The success that a typical server would answer with. An app that sees its save fail often stops saving. */
export function fakeAnswer({ method, url, body }: OutgoingRequest, wantsHtml = false): FakeAnswer {
  // No markup can stand in for the server's, and 204 tells the page to keep what it has.
  if (wantsHtml) return { status: 204, headers: {}, body: '' };
  const name = URL.canParse(url) ? (new URL(url).pathname.split('/').findLast(Boolean) ?? '') : '';
  const json = parseJson(body);
  const addsToCollection = method === 'POST' && isRecord(json) && /^[a-z_-]+s$/.test(name);
  return {
    status: addsToCollection ? 201 : 200,
    // Clients that track revisions read them from the ETag, and give up without one.
    headers: { 'content-type': 'application/json', etag: `"rehearsal/${name}/1:"` },
    body: JSON.stringify(
      Array.isArray(json)
        ? json.map((call) => replyTo(call))
        : replyTo(fieldsOf(body, json), method === 'POST' ? undefined : name),
    ),
  };
}

/** The acknowledgement that a held socket frame waits for, where its protocol has one. */
export function fakeFrame(payload: string): string | undefined {
  const socketIo = /^42((?:\/[^,]*,)?\d+)\[/.exec(payload);
  if (socketIo) return `43${socketIo[1]}[{"ok":true,"success":true}]`;
  const message = parseJson(payload);
  return isRecord(message) && 'jsonrpc' in message && 'id' in message ? JSON.stringify(replyTo(message)) : undefined;
}

function replyTo(message: unknown, knownId?: string): unknown {
  if (!isRecord(message)) return message;
  if ('jsonrpc' in message) return { jsonrpc: '2.0', id: message.id, result: echo(message.params) };
  const field = typeof message.query === 'string' && mutationField(message.query);
  if (!field) return echo(message, knownId);
  const { variables } = message;
  return { data: { [field]: echo(isRecord(variables) && isRecord(variables.input) ? variables.input : variables) } };
}

function echo(sent: unknown, knownId?: string): Record<string, unknown> {
  nextId += 1;
  const id = knownId === undefined ? nextId : /^\d+$/.test(knownId) ? Number(knownId) : knownId;
  return { id, ok: true, success: true, ...(isRecord(sent) ? sent : {}) };
}
