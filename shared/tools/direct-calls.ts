import { covers } from '../direct/coverage.ts';
import { Detour, Misfit } from '../direct/detour.ts';
import { HeardTokens, needsHeardToken } from '../direct/heard-tokens.ts';
import { LightTab } from '../direct/light-tab.ts';
import { type RouteRun, runRoute } from '../direct/run-route.ts';
import { findRoutes } from '../proving/service.ts';
import { type App, originOf } from '../recipe/app.ts';
import { hashData } from '../recipe/hash.ts';
import { expandUrl } from '../recipe/url-template.ts';
import { HeldBook } from '../requests/held-book.ts';
import { LIMITS } from '../result/limits.ts';
import { messageOf, type ToolResult } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Tab } from '../tab/tab.ts';
import { setWidth } from '../tab/width.ts';
import type { ToolRequest } from './write-ledger.ts';

/** Each light tab shows one page at a time, so this many calls of an app run side by side. */
const LANES = 3;
/** A route that has just been learned again is left alone for this long. */
const RELEARNING_PAUSE_MS = 10 * 60_000;
const RELEARNING_SECONDS = 60;

/** Runs calls by their direct routes, and learns those again that no longer fit. */
export class DirectCalls {
  private readonly relearned = new Map<string, number>();
  /**
   * The routes whose answer to a write only the page can interpret. Proving a route cannot find that out, since it
   * sends no write.
   */
  private readonly unread = new Set<string>();
  private readonly tokens = new Map<string, HeardTokens>();
  private queued = 0;

  constructor(private readonly runtime: Runtime) {}

  /** `beforeRun` is awaited once the call has its tab, and may throw. */
  async run(options: RouteRun, beforeRun: () => Promise<void>): Promise<ToolResult | Detour> {
    const { authority, driver, tabs } = this.runtime;
    const { app, recipe, args, signal, stepMs = LIMITS.stepMs } = options;
    const { direct, view } = recipe;
    if (!direct || !covers(direct.takes, args)) return new Detour('No route was proven for such values.');
    const key = direct.write ? hashData([app.name, direct]) : '';
    if (this.unread.has(key)) return new Detour('Its answer could not be read.');
    const [{ rules }, accounts] = await Promise.all([
      HeldBook.open(authority, app.url),
      authority.accounts(originOf(app)),
    ]);
    // A fixed value of the route may be the id of the account that it was proven with.
    if (accounts.length > 1 && !direct.write?.form) return new Detour('The app is used with several accounts.');
    const errand = {
      app,
      view: expandUrl(originOf(app), view.url, args),
      rules,
      tokens: this.tokensOf(app),
      stepMs,
      signal,
    };
    const keyOf = (lane: number): string => `${app.name} direct ${lane}`;
    const lane = [...Array(LANES).keys()].find((each) => !tabs.isOwnBusy(keyOf(each))) ?? this.queued++ % LANES;
    let hasStarted = false;
    return tabs
      .withOwnTab(keyOf(lane), async (tab) => {
        await setWidth(tab, view.width);
        const light = await LightTab.enter(driver, tab, errand);
        hasStarted = true;
        await beforeRun();
        return runRoute(light, { ...options, onUnread: () => this.unread.add(key) }, direct).finally(() =>
          light.clear(),
        );
      })
      .catch((error: unknown) => (hasStarted ? Promise.reject(error) : new Detour(messageOf(error))));
  }

  /** Does a call's work in its page, and keeps the token that its route needs from there. */
  async overhear<Result>(
    { app, recipe: { direct } }: ToolRequest,
    tab: Tab,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const ended = new AbortController();
    if (direct && needsHeardToken(direct)) this.tokensOf(app).listen(tab, ended.signal);
    return work().finally(() => ended.abort());
  }

  private tokensOf(app: App): HeardTokens {
    const tokens = this.tokens.get(app.url) ?? new HeardTokens(app);
    this.tokens.set(app.url, tokens);
    return tokens;
  }

  /**
   * Seeks a new route after the old one did not fit and the call worked through the page. The new route is a draft, and
   * the call does not wait for it.
   */
  relearn({ app, recipe: { direct, ...recipe }, args }: ToolRequest, detour: Detour): void {
    const key = hashData([app.name, recipe.id, direct]);
    if (!(detour instanceof Misfit) || Date.now() - (this.relearned.get(key) ?? 0) < RELEARNING_PAUSE_MS) return;
    this.relearned.set(key, Date.now());
    const call = { signal: new AbortController().signal, progress: (): void => undefined };
    void findRoutes(this.runtime, { app, recipes: [recipe], budgetSeconds: RELEARNING_SECONDS }, call, args)
      .then(({ routes }) => routes.filter((route) => hashData(route.direct) !== hashData(direct)))
      .then((routes) => (routes.length > 0 ? this.runtime.authority.offerRoutes(app.name, routes) : undefined))
      .catch(() => undefined);
  }
}
