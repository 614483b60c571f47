import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { LIMITS } from '../../shared/result/limits.ts';
import { messageOf, RoteError } from '../../shared/result/result.ts';
import type { Log } from '../log.ts';
import { type Access, type Refusal, refusalOf } from './http-access.ts';
import { type Sessions, sseSessions, streamableSessions } from './http-sessions.ts';

/** Room for the largest arguments and the message around them. */
const BODY_BYTES = LIMITS.argumentBytes + 2 ** 20;
const TOO_LARGE: Refusal = {
  status: 413,
  message: `The request is over the limit of ${LIMITS.argumentBytes / 2 ** 20} MB of arguments.`,
};

export interface HttpOptions {
  transport: 'sse' | 'http';
  host: string;
  port: number;
  /** Makes the server for one client session. */
  createServer(): Server;
  log: Log;
  signal: AbortSignal;
}

/** Serves until `signal` aborts. */
export async function serveHttp({ transport, host, port, createServer, log, signal }: HttpOptions): Promise<void> {
  // Node takes an empty host to mean every interface.
  const address = host.trim().replace(/^\[|\]$/g, '') || '127.0.0.1';
  const givenToken = process.env.ROTE_TOKEN?.trim();
  const token = givenToken || randomBytes(24).toString('base64url');
  const access = { token, hostnames: ['localhost', address.toLowerCase()] };
  const sessions = (transport === 'sse' ? sseSessions : streamableSessions)(createServer);
  const server = createHttpServer(async (request, response) => {
    const refusal = await handle(request, response, access, sessions).catch(
      (error: unknown): Refusal => ({ status: 500, message: messageOf(error) }),
    );
    if (!refusal) return;
    log('debug', `Refused a request with ${refusal.status}: ${refusal.message}`);
    refuse(response, refusal);
  });
  await once(server.listen(port, address), 'listening').catch((error: unknown) => {
    throw new RoteError(
      'state_error',
      `Could not listen on ${address} port ${port}: ${messageOf(error)}.`,
      'Choose another --port or --host.',
    );
  });

  const bound = server.address() as AddressInfo;
  const shown = isIPv6(bound.address) ? `[${bound.address}]` : bound.address;
  if (!/^(127\.|::1$)/.test(bound.address)) {
    access.hostnames.push(hostname().toLowerCase());
    log('warn', 'Other machines can reach this server, and the token travels unencrypted. Put TLS in front of it.');
  }
  // Not through the log: nobody can connect without these, whatever the log level.
  process.stderr.write(`Rote is listening on http://${shown}:${bound.port}${sessions.path}\n`);
  if (!givenToken) process.stderr.write(`Authorization: Bearer ${token}\n`);

  if (!signal.aborted) await once(signal, 'abort');
  await sessions.close();
  server.close();
  server.closeAllConnections();
}

async function handle(
  request: IncomingMessage,
  response: ServerResponse,
  access: Access,
  sessions: Sessions,
): Promise<Refusal | undefined> {
  const refusal = refusalOf(request.headers, access);
  if (refusal) return refusal;
  const url = new URL(request.url ?? '/', 'http://rote');
  url.pathname = url.pathname.replace(/\/$/, '');
  if (request.method !== 'POST') return sessions.handle({ request, response, url, body: undefined });
  const bytes = await readBody(request);
  if (!bytes) return TOO_LARGE;
  let body: unknown;
  try {
    // The decoder drops a byte order mark.
    body = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    return { status: 400, message: `The body is not JSON: ${messageOf(error)}.` };
  }
  return sessions.handle({ request, response, url, body });
}

/** Undefined as soon as the body is known to be too large. The rest is read and dropped, so the refusal arrives. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    if (Number(request.headers['content-length']) > BODY_BYTES) resolve(undefined);
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

function refuse(response: ServerResponse, { status, message, headers }: Refusal): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}
