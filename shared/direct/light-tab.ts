import type { Driver } from '../driver/driver.ts';
import { notLoaded } from '../engine/failures.ts';
import type { Paused } from '../guard/intercept.ts';
import directScript from '../page/direct.gen.ts';
import type * as DirectApi from '../page/direct.inject.ts';
import type { Answered, Outgoing, Sending } from '../page/direct.inject.ts';
import { type App, originOf } from '../recipe/app.ts';
import type { KeptPart } from '../recipe/direct-route.ts';
import { Gate, type RequestRules } from '../requests/gate.ts';
import type { Remote } from '../tab/page-script.ts';
import { findSession } from '../tab/session-login.ts';
import type { Tab } from '../tab/tab.ts';
import { abortable, navigate } from '../tab/waiting.ts';
import { Detour, Misfit } from './detour.ts';
import type { HeardTokens } from './heard-tokens.ts';
import { isOwnOrigin } from './origins.ts';

const POLICY = "default-src 'none'; style-src * 'unsafe-inline'; connect-src *; form-action 'none'";
const LIGHT_DOCUMENT = `<!doctype html><meta http-equiv=content-security-policy content="${POLICY}"><title>Rote</title><body>`;
const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const ACCEPTS_PAGE = 'text/html,application/xhtml+xml,*/*;q=0.8';
const TOO_MANY = 429;

/** What a route reads from. A proof puts recorded answers in the place of the app. */
export interface Line {
  read(request: Outgoing, isPage?: boolean): Promise<Answered>;
  kept(kind: KeptPart['kept'], name?: string): Promise<[string, string][]>;
}

export interface Errand {
  app: App;
  /** The address of the tool's view. */
  view: string;
  rules: RequestRules;
  tokens: HeardTokens;
  stepMs: number;
  signal: AbortSignal;
}

/** The tabs that have their light document, and whether it shows a page. */
const entered = new WeakMap<Tab, { origin: string; showsPage: boolean }>();

/** A tab with an empty document on the app's origin, from which its requests are sent with the person's login. */
export class LightTab implements Line {
  private constructor(
    private readonly driver: Driver,
    readonly tab: Tab,
    private readonly errand: Errand,
  ) {}

  static async enter(driver: Driver, tab: Tab, errand: Errand): Promise<LightTab> {
    const light = new LightTab(driver, tab, errand);
    const origin = originOf(errand.app);
    if (entered.get(tab)?.origin !== origin) {
      await loadLight(tab, errand);
      entered.set(tab, { origin, showsPage: false });
    }
    light.clear();
    return light;
  }

  /** Takes the page away. Nothing waits for that, since the tab does its commands in order. */
  clear(): void {
    const state = entered.get(this.tab);
    if (state?.showsPage) this.page.clear().catch(() => this.abandon());
    Object.assign(state ?? {}, { showsPage: false });
  }

  get page(): Remote<typeof DirectApi> {
    return this.tab.mainFrame.use(directScript);
  }

  /** Sends only what the guard would, and follows no redirect, since that may lead to something that acts. */
  async read(request: Outgoing, isPage: boolean = false, mayWait: boolean = true): Promise<Answered> {
    const { rules, stepMs, signal } = this.errand;
    if (new Gate(rules).judge(request).verdict !== 'read') throw new Detour('The request is not known to be a read.');
    const answer = await this.send(request, { shows: isPage });
    if (answer.status === TOO_MANY) {
      const waitMs = waitAskedBy(answer);
      if (!mayWait || !(waitMs <= stepMs)) throw notLoaded('The app says that there are too many requests.', TOO_MANY);
      await abortable(new Promise((resolve) => setTimeout(resolve, waitMs)), signal);
      return this.read(request, isPage, false);
    }
    if (answer.status >= 500) throw new Detour(`The app answered with status ${answer.status}.`);
    if (answer.status !== 200 || answer.isShown !== isPage)
      throw new Misfit(`The app answered otherwise (${answer.status}).`);
    return answer;
  }

