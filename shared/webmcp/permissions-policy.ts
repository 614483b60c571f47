import type { Embedded, FramePolicy } from './relay.inject.ts';

/** One document on the way from the top of a tab down to a frame. */
export interface PolicyLink extends FramePolicy {
  origin: string;
  /** Its place among its parent's frames. */
  index?: number;
}

/**
 * Whether the last document of the chain may declare tools, by the `tools` permissions policy. Its default allowlist
 * is `self`: a cross-origin frame needs `allow="tools"`, and any header above it can take the feature away.
 */
export function mayDeclareTools(chain: PolicyLink[]): boolean {
  const own = chain.at(-1);
  if (!own) return true;
  if (own.verdict !== undefined) return own.verdict;
  const parent = chain.at(-2);
  if (!headerAllows(own, own.origin)) return false;
  if (!parent) return true;
  const isDelegated = parent.embeds.some(
    (embed) => embed.index === own.index && embedAllows(embed, parent, own.origin),
  );
  return (
    (isDelegated || isInClosedRoot(own, parent)) &&
    headerAllows(parent, own.origin) &&
    mayDeclareTools(chain.slice(0, -1))
  );
}

/** A frame in a closed shadow root has no visible `allow` attribute, so it gets the default, `self`. */
function isInClosedRoot(own: PolicyLink, parent: PolicyLink): boolean {
  return own.origin === parent.origin && !parent.embeds.some(({ index }) => index === own.index);
}

function headerAllows({ header, origin: self }: PolicyLink, origin: string): boolean {
  const allowlist = [...header.matchAll(/(?:^|,)\s*tools=(\([^)]*\)|[^,;\s]+)/g)].at(-1)?.[1];
  if (allowlist === undefined) return true;
  return allowlist
    .split(/[\s()]+/)
    .some((entry) => matches(entry === 'self' ? self : entry.replaceAll('"', ''), origin));
}

function embedAllows({ allow, srcOrigin }: Embedded, parent: PolicyLink, origin: string): boolean {
  const directive = allow
    .split(';')
    .map((text) => text.trim().split(/\s+/))
    .find(([feature]) => feature === 'tools');
  if (!directive) return origin === parent.origin;
  const keywords = new Map([
    ["'self'", parent.origin],
    ["'src'", srcOrigin],
  ]);
  const allowlist = directive.length > 1 ? directive.slice(1) : ["'src'"];
  return allowlist.some((entry) => matches(keywords.get(entry.toLowerCase()) ?? entry, origin));
}

function matches(entry: string, origin: string): boolean {
  if (entry === '*') return true;
  const [scheme, domain] = entry.split('://*.');
  if (domain) return origin.startsWith(`${scheme}://`) && origin.endsWith(`.${domain}`);
  return URL.canParse(entry) && new URL(entry).origin === origin;
}
