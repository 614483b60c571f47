import type { Browsers } from '../browser/browsers.ts';
import type { Store } from '../store/store.ts';

/** What commands and the tools of `rote serve` work with. A generated server has a context of its own. */
export interface RoteContext {
  store: Store;
  browsers: Browsers;
  /** From `--apps`: the only apps to offer. */
  apps?: string[];
}