  async send(request: Outgoing, how: Pick<Sending, 'follows' | 'shows' | 'awaitsLeave'>): Promise<Answered> {
    const { app, view, stepMs, signal } = this.errand;
    if (!isOwnOrigin(app, request.url)) throw new Detour('The request would leave the app.');
    signal.throwIfAborted();
    const headers = { ...(how.shows && { accept: ACCEPTS_PAGE }), ...request.headers };
    const answer = await this.page.send({ ...request, headers }, { ...how, referrer: view, timeoutMs: stepMs });
    if (answer.isShown) this.noteShown(answer.url);
    return answer;
  }

  async show(url: string, html: string): Promise<void> {
    await this.page.show(url, html);
    this.noteShown(url);
  }

  async kept(kind: KeptPart['kept'], name?: string): Promise<[string, string][]> {
    if (kind === 'header') {
      const heard = this.errand.tokens.entries().filter(([key]) => key === name);
      if (heard.length === 0) throw new Detour('The app has not sent its token lately.');
      return heard;
    }
    if (kind !== 'sessionStorage') return this.page.keptEntries(kind, name);
    const session = await findSession(this.driver, originOf(this.errand.app));
    return Object.entries(session?.entries ?? {}).filter(([key]) => name === undefined || key === name);
  }

  /** A call that was cut off may yet show its page, so the next one gets a new document. */
  abandon(): void {
    entered.delete(this.tab);
  }

  /** To the engine's checks, a page that is shown is one that the tab has gone to. */
  private noteShown(url: string): void {
    this.tab.mainFrame.url = url;
    this.tab.documents += 1;
    Object.assign(entered.get(this.tab) ?? {}, { showsPage: true });
  }
}

/** The wait that `Retry-After` asks for, in milliseconds, or NaN if the answer has none. */
function waitAskedBy({ headers: { 'retry-after': after = '' } }: Answered): number {
  return /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
}

/**
 * Rote serves the document itself only on loopback. Elsewhere the browser would take that for a public site's, and bar
 * it from a private network, so the app's first page is fetched, with no script run and nothing else loaded, and emptied.
 */
async function loadLight(tab: Tab, { app, stepMs }: Errand): Promise<void> {
  const loaded = new AbortController();
  let isFirst = true;
  const answer = ({ requestId, request, resourceType, redirectedRequestId }: Paused): Promise<unknown> => {
    const isWanted =
      resourceType === 'Document' && (isFirst || redirectedRequestId) && request.url.startsWith(`${originOf(app)}/`);
    isFirst &&= resourceType !== 'Document';
    if (!isWanted) return tab.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    if (!LOOPBACK.test(new URL(app.url).hostname)) return tab.send('Fetch.continueRequest', { requestId });
    const responseHeaders = [{ name: 'content-type', value: 'text/html; charset=utf-8' }];
    return tab.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: 200,
      responseHeaders,
      body: btoa(LIGHT_DOCUMENT),
    });
  };
  tab.on('Fetch.requestPaused', (paused) => answer(paused).catch(() => undefined), loaded.signal);
  try {
    await Promise.all([
      tab.send('Network.setBypassServiceWorker', { bypass: true }),
      tab.send('Emulation.setScriptExecutionDisabled', { value: true }),
      tab.send('Fetch.enable', {}),
    ]);
    await navigate(tab, app.url.replace(/#.*/, ''), stepMs);
    await tab.send('Page.setDocumentContent', { frameId: tab.mainFrame.id, html: LIGHT_DOCUMENT });
  } finally {
    loaded.abort();
    await Promise.all([tab.send('Fetch.disable'), tab.send('Emulation.setScriptExecutionDisabled', { value: false })]);
  }
  tab.on('Page.frameNavigated', ({ frame }) => frame.parentId ?? entered.delete(tab));
}
