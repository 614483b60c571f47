import puppeteer, { type Browser, type LaunchOptions } from 'puppeteer';
import { findBrowser } from '../../host/browser/find-browser.ts';
import { NO_ADDRESS_POPUPS } from '../../host/browser/flags.ts';
import { createPuppeteerDriver } from '../../host/browser/puppeteer-driver.ts';
import type { Driver } from '../../shared/driver/driver.ts';
import { Tab } from '../../shared/tab/tab.ts';
import { navigate } from '../../shared/tab/waiting.ts';

/** Flags for every test browser. Only loopback names resolve. */
export const TEST_BROWSER_ARGS = [
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
  '--window-size=1280,900',
  NO_ADDRESS_POPUPS,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export interface TestBrowser {
  browser: Browser;
  driver: Driver;
  /** Opens a background tab on the URL, attached and loaded. */
  open(url: string): Promise<Tab>;
  close(): Promise<void>;
}

export async function launchBrowser(options: LaunchOptions = {}): Promise<TestBrowser> {
  const browser = await puppeteer.launch({
    executablePath: await findBrowser(),
    defaultViewport: null,
    ...options,
    args: [...TEST_BROWSER_ARGS, ...(options.args ?? [])],
  });
  const driver = createPuppeteerDriver(browser);
  return { browser, driver, open: (url) => openTab(driver, url), close: () => browser.close() };
}

export async function openTab(driver: Driver, url: string): Promise<Tab> {
  const tab = await Tab.attach(driver, await driver.openTab());
  await navigate(tab, url, 30_000);
  return tab;
}

/** The value of an expression in the page's own world. */
export async function evaluate<Value = unknown>(tab: Tab, expression: string): Promise<Value> {
  const { result, exceptionDetails } = await tab.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
    userGesture: true,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}
