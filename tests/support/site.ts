import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';

export interface SiteRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
}

/** A string is served by its path's extension (HTML by default), anything else as JSON. */
type Content = string | object;
/** Returns content, or nothing once it has taken over the response. */
type Handler = (request: SiteRequest, response: ServerResponse) => unknown;
/** Keys are `/path`, `METHOD /path`, or `*` for everything else. */
export type Routes = Record<string, Handler | Content>;

export interface Site {
  /** `http://127.0.0.1:PORT` */
  origin: string;
  /** The same server as another site: `http://localhost:PORT`. */
  crossOrigin: string;
  /** May be changed while the site runs. */
  routes: Routes;
  requests: SiteRequest[];
  server: Server;
  url(path?: string): string;
  /** Serves the HTML at a new path, and gives its URL. */
  page(html: string): string;
  /** The requests so far that were not GET, HEAD or OPTIONS. */
  writes(): SiteRequest[];
  close(): Promise<void>;
}

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };

export async function serveSite(routes: Routes = {}): Promise<Site> {
  const requests: SiteRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams: query } = new URL(incoming.url ?? '/', 'http://site');
    const body = await text(incoming).catch(() => '');
    const request = { method: incoming.method ?? 'GET', path, query, headers: incoming.headers, body };
    if (path !== '/favicon.ico') requests.push(request);
    const route = routes[`${request.method} ${path}`] ?? routes[path] ?? routes['*'];
    if (route === undefined) return void response.writeHead(404).end('Not found');
    const content = typeof route === 'function' ? await route(request, response) : route;
    if (content === undefined || content === response || response.headersSent) return;
    const isText = typeof content === 'string';
    const type = isText ? (TYPES[extname(path)] ?? 'text/html') : 'application/json';
    if (!response.hasHeader('content-type')) response.setHeader('content-type', `${type}; charset=utf-8`);
    response.end(isText ? content : JSON.stringify(content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  let pages = 0;
  return {
    origin,
    crossOrigin: `http://localhost:${port}`,
    routes,
    requests,
    server,
    url: (path = '/') => origin + path,
    page(html) {
      pages += 1;
      routes[`/page-${pages}`] = `<!doctype html>${html}`;
      return `${origin}/page-${pages}`;
    },
    writes: () => requests.filter(({ method }) => !['GET', 'HEAD', 'OPTIONS'].includes(method)),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
