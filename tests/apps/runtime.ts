import type { Store } from '../../host/store/store.ts';
import type { Driver } from '../../shared/driver/driver.ts';
import { TabPool } from '../../shared/runtime/pool.ts';
import { createBrowserService } from '../../shared/service/browser-service.ts';

export function serviceOn(driver: Driver, store: Store, stepMs?: number) {
  const tabs = new TabPool(driver);
  return { tabs, service: createBrowserService({ driver, tabs, authority: store, browser: 'sandbox', stepMs }) };
}
