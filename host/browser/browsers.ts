import { BROWSER, ROTE_PROFILE } from '../../shared/bridge/messages.ts';
import type { Authority } from '../../shared/protocol/authority.ts';
import type { App } from '../../shared/recipe/app.ts';
import { RoteError } from '../../shared/result/result.ts';
import { isRunning, type KnownProfile, listKnownProfiles } from '../bridge/endpoints.ts';
import { type Link, Links } from '../bridge/links.ts';
import { type Environment, readEnvironment, usesExtension } from '../environment.ts';
import type { BrowserHandle } from './handle.ts';
import { isMadeByRote, ProfileInUse, profileHolder } from './launch.ts';
import { linkedBrowser } from './linked-browser.ts';
import type { LocalBrowser, LocalKind } from './local-browser.ts';

export type { BrowserHandle };

/** A killed worker is restarted by its alarm, and then starts a new host. A packed extension's may take 30 s. */
const RECONNECT_MS = { unpacked: 10_000, packed: 40_000 };
/** On macOS a headless browser takes the Dock's icon and the links that the person clicks, so it does not stay for long. */
const IDLE_SANDBOX_MS = 60_000;
/**
 * How long, and how often, the persistent profile is tried again while another process has it open. In a profile that
 * Rote made, that is most likely its own browser, which can be slow to close.
 */
const HANDOVER_MS = { ownProfile: 30_000, other: 5000 };
const HANDOVER_TRIES = 5;
/** These hold no account that a later call could come back to. */
const UNBOUND_PROFILES = ['sandbox', 'remote'];

export interface BrowsersOptions {
  /** Decides in browsers that this process drives. Through the extension, the store does. */
  authority: Authority;
  environment: Environment;
  /** Serve the persistent profile to other processes while it is open here. Only for the store's authority. */
  shareProfile?: boolean;
  /** How long an unused sandbox stays open, in place of the system's default. */
  idleSandboxMs?: number;
}

export function openBrowsers(options: Omit<BrowsersOptions, 'environment'> & { environment?: Environment }): Browsers {
  return new Browsers({ ...options, environment: options.environment ?? readEnvironment() });
}

/** Chooses the browser for each call, by the environment and the app, and starts or restarts it when needed. */
export class Browsers {
  readonly environment: Environment;
  readonly links: Links;
  private readonly local = new Map<string, Promise<LocalBrowser>>();
  private isClosed = false;

  constructor(private readonly options: BrowsersOptions) {
    this.environment = options.environment;
    this.links = new Links(options.environment.home);
  }

  /** The browser that an app's tools run in: unless the environment names another, the profile it was learned in. */
  async forApp({ app, profile }: { app: Pick<App, 'url'>; profile?: string }): Promise<BrowserHandle> {
    if (!profile || UNBOUND_PROFILES.includes(profile)) return this.forUrl(app.url);
    const named = this.namedByEnvironment();
    if (named) return named;
    if (profile === ROTE_PROFILE) return this.persistent();
    const [link] = await this.reconnected((candidate) => candidate === profile);
    if (link) return linkedBrowser(link, this.options);
    throw new RoteError(
      'browser_unavailable',
      'The browser profile that this app was learned in is not open, and another may be signed in as someone else.',
      'Open that profile, with the Rote extension on. To use the one that is open instead, the person can run `rote move APP`.',
    );
  }

  /** The browser for learning or teaching at a URL that belongs to no profile yet. */
  async forUrl(url?: string): Promise<BrowserHandle> {
    const named = this.namedByEnvironment();
    if (named) return named;
    const open = await this.links.list(({ kind }) => kind === 'extension');
    const links = open.length > 0 ? open : await this.reconnected(isPersonal);
    if (links.length === 0) {
      if (!this.expectsExtension()) return this.persistent();
      throw new RoteError(
        'browser_unavailable',
        'The browser that has the Rote extension is not running.',
        "Open it. For Rote's own profile instead, run `rote open` or set BROWSER_MODE=headless.",
      );
    }
    const [chosen, rival] = links.length > 1 && url ? await showing(links, url) : links;
    if (chosen && !rival) return linkedBrowser(chosen, this.options);
    throw new RoteError(
      'browser_unavailable',
      `${links.length} browser profiles are open, and it is not clear which of them to use.`,
      'Open the page in just one of them, or learn the app from the popup there.',
    );
  }

  /** The person's running browser that has a tab on the URL's origin, if there is exactly one. Starts nothing. */
  async withTabOn(url: string): Promise<BrowserHandle | undefined> {
    if (!usesExtension(this.environment)) return undefined;
    const [chosen, rival] = await showing(await this.links.list(({ kind }) => kind === 'extension'), url);
    return chosen && !rival ? linkedBrowser(chosen, this.options) : undefined;
  }

  /** A headless browser with no logins, kept warm. A remote browser wins over it, as over every mode. */
  sandbox(): Promise<BrowserHandle> {
    return this.start(this.environment.remoteBrowser ? 'remote' : 'sandbox', false);
  }

