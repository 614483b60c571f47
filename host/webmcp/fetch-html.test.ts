import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { LIMITS } from '../../shared/result/limits.ts';
import type { Zone } from '../../shared/webmcp/addresses.ts';
import { type Site, serveSite } from '../../tests/support/site.ts';
import { checkWebMcp } from './check.ts';
import { fetchHtml } from './fetch-html.ts';

const never = new AbortController().signal;
const FORM = '<form toolname="menu" tooldescription="Café">';
let site: Site;

beforeAll(async () => {
  site = await serveSite({
    '/form': FORM,
    '/hops': ({ query }, response) => {
      const left = Number(query.get('n')) - 1;
      return response.writeHead(302, { location: left > 0 ? `?n=${left}` : (query.get('to') ?? '/form') }).end();
    },
    '/stalls': (_request, response) => void response.write('<p>'),
  });
});
afterAll(() => site.close());

function serve(body: Buffer, headers: Record<string, string> = {}): string {
  site.routes['/bytes'] = (_request, response) => response.writeHead(200, headers).end(body);
  return site.url('/bytes');
}

it.each([
  ['gzip', gzipSync(FORM), { 'content-encoding': 'gzip' }],
  ['UTF-16 with a BOM', Buffer.from(`\uFEFF${FORM}`, 'utf16le'), {}],
  ['Latin-1 by header', Buffer.from(FORM, 'latin1'), { 'content-type': 'text/html; Charset="ISO-8859-1"' }],
  ['Latin-1 by meta', Buffer.from(`<meta charset=latin1>${FORM}`, 'latin1'), {}],
])('reads %s', async (_how, body, headers) => {
  expect((await checkWebMcp(serve(body, headers), never)).tools).toEqual([{ name: 'menu', description: 'Café' }]);
});

it('follows ten redirects, but not eleven or one to another scheme', async () => {
  expect((await checkWebMcp(site.url('/hops?n=10'), never)).webmcp_detected).toBe(true);
  await expect(checkWebMcp(site.url('/hops?n=11'), never)).rejects.toThrow(/10 redirects/);
  await expect(checkWebMcp(site.url('/hops?to=file:///none'), never)).rejects.toThrow(/http and https/);
});

it('takes 10 MB, and no more once unpacked', async () => {
  const packed = (size: number) => serve(gzipSync(Buffer.alloc(size, 'a')), { 'content-encoding': 'gzip' });
  expect((await fetchHtml(new URL(packed(LIMITS.fetchedHtmlBytes)), never)).html).toHaveLength(LIMITS.fetchedHtmlBytes);
  await expect(checkWebMcp(packed(LIMITS.fetchedHtmlBytes + 1), never)).rejects.toThrow(/10 MB/);
});

it('gives up on a body that stalls', async () => {
  await expect(checkWebMcp(site.url('/stalls'), never, 200)).rejects.toThrow(/limit of 0.2 s/);
});

it.each<[Zone, RegExp]>([
  ['private', /public address to the private/],
  ['link-local', /link-local/],
])('does not follow a redirect from a public address to a %s one', async (second, error) => {
  // Both hops are this test's own server, which is passed off as being in these zones.
  const zones: Zone[] = ['public', second];
  const network = { lookup: async () => ['127.0.0.1'], zoneOf: () => zones.shift() as Zone };
  const start = new URL(site.url('/hops?to=/secret').replace('127.0.0.1', 'site.test'));
  await expect(fetchHtml(start, never, network)).rejects.toThrow(error);
  expect(site.requests.at(-1)?.path).toBe('/hops');
});
