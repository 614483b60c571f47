import { basename } from 'node:path';
import { BROWSER, OWN_PROFILE_VARIABLE, ROTE_PROFILE } from '../../shared/bridge/messages.ts';
import { messageOf, RoteError } from '../../shared/result/result.ts';
import type { Endpoint } from '../bridge/endpoints.ts';
import type { Browsers } from '../browser/browsers.ts';
import { isSnap, snapError } from '../browser/confinement.ts';
import { findBrowser } from '../browser/find-browser.ts';
import { hasDisplay, launchBrowser } from '../browser/launch.ts';
import { EXTENSION_FOLDER } from '../package-paths.ts';
import { Installation } from './installation.ts';

const EXTENSION_START_MS = 20_000;

export interface OpenWindow {
  /** Resolves once the person has closed the browser, or `signal` has. */
  closed: Promise<void>;
  /** Something that did not work, though the browser is open. */
  problem?: string;
}

/** Opens Rote's persistent profile for a person. While it is open, calls reach it through the extension. */
export async function openOwnProfile(
  { environment, links }: Browsers,
  url: string,
  signal: AbortSignal,
): Promise<OpenWindow> {
  if (!hasDisplay() && !environment.chromeArguments.some((flag) => flag.startsWith('--headless'))) {
    throw new RoteError(
      'browser_unavailable',
      'There is no display to open a browser on: neither DISPLAY nor WAYLAND_DISPLAY is set.',
      'Run this on a desktop, or learn without a window: `rote learn URL`.',
    );
  }
  const isOwn = ({ profile }: Endpoint): boolean => profile === ROTE_PROFILE;
  for (const { endpoint, peer } of await links.list(isOwn)) {
    if (endpoint.kind === 'extension') {
      throw new RoteError(
        'browser_unavailable',
        "Rote's browser is already open.",
        'Use its window, or close it first.',
      );
    }
    await peer.request(`${BROWSER}release`, null).catch(() => undefined);
  }
  const program = await findBrowser(environment.chromePath);
  if (await isSnap(program)) throw snapError(program);
  await new Installation(environment.home).registerInProfile(environment.profileDirectory, basename(program));
  const { browser, close } = await launchBrowser({
    environment: { ...environment, chromePath: program },
    profile: 'persistent',
    headless: false,
    extension: EXTENSION_FOLDER,
    variables: { [OWN_PROFILE_VARIABLE]: '1' },
  });
  const closed = new Promise<void>((resolve) => {
    browser.once('disconnected', () => resolve());
    signal.addEventListener('abort', () => resolve());
    if (signal.aborted) resolve();
  }).then(() => close());
  try {
    // A puppeteer page would stay attached, and take the person's dialogs and file pickers.
    const session = await browser.target().createCDPSession();
    const { targetInfos } = await session.send('Target.getTargets');
    await session.send('Target.createTarget', { url });
    for (const { targetId, type, url: shown } of targetInfos) {
      if (type === 'page' && [url, 'about:blank'].includes(shown))
        await session.send('Target.closeTarget', { targetId });
    }
  } catch (error) {
    return { closed, problem: `${url} could not be opened: ${messageOf(error)}` };
  }
  const connected = await links.waitFor(isOwn, EXTENSION_START_MS, () => browser.connected && !signal.aborted);
  return { closed, problem: connected.length > 0 ? undefined : 'The extension has not connected. Run `rote doctor`.' };
}
