import type { Overlay } from '../../page/storage-overlay.ts';
import { patch, prototypeOf } from './patch.ts';
import { renewedValue } from './renewal.ts';
import { reportStorage } from './report.ts';

/** Cookies that a script sets stay with the page. Those that a server sets reach the browser, as a login needs. */
export function guardCookies(overlay: Overlay): void {
  const native = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  const realJar = (): Map<string, string> =>
    new Map(String(native?.get?.call(document)).split('; ').filter(Boolean).map(splitPair));

  function jar(): Map<string, string> {
    const cookies = realJar();
    for (const name of overlay.keys()) {
      const value = overlay.get(name);
      if (typeof value === 'string') cookies.set(name, value);
      else cookies.delete(name);
    }
    return cookies;
  }

  function store(line: string): void {
    const [pair = '', ...rest] = line.split(';');
    const [name, text] = splitPair(pair);
    const attributes = new Map(rest.map((attribute) => splitPair(attribute.toLowerCase())));
    const maxAge = attributes.get('max-age');
    const hasExpired = maxAge ? Number(maxAge) <= 0 : Date.parse(attributes.get('expires') ?? '') <= Date.now();
    const value = hasExpired ? null : text;
    if (value !== null && renewedValue(name, null, value) !== undefined) {
      native?.set?.call(document, line);
      overlay.forget(name);
    } else if (value !== (jar().get(name) ?? null)) {
      overlay.set(name, value);
      // By convention, a leading underscore marks a cookie of an analytics library.
      if (!name.startsWith('_')) reportStorage(`cookie:${name}`, value ?? '');
    }
  }

  Object.defineProperty(Document.prototype, 'cookie', {
    ...native,
    get: (): string => [...jar()].map(([name, value]) => (name ? `${name}=${value}` : value)).join('; '),
    set: (line: unknown): void => store(String(line)),
  });

  const cookieStore = prototypeOf('CookieStore');
  patch(cookieStore, 'set', async (_original, _self, first, value) =>
    store(`${first.name ?? first}=${first.value ?? value}; path=/`),
  );
  patch(cookieStore, 'delete', async (_original, _self, first) => store(`${first.name ?? first}=; max-age=0`));
  patch(cookieStore, 'get', async (original, _self, first) => {
    const name = first?.name ?? first;
    const value = overlay.get(String(name));
    return value === undefined ? original(first) : value === null ? null : { name, value };
  });
}

function splitPair(pair: string): [string, string] {
  const at = pair.indexOf('=');
  return [pair.slice(0, Math.max(at, 0)).trim(), pair.slice(at + 1).trim()];
}
