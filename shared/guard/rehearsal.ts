import type { Driver } from '../driver/driver.ts';
import { HeldBook } from '../requests/held-book.ts';
import { keepTab } from '../tab/claim.ts';
import { exchangeSession, findSession, holdsLogin, seedSession } from '../tab/session-login.ts';
import { Tab } from '../tab/tab.ts';
import { within } from '../tab/waiting.ts';
import guard from './guard.gen.ts';
import { interceptRequests } from './intercept.ts';
import { BINDING, GUARD, type GuardReport, type GuardSettings } from './protocol.ts';
import { Sentry } from './sentry.ts';

const RENEWAL_MS = 5000;
const DISCARD_MS = 1000;

/** A tab whose writes are held back. They arrive through `tab.traffic` in the state `held`. */
export interface Rehearsal {
  /** Blank at first, and guarded from its first load. */
  tab: Tab;
  /** URLs that the page tried to open in another tab or program. */
  popups: string[];
  /** URLs that the page tried to save as files. */
  downloads: string[];
  /** Whether it was given a login from the person's `sessionStorage`, which goes out of date. */
  carriesLogin: boolean;
  /** From the next load on, forgets the private changes to storage, and goes by `book` where one is given. */
  reset(book?: HeldBook): Promise<void>;
  close(): Promise<void>;
}

/** `sourceTab` is the person's tab on the app, whose `sessionStorage` may hold the login. */
export async function openRehearsal(
  driver: Driver,
  { url, sourceTab, book = new HeldBook() }: { url: string; sourceTab?: string; book?: HeldBook },
): Promise<Rehearsal> {
  const [session, id] = await Promise.all([
    findSession(driver, new URL(url).origin, sourceTab),
    driver.openGuardedTab(),
  ]);
  try {
    const tab = await Tab.attach(driver, id);
    tab.closed.addEventListener('abort', () => driver.closeTab(id).catch(() => undefined));
    const rehearsal = new GuardedTab(driver, tab, book, (origin, key, value) =>
      session?.origin === origin ? exchangeSession(driver, session, { [key]: value }) : undefined,
    );
    rehearsal.carriesLogin = session !== undefined && holdsLogin(session);
    // Scripts run in the order they were added, and the guard must find the login in place.
    if (session) await seedSession(tab, session);
    await Promise.all([rehearsal.arm(), keepTab(tab)]);
    return rehearsal;
  } catch (error) {
    await driver.closeTab(id);
    throw error;
  }
}

/** The same tab with no guard, for steps that a person has agreed to have taken for real. */
export async function openUnguarded(driver: Driver, { url }: { url: string }): Promise<Rehearsal> {
  const [session, id] = await Promise.all([findSession(driver, new URL(url).origin), driver.openTab()]);
  const close = (): Promise<void> => driver.closeTab(id);
  try {
    const tab = await Tab.attach(driver, id);
    if (session) await seedSession(tab, session);
    return { tab, popups: [], downloads: [], carriesLogin: false, reset: async (): Promise<void> => undefined, close };
  } catch (error) {
    await close();
    throw error;
  }
}

class GuardedTab implements Rehearsal {
  readonly popups: string[] = [];
  readonly downloads: string[] = [];
  carriesLogin = false;
  private readonly settings: GuardSettings;
  private readonly sentry: Sentry;
  private script?: string;
  private hasStored = false;
  private handedBack?: Promise<unknown>;

  constructor(
    private readonly driver: Driver,
    readonly tab: Tab,
    book: HeldBook,
    private readonly handBackLogin: (origin: string, key: string, value: string) => Promise<unknown> | undefined,
  ) {
    this.settings = {
      id: `${Date.now().toString(36)}_${crypto.randomUUID().slice(0, 8)}`,
      round: 0,
      rules: book.rules,
    };
    this.sentry = new Sentry(tab, book, (url) => this.receive({ kind: 'download', url }));
  }