  /** Whether calls go to the person's own browser, because the extension has been seen there. */
  expectsExtension(): boolean {
    const { environment } = this;
    return usesExtension(environment) && listKnownProfiles(environment.home).some(({ profile }) => isPersonal(profile));
  }

  /** The kinds of browser that this process is driving now. */
  async started(): Promise<LocalKind[]> {
    const browsers = await Promise.all([...this.local.values()].map((starting) => starting.catch(() => undefined)));
    return browsers.flatMap((browser) => (browser?.isOpen() ? [browser.kind as LocalKind] : []));
  }

  /** Closes the browsers that this process launched, and leaves all others as they are. */
  async close(): Promise<void> {
    this.isClosed = true;
    this.links.close();
    await Promise.allSettled([...this.local.values()].map(async (starting) => (await starting).close()));
  }

  private namedByEnvironment(): Promise<BrowserHandle> | undefined {
    const { remoteBrowser, dataMode, browserMode } = this.environment;
    if (remoteBrowser) return this.start('remote', false);
    if (dataMode === 'sandbox') return this.start('sandbox', browserMode === 'visible');
    return browserMode === 'headless' ? this.persistent() : undefined;
  }

  /** Only one process can have the profile open. Whichever has it serves this one, or hands it over between calls. */
  private async persistent(waitedMs: number = 0): Promise<BrowserHandle> {
    const own = await this.local.get('persistent')?.catch(() => undefined);
    if (own?.isOpen()) return own;
    const [link] = await this.reconnected((profile) => profile === ROTE_PROFILE);
    if (link && link.endpoint.kind !== 'exclusive') return linkedBrowser(link, this.options);
    await link?.peer.request(`${BROWSER}release`, null).catch(() => undefined);
    const { browserMode, profileDirectory } = this.environment;
    try {
      return await this.start('persistent', browserMode === 'visible');
    } catch (error) {
      const patience = isMadeByRote(profileDirectory) ? HANDOVER_MS.ownProfile : HANDOVER_MS.other;
      if (!(error instanceof ProfileInUse) || waitedMs >= patience) throw error;
      // Its holder may be a Rote process that is about to announce it, or one that is closing it.
      const started = performance.now();
      const isHeld = (): boolean => !this.isClosed && profileHolder(profileDirectory) !== undefined;
      await this.links.waitFor(({ profile }) => profile === ROTE_PROFILE, patience - waitedMs, isHeld);
      return this.persistent(waitedMs + Math.max(performance.now() - started, patience / HANDOVER_TRIES));
    }
  }

  /** Links to these profiles. One whose browser is running without a link is about to have one, so it is waited for. */
  private reconnected(wanted: (profile: string) => boolean): Promise<Link[]> {
    const started = performance.now();
    const isDue = ({ profile, browserPid, isPacked }: KnownProfile): boolean =>
      wanted(profile) &&
      isRunning(browserPid) &&
      performance.now() - started < RECONNECT_MS[isPacked ? 'packed' : 'unpacked'];
    const isExpected = (): boolean => !this.isClosed && listKnownProfiles(this.environment.home).some(isDue);
    return this.links.waitFor(({ profile }) => wanted(profile), RECONNECT_MS.packed, isExpected);
  }

  private start(kind: LocalKind, visible: boolean): Promise<LocalBrowser> {
    const key = kind === 'sandbox' && visible ? 'visible sandbox' : kind;
    const previous = this.local.get(key)?.catch(() => undefined);
    const starting = Promise.resolve(previous).then(async (browser): Promise<LocalBrowser> => {
      if (browser?.isOpen()) return browser;
      await browser?.drain();
      await browser?.close().catch(() => undefined);
      if (this.isClosed) throw new RoteError('browser_unavailable', 'Rote is shutting down.', 'Start it again.');
      // Puppeteer and the engine load only now, which keeps the start of a server quick.
      const { startLocalBrowser } = await import('./local-browser.ts');
      // With DATA_MODE=sandbox it holds the person's work, and stays.
      const isSpare = kind === 'sandbox' && this.environment.dataMode !== 'sandbox';
      const { idleSandboxMs = process.platform === 'darwin' ? IDLE_SANDBOX_MS : undefined } = this.options;
      return startLocalBrowser(kind, visible, this.options, isSpare ? idleSandboxMs : undefined);
    });
    this.local.set(key, starting);
    return starting;
  }
}

function isPersonal(profile: string): boolean {
  return profile !== ROTE_PROFILE;
}

async function showing(links: Link[], url: string): Promise<Link[]> {
  const request = { origin: new URL(url).origin };
  const answers = await Promise.all(
    links.map(({ peer }) => peer.request(`${BROWSER}hasTabOn`, request).catch(() => false)),
  );
  return links.filter((_link, index) => answers[index]);
}
