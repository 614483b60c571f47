import ipaddr from 'ipaddr.js';
import { RoteError } from '../result/result.ts';

export type Zone = 'public' | 'private' | 'link-local';
export type Lookup = (hostname: string) => Promise<string[]>;

/** Cloud metadata services that sit outside the link-local ranges and are as sensitive. */
const METADATA_ADDRESSES = new Set(['fd00:ec2::254', '100.100.100.200']);
/** IPv6 ranges whose last 32 bits are an IPv4 address. */
const CARRY_IPV4 = ['::ffff:0:0/96', '::ffff:0:0:0/96', '64:ff9b::/96', '::/96'].map(
  ipaddr.IPv6.parseCIDR,
  ipaddr.IPv6,
);

export function zoneOfAddress(address: string): Zone {
  let ip = ipaddr.parse(address);
  if (ip instanceof ipaddr.IPv6 && CARRY_IPV4.some((range) => ip.match(range))) {
    ip = ipaddr.fromByteArray(ip.toByteArray().slice(12));
  }
  if (ip.range() === 'linkLocal' || METADATA_ADDRESSES.has(ip.toString())) return 'link-local';
  return ip.range() === 'unicast' ? 'public' : 'private';
}

/** The address that a URL's host spells out, if it is not a name. */
export function literalAddress({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? bare : undefined;
}

/** A name that cannot be looked up counts as public, since a proxy may still reach it. */
export async function zonesOf(url: URL, lookup?: Lookup): Promise<Zone[]> {
  const literal = literalAddress(url);
  if (literal) return [zoneOfAddress(literal)];
  // Browsers send these names to loopback whatever DNS says.
  if (/(^|\.)localhost\.?$/.test(url.hostname)) return ['private'];
  const addresses = (await lookup?.(url.hostname).catch(() => undefined)) ?? [];
  return addresses.length > 0 ? addresses.map(zoneOfAddress) : ['public'];
}

/** Follows one chain of requests, from the address that was asked for through its redirects. */
export class AddressGuard {
  private hasBeenPublic = false;
  /** The private origin that was asked for, if any. A sign-on may leave it and come back. */
  private home?: string;

  /** A guard for a frame of the page that this chain led to. */
  branch(): AddressGuard {
    return Object.assign(new AddressGuard(), this);
  }

  /** Throws unless the chain may go on to `url`, whose host has addresses in these zones. */
  admit(url: URL, zones: Zone[]): void {
    if (zones.includes('link-local')) {
      throw new RoteError(
        'invalid_input',
        `Refused ${url.host}: it is a link-local address, where cloud machines serve their credentials.`,
        'Give the address of a web site.',
      );
    }
    if (this.hasBeenPublic && zones.includes('private') && url.origin !== this.home) {
      throw new RoteError(
        'invalid_input',
        `Refused a redirect from a public address to the private address ${url.host}.`,
        'If that is the site you want, give its address directly.',
      );
    }
    this.hasBeenPublic ||= zones.includes('public');
    if (!this.hasBeenPublic) this.home ??= url.origin;
  }
}
