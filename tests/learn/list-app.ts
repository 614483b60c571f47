import type { ServerResponse } from 'node:http';
import { onTestFinished } from 'vitest';
import { type Routes, type SiteRequest, serveSite } from '../support/site.ts';

export const NAMES = ['Harbour lights', 'Walnut desk', 'Copper kettle'];
/** Learning waits for a page with no control, which may still be drawing itself. */
export const BACK = '<p><a href="#top">Top</a>';

export interface ListPage {
  path?: string;
  /** The last cell of each row. */
  cell?(id: number): string;
  /** Above the table. */
  top?: string;
  routes?: Routes;
}

/** Three records, each with a page. Every request that has no route is taken for a change, and is in `changes`. */
export async function serveList({ path = '/tasks', cell = () => '', top = '', routes }: ListPage = {}) {
  const changes: string[] = [];
  const rows = NAMES.map(
    (name, index) => `<tr><td><a href="${path}/${index + 1}">${name}</a><td>2026-03-1${index}<td>${cell(index + 1)}`,
  );
  const site = await serveSite({
    [`GET ${path}`]: `<!doctype html><title>Work</title><main><h1>Tasks</h1>${top}
      <table><thead><tr><th>Title<th>Due<th></thead><tbody>${rows.join('')}</table></main>`,
    ...Object.fromEntries(
      NAMES.map((name, index) => [`GET ${path}/${index + 1}`, `<h1>${name}</h1><p>On the way.${BACK}`]),
    ),
    ...routes,
    '*': ({ method, path: asked, query, headers }, response) => {
      if (asked !== '/favicon.ico') changes.push(`${method} ${asked}?${query}`);
      return headers['sec-fetch-mode'] === 'navigate' ? response.writeHead(303, { location: path }).end() : {};
    },
  });
  onTestFinished(() => site.close());
  const asked = () => site.requests.map((request) => request.path);
  return { site, url: site.url(path), changes, asked };
}

/** Notes on the start page and orders on another. What `orders.before` gives is answered in place of that page. */
export async function serveSections() {
  const page = (heading: string, names: string[]) => `<!doctype html><title>Work</title>
    <nav><a href=/notes>Notes</a> <a href=/team>Team</a> <a href=/orders>Orders</a></nav><main><h1>${heading}</h1>
    <table><thead><tr><th>Title<th>Due</thead><tbody>${names.map((name, day) => `<tr><td>${name}<td>2026-03-1${day}`).join('')}</table></main>`;
  const orders: { before?(request: SiteRequest, response: ServerResponse): unknown } = {};
  const site = await serveSite({
    '/notes': page('Notes', NAMES),
    '/team': page('Team', []),
    '/orders': async (request, response) =>
      (await orders.before?.(request, response)) ?? page('Orders', ['Green tea', 'Oat milk', 'Rye bread']),
  });
  onTestFinished(() => site.close());
  const opened = (path: string) => site.requests.filter((request) => request.path === path).length;
  return { site, url: site.url('/notes'), orders, opened };
}
