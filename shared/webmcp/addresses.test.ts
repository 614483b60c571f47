import { expect, it } from 'vitest';
import { parseWebUrl } from '../recipe/app.ts';
import { AddressGuard, type Zone, zonesOf } from './addresses.ts';

// Nothing here is requested: these are pure functions.
it.each<[string, Zone]>([
  ['169.254.1.2', 'link-local'],
  ['http://0xa9fe0102/', 'link-local'],
  ['[fe80::1]', 'link-local'],
  ['[::ffff:169.254.1.2]', 'link-local'],
  ['[64:ff9b::a9fe:102]', 'link-local'],
  ['10.1.2.3', 'private'],
  ['100.64.0.1', 'private'],
  ['0.0.0.0', 'private'],
  ['[::1]', 'private'],
  ['[fd12::1]', 'private'],
  ['App.LOCALHOST.:3000', 'private'],
  ['8.8.8.8', 'public'],
  ['[2606:4700::1]', 'public'],
])('%s is %s', async (address, zone) => {
  expect(await zonesOf(parseWebUrl(address))).toEqual([zone]);
});

function follow(...hops: [string, ...Zone[]][]): () => void {
  return () => {
    const guard = new AddressGuard();
    for (const [host, ...zones] of hops) guard.admit(new URL(`http://${host}`), zones);
  };
}

it('refuses a name with any link-local address', () => {
  expect(follow(['a', 'public', 'link-local'])).toThrow(/link-local/);
});

it('refuses to go from public to private, also under one name', () => {
  expect(follow(['a', 'public'], ['b', 'private'])).toThrow(/private address b/);
  expect(follow(['a', 'public'], ['a', 'private'])).toThrow(/private address a/);
  expect(follow(['a', 'private'], ['sign-on', 'public'], ['b', 'private'])).toThrow(/private address b/);
});

it('lets a private site come back from a public sign-on', () => {
  expect(follow(['a', 'private'], ['sign-on', 'public'], ['a', 'private'])).not.toThrow();
});
