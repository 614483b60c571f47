/** The path and the hash route without its query, such as `/app/#/items/7`. */
export function routeOf(address: string): string {
  const { pathname, hash } = new URL(address);
  return pathname + hash.replace(/\?.*/, '');
}

export function decodeSegment(segment: string): string {
  return new URLSearchParams(`=${segment.replaceAll('+', '%2B').replaceAll('&', '%26')}`).get('') ?? segment;
}

/** The decoded parts of the path and the hash route. */
export function segmentsOf(address: string): string[] {
  return routeOf(address).split(/[/#]/).filter(Boolean).map(decodeSegment);
}

/** The same, but by the route in the query where an entry script takes one, as in `index.php?route=/orders/7`. */
export function resourceOf(address: string): string[] {
  const [, route] = [...queryOf(address)].find(([key, value]) => /route$/i.test(key) && value.startsWith('/')) ?? [];
  return route ? route.split('/').filter(Boolean) : segmentsOf(address);
}

/** The query of the hash route where it has one, else of the address. */
export function queryOf(address: string): URLSearchParams {
  const { search, hash } = new URL(address);
  return new URLSearchParams(/\?.*/.exec(hash)?.[0] ?? search);
}
