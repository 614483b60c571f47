import { z } from 'zod';
import { escapePattern } from '../language/words.ts';
import { RoteError } from '../result/result.ts';

/** Also a folder name, so it can hold no separator or dot. */
export const appNameSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,47}$/, 'must be lower-case letters, digits and hyphens, at most 48 characters');

export const appSchema = z.strictObject({
  name: appNameSchema,
  displayName: z.string().max(120),
  /** Where learning started. Its origin is the app's origin. */
  url: z.url({ protocol: /^https?$/ }),
  /** The path that all of the app's views share. It starts and ends with a slash. */
  basePath: z.string().regex(/^\/(.*\/)?$/),
  /** Further origins whose frames the tools act in. */
  frameOrigins: z.array(z.string()).default([]),
});
export type App = z.infer<typeof appSchema>;

/** An app that has no name yet. */
export function appAt(url: string): App {
  return { name: 'app', displayName: new URL(url).host, url, basePath: '/', frameOrigins: [] };
}

export function originOf(app: Pick<App, 'url'>): string {
  return new URL(app.url).origin;
}

export function isInApp(app: Pick<App, 'url' | 'basePath'>, address: string): boolean {
  if (!URL.canParse(address)) return false;
  const url = new URL(address);
  return url.origin === originOf(app) && `${url.pathname}/`.startsWith(app.basePath);
}

/** An anchored regular expression for the URLs that the app serves. */
export function urlPatternOf(app: App): string {
  const base = `${originOf(app)}${app.basePath.slice(0, -1)}`;
  return `^${escapePattern(base)}(?:[/?#].*)?$`;
}

/** Machines without a public name rarely have a certificate. */
const PLAIN_HTTP_HOST = /^(localhost|[^.]+|[\d.]+|\[.*\]|.*\.(localhost|local|test))$/;

/** Reads an address as a person types it, with or without its scheme. */
export function parseWebUrl(typed: string): URL {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z0-9+.-]*:(?!\d+([/?#]|$))/i.test(text);
  const candidate = hasScheme ? text : `http://${text}`;
  if (!URL.canParse(candidate)) {
    throw new RoteError(
      'invalid_input',
      `"${text.slice(0, 200)}" is not a URL.`,
      'Give one like https://example.com/app.',
    );
  }
  const url = new URL(candidate);
  if (!/^https?:$/.test(url.protocol)) {
    throw new RoteError(
      'invalid_input',
      `Rote works on http and https pages, not on ${url.protocol} pages.`,
      'Open the web app and try again.',
    );
  }
  if (!hasScheme && !PLAIN_HTTP_HOST.test(url.hostname)) url.protocol = 'https:';
  return url;
}
