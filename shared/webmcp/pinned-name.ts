import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { PinnedTool } from '../protocol/library.ts';

const MAX_LENGTH = 53;
const SITE_LENGTH = 20;

/** An app's name holds no underscore, so no learned tool's name starts like this. */
export const PINNED_PREFIX = 'site_';

/** `site_HOST__TOOL`. Where that loses anything of the origin or the name, a hash of both keeps it apart. */
export function pinnedName({ origin, name }: Pick<PinnedTool, 'origin' | 'name'>): string {
  const site = new URL(origin).host.replace(/[^a-z0-9]+/g, '-');
  const plain = `${PINNED_PREFIX}${site}__${name}`;
  const isLossless = /^https:\/\/[a-z0-9.]+$/.test(origin) && /^[\w-]+$/.test(name) && plain.length <= MAX_LENGTH;
  if (isLossless) return plain;
  const hash = bytesToHex(sha256(`${origin} ${name}`)).slice(0, 6);
  const short = `${PINNED_PREFIX}${site.slice(0, SITE_LENGTH)}__${name.replace(/[^\w-]+/g, '_')}`;
  return `${short.slice(0, MAX_LENGTH - hash.length - 1)}_${hash}`;
}
