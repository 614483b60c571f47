import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { literalAddress } from '../../shared/webmcp/addresses.ts';

export interface Access {
  token: string;
  /** The names, other than addresses, that this server goes by. */
  hostnames: string[];
}

export interface Refusal {
  status: number;
  message: string;
  headers?: Record<string, string>;
}

/** Why a request may not reach the server, if it may not. */
export function refusalOf(
  { host = '', origin, authorization = '' }: IncomingHttpHeaders,
  access: Access,
): Refusal | undefined {
  const asked = /^[\w.:[\]-]+$/.test(host) && URL.canParse(`http://${host}`) ? new URL(`http://${host}`) : undefined;
  // DNS rebinding needs a name that the attacker owns, so a bare address is always safe.
  if (!asked || !(literalAddress(asked) || access.hostnames.includes(asked.hostname))) {
    return {
      status: 403,
      message: 'The Host header does not name this server. Use its address, or the name given to --host.',
    };
  }
  if (origin !== undefined && origin !== asked.origin) {
    return { status: 403, message: 'Requests from web pages of other origins are refused.' };
  }
  const token = /^bearer +(.+)$/i.exec(authorization.trim())?.[1] ?? '';
  if (timingSafeEqual(digest(token), digest(access.token))) return undefined;
  return {
    status: 401,
    message: 'Send the header "Authorization: Bearer TOKEN", with ROTE_TOKEN or the token that the server printed.',
    headers: { 'www-authenticate': 'Bearer realm="rote"' },
  };
}

/** Digests have one length, which a comparison in constant time needs. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