  async arm(): Promise<void> {
    const { tab } = this;
    tab.guard = this.sentry;
    tab.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && this.receive(JSON.parse(payload)));
    interceptRequests(tab, this.sentry);
    tab.prepareSessions(async (sessionId, { type }) => {
      if (type === 'iframe') await this.armFrame(sessionId);
      if (type === 'worker') await this.armWorker(sessionId);
    });
    this.script = await this.armFrame();
  }

  async reset(book: HeldBook = this.sentry.book): Promise<void> {
    await this.finishRenewal();
    if (book !== this.sentry.book) this.sentry.doubts.length = 0;
    this.sentry.book = book;
    const { rules } = book;
    if (!this.hasStored && JSON.stringify(rules) === JSON.stringify(this.settings.rules)) return;
    this.hasStored = false;
    this.settings.rules = rules;
    const identifier = this.script ?? '';
    this.settings.round += 1;
    // Added before the old one goes, so that no document loads unguarded in between.
    this.script = await this.addScript();
    // A command that a navigation overtakes is sent twice, and the second finds the script gone.
    await this.tab.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => undefined);
  }

  /** Closes the tab without detaching first, since detaching would lift the guard. */
  async close(): Promise<void> {
    await this.finishRenewal();
    await this.callGuard('discard', DISCARD_MS);
    await this.driver.closeTab(this.tab.id);
    const { closed } = this.tab;
    if (!closed.aborted) await within(new Promise((resolve) => closed.addEventListener('abort', resolve)), RENEWAL_MS);
  }

  private get source(): string {
    return `${guard.source}.install(${JSON.stringify(this.settings)})`;
  }

  private async addScript(sessionId?: string): Promise<string> {
    return (await this.tab.send('Page.addScriptToEvaluateOnNewDocument', { source: this.source }, sessionId))
      .identifier;
  }

  private async armFrame(sessionId?: string): Promise<string> {
    const { tab } = this;
    const [script] = await Promise.all([
      this.addScript(sessionId),
      this.addBinding(sessionId),
      this.sentry.intercept(sessionId),
      tab.send('Network.setBypassServiceWorker', { bypass: true }, sessionId),
      tab.send('Page.setInterceptFileChooserDialog', { enabled: true }, sessionId),
    ]);
    return script;
  }

  private async armWorker(sessionId: string): Promise<void> {
    const [{ exceptionDetails }] = await Promise.all([
      this.tab.send('Runtime.evaluate', { expression: this.source }, sessionId),
      this.addBinding(sessionId),
      // A worker may start workers of its own.
      this.tab.send(
        'Target.setAutoAttach',
        { autoAttach: true, waitForDebuggerOnStart: true, flatten: true },
        sessionId,
      ),
    ]);
    // A worker that the guard failed in would write freely.
    if (exceptionDetails) await this.driver.closeTab(this.tab.id);
  }

  private addBinding(sessionId?: string): Promise<unknown> {
    return Promise.all([
      this.tab.send('Runtime.enable', undefined, sessionId),
      this.tab.send('Runtime.addBinding', { name: BINDING }, sessionId),
    ]);
  }

  private receive(report: GuardReport): void {
    if (report.kind === 'write') {
      this.hasStored ||= report.method === 'STORAGE';
      this.sentry.held(report, report);
    } else if (report.kind === 'doubt') {
      this.sentry.doubt(report.request);
    } else if (report.kind === 'login') {
      this.handedBack = this.handBackLogin(report.origin, report.key, report.value);
    } else {
      (report.kind === 'popup' ? this.popups : this.downloads).push(report.url);
      this.tab.stir();
    }
  }

  private async finishRenewal(): Promise<void> {
    if (!this.sentry.hasRenewed) return;
    this.sentry.hasRenewed = false;
    await this.callGuard('renewalsDone', RENEWAL_MS);
    await this.handedBack;
  }

  /** The page may be blank, gone, or stuck in a dialog. */
  private async callGuard(method: 'renewalsDone' | 'discard', patienceMs: number): Promise<void> {
    const expression = `globalThis[Symbol.for('${GUARD}')]?.${method}()`;
    await within(this.tab.send('Runtime.evaluate', { expression, awaitPromise: true }), patienceMs).catch(
      () => undefined,
    );
  }
}
