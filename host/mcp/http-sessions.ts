import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isInitializeRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Refusal } from './http-access.ts';

/** Streamable HTTP clients often leave without ending their session. Past this many, the longest unused go. */
const MAX_IDLE_SESSIONS = 100;
const UNKNOWN_SESSION: Refusal = { status: 404, message: 'There is no such session. Connect again.' };

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  url: URL;
  body: unknown;
}

/** One transport's endpoints. Each client session has a server of its own. */
export interface Sessions {
  /** Where a client connects. */
  path: string;
  handle(exchange: Exchange): Promise<Refusal | undefined>;
  close(): Promise<unknown>;
}

export function sseSessions(createServer: () => Server): Sessions {
  const transports = new Map<string, SSEServerTransport>();
  return {
    path: '/sse',
    async handle({ request, response, url, body }): Promise<Refusal | undefined> {
      const route = `${request.method} ${url.pathname}`;
      if (route === 'GET /sse') {
        const transport = new SSEServerTransport('/messages', response);
        transports.set(transport.sessionId, transport);
        response.on('close', () => transports.delete(transport.sessionId));
        await createServer().connect(transport);
        return undefined;
      }
      if (route !== 'POST /messages') return { status: 404, message: 'This server speaks SSE, at GET /sse.' };
      const transport = transports.get(url.searchParams.get('sessionId') ?? '');
      if (!transport) return UNKNOWN_SESSION;
      await transport.handlePostMessage(request, response, body);
      return undefined;
    },
    close: (): Promise<unknown> => Promise.allSettled([...transports.values()].map((transport) => transport.close())),
  };
}

export function streamableSessions(createServer: () => Server): Sessions {
  const sessions = new Map<string, { transport: StreamableHTTPServerTransport; requests: number }>();

  async function open(): Promise<StreamableHTTPServerTransport> {
    const idle = [...sessions.values()].filter(({ requests }) => requests === 0);
    for (const { transport } of idle.slice(0, -MAX_IDLE_SESSIONS)) await transport.close();
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id): void => void sessions.set(id, { transport, requests: 0 }),
    });
    transport.onclose = (): void => void sessions.delete(transport.sessionId ?? '');
    await createServer().connect(transport);
    return transport;
  }

  return {
    path: '/mcp',
    async handle({ request, response, url, body }): Promise<Refusal | undefined> {
      if (url.pathname !== '/mcp') return { status: 404, message: 'This server speaks Streamable HTTP, at /mcp.' };
      const id = request.headers['mcp-session-id'];
      if (typeof id !== 'string') {
        if (!isInitializeRequest(body)) return { status: 400, message: 'A session starts with an initialize request.' };
        await (await open()).handleRequest(request, response, body);
        return undefined;
      }
      const session = sessions.get(id);
      if (!session) return UNKNOWN_SESSION;
      // Set again, so that the map stays in order of last use.
      sessions.delete(id);
      sessions.set(id, session);
      session.requests += 1;
      response.on('close', () => {
        session.requests -= 1;
      });
      await session.transport.handleRequest(request, response, body);
      return undefined;
    },
    close: (): Promise<unknown> => Promise.allSettled([...sessions.values()].map(({ transport }) => transport.close())),
  };
}
