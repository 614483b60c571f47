import { getDomain } from 'tldts';
import type { App } from '../recipe/app.ts';

/** The app's own origin, or an API on the same site. */
export function isOwnOrigin(app: App, origin: string): boolean {
  const [own, other] = [new URL(app.url), new URL(origin)];
  const siteOf = ({ hostname }: URL): string => getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
  return own.protocol === other.protocol && siteOf(own) === siteOf(other);
}
