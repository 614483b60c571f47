import type { LearnSetting } from '../../shared/lifecycle/learn.ts';
import type { Browsers } from '../browser/browsers.ts';
import type { Store } from '../store/store.ts';

/** What commands and the tools of `rote serve` work with. A generated server has a context of its own. */
export interface RoteContext {
  store: Store;
  browsers: Browsers;
  /** From `--apps`: the only apps to offer. */
  apps?: string[];
  /** From `--compact`: learned tools can be called, but are not listed. */
  isCompact?: boolean;
}

export function learnSetting({ store, browsers }: RoteContext): LearnSetting {
  return { library: store, learnerFor: (url, known) => (known ? browsers.forApp(known) : browsers.forUrl(url)) };
}
