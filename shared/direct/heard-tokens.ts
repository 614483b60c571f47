import type { App } from '../recipe/app.ts';
import type { DirectRoute } from '../recipe/direct-route.ts';
import type { Tab } from '../tab/tab.ts';
import { namesSecret } from '../trace/secrets.ts';
import { isOwnOrigin } from './origins.ts';

/**
 * How long a heard token is used. Signing out may leave it valid, so the page must keep showing that the person is
 * signed in.
 */
const KEPT_MS = 5 * 60_000;

/** The tokens that an app keeps only in its memory, as its latest requests sent them. They are never written down. */
export class HeardTokens {
  private readonly latest = new Map<string, { value: string; at: number }>();

  constructor(private readonly app: App) {}

  listen(tab: Tab, signal: AbortSignal): void {
    tab.on(
      'Network.requestWillBeSent',
      ({ type, request: { url, headers } }) => {
        if ((type !== 'XHR' && type !== 'Fetch') || !isOwnOrigin(this.app, url)) return;
        for (const [name, value] of Object.entries(headers).filter(([each]) => namesSecret(each)))
          this.latest.set(name.toLowerCase(), { value, at: Date.now() });
      },
      signal,
    );
  }

  entries(): [string, string][] {
    for (const [name, { at }] of this.latest) if (Date.now() - at > KEPT_MS) this.latest.delete(name);
    return [...this.latest].map(([name, { value }]) => [name, value]);
  }
}

export function needsHeardToken({ reads, write }: DirectRoute): boolean {
  return [...reads, write].some((each) =>
    each?.request?.entries.some(({ parts }) =>
      parts.some((part) => typeof part === 'object' && 'kept' in part && part.kept === 'header'),
    ),
  );
}
