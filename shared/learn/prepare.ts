import { isAtLogin } from '../engine/view.ts';
import type { LearnRequest } from '../protocol/learning.ts';
import type { App } from '../recipe/app.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { abortable, navigate, settle, until } from '../tab/waiting.ts';
import { identifyApp } from './identity.ts';
import type { Place } from './observation.ts';
import type { Workbench } from './workbench.ts';

const SIGN_IN_MS = 10 * 60_000;

export function startPlace(url: string): Place {
  return { url, weight: 1, via: '', clues: [], heading: '' };
}

/** Loads the start page and names the app. Undefined means that it wants a sign-in. */
export async function openStart(bench: Workbench, url: string, name?: string): Promise<App | undefined> {
  const { tab } = bench;
  await bench.goTo(startPlace(url));
  const status = tab.traffic.documentStatus ?? 200;
  if (status === 401 || (await isAtLogin(bench))) return undefined;
  const map = await bench.scan();
  if (!/^https?:/.test(tab.url) || (status >= 400 && map.controls.length + map.forms.length < 3)) {
    throw new RoteError(
      'state_error',
      `${url} answered with status ${status}.`,
      'Check the address, and that you are signed in.',
    );
  }
  // A redirect from the front door leads to the app. What an app adds to the address asked for may belong to this tab alone.
  const isAddedTo =
    tab.url.startsWith(url) && new URL(url).pathname !== '/' && !url.endsWith('/') && tab.url !== `${url}/`;
  return identifyApp(
    { ...map, url: isAddedTo ? url : tab.url, links: map.controls.flatMap(({ href }) => href ?? []) },
    name,
  );
}

/** Shows the login page in an ordinary tab and only watches it. It gives that tab once the person is in the app. */
export async function awaitSignIn(
  { driver, tabs }: Runtime,
  { url, sourceTab }: LearnRequest,
  signal: AbortSignal,
): Promise<string> {
  // The person's tab may still show the app from before the login ran out.
  const showsLogin = sourceTab !== undefined && (await tabs.withTab(sourceTab, (tab) => isAtLogin({ tab })));
  const id = showsLogin ? sourceTab : await driver.openTab();
  await driver.showTab(id);
  const { origin } = new URL(url);
  const hasSignedIn = await tabs.withTab(id, async (tab) => {
    if (!showsLogin) await navigate(tab, url);
    const isIn = async (): Promise<boolean> => {
      signal.throwIfAborted();
      const isHome = async (): Promise<boolean> => tab.url.startsWith(`${origin}/`) && !(await isAtLogin({ tab }));
      return !tab.loading && (await isHome()) && (await settle(tab)) && isHome();
    };
    return abortable(until(tab, isIn, SIGN_IN_MS), signal);
  });
  if (!hasSignedIn) throw signInFirst(url);
  return id;
}

export function signInFirst(url: string): RoteError {
  return new RoteError(
    'auth_required',
    `${url} asks for a sign-in.`,
    `Sign in first, in your own browser or with \`rote open ${url}\`, then learn it again.`,
  );
}

export async function screenshotOf({ tab }: Workbench): Promise<string> {
  return (await tab.send('Page.captureScreenshot', { format: 'jpeg', quality: 60 })).data;
}
