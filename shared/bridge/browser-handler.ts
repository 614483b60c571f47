import type { Driver } from '../driver/driver.ts';
import type { Call } from '../protocol/call.ts';
import { messageOf } from '../result/result.ts';
import type { BrowserService } from '../service/browser-service.ts';
import { BROWSER, type BrowserStatus, SERVICE } from './messages.ts';
import { callMethod, type Handler } from './peer.ts';

/** Answers the requests that arrive beside a driver. */
export function createBrowserHandler(service: BrowserService, driver: Driver): Handler {
  const status: BrowserStatus = {
    status: async ({ probe }) => ({ debuggerError: probe ? await probeDebugger(driver) : undefined }),
    hasTabOn: async ({ origin }) => (await driver.listTabs()).some(({ url }) => url.startsWith(`${origin}/`)),
  };
  return (method: string, request: unknown, call: Call): Promise<unknown> =>
    method.startsWith(BROWSER)
      ? callMethod(status, method.slice(BROWSER.length), [request])
      : callMethod(service, method.slice(SERVICE.length), [request, call]);
}

/** Evaluates in a blank tab. Resolves with the reason if that cannot be done. */
async function probeDebugger(driver: Driver): Promise<string | undefined> {
  let tab: string | undefined;
  try {
    tab = await driver.openTab();
    const connection = await driver.attach(tab, { event: () => undefined, closed: () => undefined });
    await connection.send('Runtime.evaluate', { expression: '1' });
    await connection.detach();
    return undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    if (tab) await driver.closeTab(tab);
  }
}
