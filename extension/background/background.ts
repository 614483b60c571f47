import type { Library } from '../../shared/protocol/library.ts';
import type { Runtime } from '../../shared/runtime/runtime.ts';
import type { BrowserService } from '../../shared/service/browser-service.ts';
import type { HostLink } from './host-port.ts';

/** What the worker hands to each of its features, in its first turn, so that their listeners can wake it. */
export interface Background {
  service: BrowserService;
  runtime: Runtime;
  /** The store, through the native host. Every method rejects with `browser_unavailable` while there is none. */
  library: Library;
  host: HostLink;
  /** The id to store with an app that is learned in this browser profile. */
  profile(): Promise<string>;
}
