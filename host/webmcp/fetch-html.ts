import { get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import { isIPv6, type LookupFunction } from 'node:net';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { parseWebUrl } from '../../shared/recipe/app.ts';
import { LIMITS } from '../../shared/result/limits.ts';
import { messageOf, RoteError } from '../../shared/result/result.ts';
import { abortable } from '../../shared/tab/waiting.ts';
import { AddressGuard, type Lookup, literalAddress, type Zone, zoneOfAddress } from '../../shared/webmcp/addresses.ts';
import { lookupHost } from '../browser/lookup.ts';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const HEADERS = {
  accept: 'text/html,application/xhtml+xml,*/*;q=0.5',
  'accept-encoding': 'gzip, br',
  'user-agent': 'Mozilla/5.0 (compatible; Rote)',
};
const DECOMPRESSORS = new Map<string | undefined, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);
const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };
const USE_A_BROWSER = 'Check the address, or try discover_tools, which uses a browser.';

export interface Network {
  lookup: Lookup;
  zoneOf(address: string): Zone;
}

export interface Fetched {
  url: URL;
  html: string;
}

/** Gets a page's HTML with no cookies. Each hop connects to the very addresses that were checked. */
export async function fetchHtml(
  start: URL,
  signal: AbortSignal,
  network: Network = { lookup: lookupHost, zoneOf: zoneOfAddress },
): Promise<Fetched> {
  const guard = new AddressGuard();
  let url = start;
  try {
    for (let redirects = 0; redirects <= LIMITS.fetchRedirects; redirects += 1) {
      const addresses = await abortable(addressesOf(url, network.lookup), signal);
      guard.admit(url, addresses.map(network.zoneOf));
      const response = await request(url, addresses, signal);
      const { statusCode = 0, headers } = response;
      if (statusCode >= 200 && statusCode < 300)
        return { url, html: decode(await readBody(response), headers['content-type']) };
      response.destroy();
      if (!REDIRECTS.has(statusCode) || !headers.location) {
        throw new RoteError(
          statusCode === 401 ? 'auth_required' : 'state_error',
          `${url.href} answered with HTTP ${statusCode}.`,
          USE_A_BROWSER,
        );
      }
      url = parseWebUrl(new URL(headers.location, url).href);
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof RoteError) throw error;
    const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new RoteError('state_error', `Could not fetch ${url.href}: ${reason}.`, USE_A_BROWSER);
  }
  throw new RoteError(
    'state_error',
    `${start.href} went past the limit of ${LIMITS.fetchRedirects} redirects.`,
    USE_A_BROWSER,
  );
}

async function addressesOf(url: URL, lookup: Lookup): Promise<string[]> {
  const literal = literalAddress(url);
  if (literal) return [literal];
  return url.hostname.endsWith('.localhost') ? lookup('localhost') : lookup(url.hostname);
}

function request(url: URL, addresses: string[], signal: AbortSignal): Promise<IncomingMessage> {
  const lookup: LookupFunction = (_hostname, _options, give) =>
    give(
      null,
      addresses.map((address) => ({ address, family: isIPv6(address) ? 6 : 4 })),
    );
  // `autoSelectFamily` makes Node ask the lookup for all addresses; `agent: false` keeps it from reusing a socket.
  const options = { headers: HEADERS, lookup, autoSelectFamily: true, agent: false, signal };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? httpsGet : httpGet)(url, options, resolve).on('error', reject);
  });
}

async function readBody(response: IncomingMessage): Promise<Buffer> {
  const decompressor = DECOMPRESSORS.get(response.headers['content-encoding']?.toLowerCase());
  // An error of the pipeline also ends the loop below.
  const body: Readable = decompressor ? pipeline(response, decompressor(), () => undefined) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LIMITS.fetchedHtmlBytes) {
      throw new RoteError(
        'state_error',
        `The page is over the limit of ${LIMITS.fetchedHtmlBytes / 2 ** 20} MB.`,
        USE_A_BROWSER,
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** As a browser does: a byte order mark, else the header, else a meta tag near the top. */
function decode(bytes: Buffer, contentType = ''): string {
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) => bytes.toString('hex', 0, 3).startsWith(mark))?.[1];
  const declared = /charset\s*=\s*["']?([\w-]+)/i.exec(`${contentType} ${bytes.toString('latin1', 0, 1024)}`)?.[1];
  try {
    return new TextDecoder(marked ?? declared).decode(bytes);
  } catch {
    return bytes.toString('utf8');
  }
}
