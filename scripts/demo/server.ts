import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { newBookSchema, Shelf } from './books.ts';
import { bookPage, errorPage, formPage, listPage } from './pages.ts';

export interface Demo {
  /** The list of books. `/api/books` on the same origin has the data as JSON. */
  url: string;
  close(): Promise<void>;
}

interface Reply {
  status: number;
  headers: Record<string, string>;
  body?: string;
}

/** Serves Bookshelf, a small reading list, on loopback. Without a port it takes a free one. */
export async function startDemo(port = 0): Promise<Demo> {
  const shelf = new Shelf();
  const server = createServer(async (request, response): Promise<void> => {
    const reply = await answer(shelf, request).catch(() => html(errorPage('The request could not be read'), 400));
    response.writeHead(reply.status, { 'cache-control': 'no-store', ...reply.headers }).end(reply.body);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/books`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function answer(shelf: Shelf, request: IncomingMessage): Promise<Reply> {
  const url = new URL(request.url ?? '/', 'http://127.0.0.1');
  const form = Object.fromEntries(new URLSearchParams(await text(request)));
  const query = url.searchParams.get('q') ?? '';
  const book = shelf.get(Number(url.pathname.split('/')[2]));
  const route = `${request.method === 'HEAD' ? 'GET' : request.method} ${url.pathname.replace(/\d+/, ':id')}`;

  if (route === 'GET /') return redirect('/books');
  if (route === 'GET /books') return html(listPage(shelf.search(query), query));
  if (route === 'GET /api/books') return json(shelf.search(query));
  if (route === 'GET /books/new') return html(formPage());
  if (route === 'POST /books') return create(shelf, form);
  if (book && route === 'GET /books/:id') return html(bookPage(book));
  if (book && route === 'POST /books/:id/finished') {
    book.finished = form.finished === 'true';
    return json(book);
  }
  if (book && route === 'POST /books/:id/delete') {
    shelf.remove(book);
    return redirect('/books');
  }
  return html(errorPage('Page not found'), 404);
}

function create(shelf: Shelf, form: Record<string, string>): Reply {
  const parsed = newBookSchema.safeParse(form);
  if (!parsed.success) return html(formPage(form, parsed.error.issues[0]?.message), 422);
  return redirect(`/books/${shelf.add(parsed.data).id}`);
}

function html(body: string, status = 200): Reply {
  return { status, headers: { 'content-type': 'text/html; charset=utf-8' }, body };
}

function json(data: unknown): Reply {
  return { status: 200, headers: { 'content-type': 'application/json' }, body: JSON.stringify(data) };
}

function redirect(location: string): Reply {
  return { status: 303, headers: { location } };
}
