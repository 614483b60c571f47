import { version } from '../../package.json';
import { RoteError } from '../result/result.ts';

export const VERSION: string = version;
export const NATIVE_HOST_NAME = 'dev.rote.host';

/** The id of Rote's persistent profile, whether the extension or puppeteer drives it. */
export const ROTE_PROFILE = 'rote';

/** `rote open` sets this on its browser, whose native hosts inherit it. */
export const OWN_PROFILE_VARIABLE = 'ROTE_OWN_PROFILE';

/** The host's answer to the extension's first request. */
export interface Welcome {
  version: string;
  /** The host knows when the browser is on Rote's persistent profile. */
  profile: string;
}

/** What the end beside a driver answers, apart from the methods of `BrowserService`. */
export interface BrowserStatus {
  /** Asks for a real round trip, to the debugger too if `probe` is set. */
  status(request: { probe?: boolean }): Promise<{ debuggerError?: string }>;
  hasTabOn(request: { origin: string }): Promise<boolean>;
}

/** Over a socket, only methods with these prefixes pass. The store is offered to the extension alone. */
export const SERVICE = 'service.';
export const BROWSER = 'browser.';
export const LIBRARY = 'library.';

export function versionMismatch(versions: Record<string, string>): RoteError | undefined {
  if (new Set(Object.values(versions)).size === 1) return undefined;
  const parts = Object.entries(versions).map(([part, partVersion]) => `${part} is ${partVersion}`);
  return new RoteError(
    'browser_unavailable',
    `Rote's parts are of different versions: ${parts.join(', ')}.`,
    'Run `rote setup`, then reload the extension at chrome://extensions and restart the MCP client. For a generated server, run `rote regenerate`.',
  );
}
