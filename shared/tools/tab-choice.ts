import { canBorrow } from '../engine/borrow.ts';
import { inPage } from '../engine/context.ts';
import { isUnasked } from '../engine/request-match.ts';
import type { RunReport } from '../engine/run.ts';
import { originOf } from '../recipe/app.ts';
import { expandUrl, isSameView } from '../recipe/url-template.ts';
import { HeldBook } from '../requests/held-book.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { whileClaimed } from '../tab/claim.ts';
import { findSession, holdsLogin, withSession } from '../tab/session-login.ts';
import type { Tab } from '../tab/tab.ts';
import { within } from '../tab/waiting.ts';
import { setWidth } from '../tab/width.ts';
import type { ToolRequest } from './write-ledger.ts';

/** A tab of the person's that takes longer to answer is frozen or shows a dialog. */
const ANSWER_MS = 3000;
/** The same limit, for a tab that must first finish other calls. */
const TURN_MS = 15_000;

export type RunIn = (tab: Tab, inPlace: boolean) => Promise<RunReport>;

/** Picks the tab for a call. A read gets a guarded one; a write the person's where that is safe, else Rote's own. */
export class TabChoice {
  private readonly unanswering = new Set<string>();
  /** Own tabs on apps that keep no login in `sessionStorage`, for as long as they stay attached. */
  private readonly needNoSession = new WeakSet<Tab>();
  /** For each app that keeps its data in the browser, the tab that changed it last, and when. */
  private readonly lastWriters = new Map<string, { id: string; at: number }>();

  constructor(private readonly runtime: Runtime) {}

  /** `aside` keeps to a second own tab, for a caller that is holding the first or the person's. */
  async run(request: ToolRequest, aside: boolean, runIn: RunIn): Promise<RunReport> {
    const { app, recipe } = request;
    if (recipe.risk === 'safe') return this.underGuard(request, atWidth(recipe, runIn));
    const noting: RunIn = async (tab, inPlace) => {
      const report = await runIn(tab, inPlace);
      if (recipe.view.local && report.committed) this.lastWriters.set(app.name, { id: tab.id, at: Date.now() });
      return report;
    };
    const borrowed = aside ? undefined : await this.inPersonsTab(request, noting);
    // The person's page may be out of date, or in another state.
    if (
      borrowed &&
      !borrowed.missedAtOnce &&
      !borrowed.needsReload &&
      !failedUntouched(borrowed, 'selector_not_found') &&
      !(borrowed.wasDisturbed && borrowed.writes.every((write) => isUnasked(write, recipe.name)))
    )
      return borrowed;
    return this.inOwnTab(request, aside ? `${app.name} aside` : app.name, atWidth(recipe, noting));
  }

  private async underGuard({ app, recipe }: ToolRequest, runIn: RunIn): Promise<RunReport> {
    const { authority, driver, tabs } = this.runtime;
    const sourceTab = this.lastWriters.get(app.name)?.id;
    // An app may keep its records in the `sessionStorage` of the tab that changed them.
    const [book, session] = await Promise.all([
      HeldBook.open(authority, app.url),
      recipe.view.local ? findSession(driver, originOf(app), sourceTab) : undefined,
    ]);
    const visit = (afresh: boolean): Promise<{ report: RunReport; isKept: boolean }> =>
      tabs.guarded.use(app.name, { url: app.url, book, sourceTab, afresh }, async (tab, isKept) => ({
        report: await runIn(tab, false),
        isKept,
      }));
    try {
      const { report, isKept } = await visit(session !== undefined);
      // The person may have signed in since the tab was opened.
      const isSignedOut = !report.result.success && report.result.category === 'auth_required';
      return isKept && isSignedOut ? (await visit(true)).report : report;
    } finally {
      await book.save();
    }
  }

  private async inPersonsTab(request: ToolRequest, runIn: RunIn): Promise<RunReport | undefined> {
    const { app, recipe, args } = request;
    const { driver, tabs } = this.runtime;
    const view = expandUrl(originOf(app), recipe.view.url, args);
    const onView = (await driver.listTabs()).filter(
      ({ id, own, url }) => !own && isSameView(url, view) && !this.unanswering.has(id),
    );
    const id = (onView.find(({ active }) => active) ?? onView[0])?.id;
    if (!id) return undefined;

    let state: 'asking' | 'running' | 'given up' = 'asking';
    const patience = tabs.isBusy(id) ? TURN_MS : ANSWER_MS;
    const borrow = async (tab: Tab): Promise<RunReport | undefined> => {
      if ((await this.isBehind(tab, app.name)) || !(await canBorrow(tab, request)) || state === 'given up')
        return undefined;
      state = 'running';
      return runIn(tab, true);
    };
    const attempt = tabs
      .withTab(id, async (tab) => (tab.dialogs.open ? undefined : whileClaimed(tab, () => borrow(tab))))
      // Rote's own tab may well work where this one cannot be attached.
      .catch((error: unknown) => (state === 'running' ? Promise.reject(error) : undefined))
      .finally(() => this.unanswering.delete(id));
    const hasEnded = await within(
      attempt.then(() => true),
      patience,
    );
    if (hasEnded || state !== 'asking') return attempt;
    state = 'given up';
    this.unanswering.add(id);
    return undefined;
  }

  /**
   * Whether the page loaded before another tab's last change. It would show old data and save that over the new, and
   * Rote never reloads the person's page.
   */
  private async isBehind(tab: Tab, app: string): Promise<boolean> {
    const last = this.lastWriters.get(app);
    return last !== undefined && last.id !== tab.id && (await inPage(tab.mainFrame).age()) > Date.now() - last.at;
  }

  private inOwnTab({ app, recipe }: ToolRequest, key: string, runIn: RunIn): Promise<RunReport> {
    const { driver, tabs } = this.runtime;
    // An app may keep its records in the `sessionStorage` of the tab that changed them.
    const mayClose = async (id: string): Promise<boolean> =>
      !recipe.view.local || (await findSession(driver, originOf(app), id))?.tabId !== id;
    const work = async (tab: Tab): Promise<RunReport> => {
      const quick = this.needNoSession.has(tab) ? await runIn(tab, false) : undefined;
      if (quick && !failedUntouched(quick, 'auth_required')) return quick;
      return withSession(driver, tab, originOf(app), async (session) => {
        if (session && holdsLogin(session)) this.needNoSession.delete(tab);
        else this.needNoSession.add(tab);
        return quick && !session ? quick : runIn(tab, false);
      });
    };
    return tabs.withOwnTab(key, work, { mayClose });
  }
}

function atWidth({ view }: ToolRequest['recipe'], runIn: RunIn): RunIn {
  return async (tab, inPlace) => {
    await setWidth(tab, view.width);
    return runIn(tab, inPlace);
  };
}

function failedUntouched({ result, writes, committed }: RunReport, category: string): boolean {
  return !result.success && result.category === category && !committed && writes.length === 0;
}
