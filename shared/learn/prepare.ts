import { isAtLogin } from '../engine/view.ts';
import { identifyApp } from '../model/app.ts';
import type { LearnRequest } from '../protocol/learning.ts';
import type { App } from '../recipe/app.ts';
import { FIRST_ERROR_STATUS } from '../rehearse/patience.ts';
import { type Rehearser, signInFirst } from '../rehearse/rehearser.ts';
import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { abortable, navigate, settle, until } from '../tab/waiting.ts';

/** Long enough for the person to sign in with a second factor. */
const SIGN_IN_MS = 600_000;
const CLOSING_MS = 300;
/** Some apps serve their whole interface with an error's status. An error page offers less than this. */
const APP_CONTROLS = 3;

/** Loads the start page and names the app. Undefined means that it wants a sign-in. */
export async function openStart(rehearser: Rehearser, url: string, name?: string): Promise<App | undefined> {
  const { tab } = rehearser;
  await rehearser.show({ url });
  if (await rehearser.isSignedOut()) return undefined;
  const map = await rehearser.scan();
  const status = tab.traffic.documentStatus ?? 0;
  if (
    !/^https?:/.test(tab.url) ||
    (status >= FIRST_ERROR_STATUS && map.controls.length + map.forms.length < APP_CONTROLS)
  )
    throw new RoteError(
      'state_error',
      `${url} answered with status ${status}.`,
      'Check the address, and that you are signed in.',
    );
  // A redirect from the site's root is followed. What an app appends to any other address is dropped, since it may
  // belong to this tab alone.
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
  const { origin } = new URL(url);
  let id = sourceTab;
  try {
    // The person's tab may still show the app from before the login ran out.
    const showsLogin = id !== undefined && (await tabs.withTab(id, (tab) => isAtLogin({ tab })));
    id = showsLogin && id !== undefined ? id : await driver.openTab();
    await driver.showTab(id);
    const hasSignedIn = await tabs.withTab(id, async (tab) => {
      if (!showsLogin) await navigate(tab, url);
      const isIn = async (): Promise<boolean> => {
        signal.throwIfAborted();
        const isHome = async (): Promise<boolean> => tab.url.startsWith(`${origin}/`) && !(await isAtLogin({ tab }));
        return !tab.loading && (await isHome()) && (await settle(tab)) && isHome();
      };
      return abortable(until(tab, isIn, SIGN_IN_MS), signal);
    });
    if (hasSignedIn) return id;
  } catch (error) {
    // The debugger lets go of a tab a moment before the browser drops it from its list.
    await new Promise((resolve) => setTimeout(resolve, CLOSING_MS));
    if (signal.aborted || id === undefined || (await driver.listTabs()).some((tab) => tab.id === id)) throw error;
    throw new RoteError(
      'auth_required',
      'The sign-in tab was closed before you had signed in.',
      `Sign in at ${origin}, and learn the app again.`,
    );
  }
  throw signInFirst(url);
}
