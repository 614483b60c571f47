import type { BrowserService } from '../../shared/service/browser-service.ts';

/** One browser, for one call. Ask `Browsers` again for the next: this one may have crashed or been closed by then. */
export interface BrowserHandle {
  service: BrowserService;
  /** The id to store with an app that is learned here. */
  profile: string;
  kind: 'extension' | 'persistent' | 'sandbox' | 'remote';
  /** Whether a person can see it, and so sign in. */
  visible: boolean;
}
