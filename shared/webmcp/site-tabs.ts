import { RoteError } from '../result/result.ts';
import type { Runtime } from '../runtime/runtime.ts';
import type { Tab } from '../tab/tab.ts';
import { navigate } from '../tab/waiting.ts';
import { AddressGuard, zonesOf } from './addresses.ts';
import { awaitTools, interceptFromStart, type Listing, listTab, type Wanted } from './frames.ts';

const MAX_WARM_TABS = 6;
const KEPT_WARM_MS = 10 * 60_000;
/** Sites on the open web load more slowly than an app's step. */
const LOAD_MS = 30_000;

export interface Need extends Wanted {
  reload?: boolean;
}

interface WarmTab {
  id?: string;
  guard: AddressGuard;
  /** The document that the URL gave. Once a tool has navigated away from it, the URL is loaded again. */
  documentId?: number;
  users: number;
  idle?: ReturnType<typeof setTimeout>;
}

/** Whether a tab shows the page. The fragment counts only if the wanted URL has one. */
export function showsPage(tabUrl: string, wanted: URL): boolean {
  if (!URL.canParse(tabUrl)) return false;
  const key = ({ origin, pathname, search, hash }: URL): string =>
    origin + pathname.replace(/\/$/, '') + search + (wanted.hash ? hash : '');
  return key(new URL(tabUrl)) === key(wanted);
}

/** Rote's own tabs on sites, one for each URL. They stay open, so a page keeps its state from call to call. */
export class SiteTabs {
  private readonly warm = new Map<string, WarmTab>();
  private readonly prepared = new WeakSet<Tab>();
  private readonly refusals = new WeakMap<Tab, unknown>();

  constructor(private readonly runtime: Runtime) {}

  /** Keeps a tab on the URL while `work` runs. */
  async use<Result>(url: URL, need: Need, work: (listing: Listing) => Promise<Result>): Promise<Result> {
    const key = `webmcp ${url.href}`;
    const entry = this.claim(key);
    try {
      // Only the loading is queued. A call may take minutes, and others must not wait for it.
      const show = (tab: Tab): Promise<Listing> => this.show(tab, url, entry, need);
      return await work(await this.runtime.tabs.withOwnTab(key, show, { mayClose: async () => false }));
    } finally {
      entry.users -= 1;
      if (entry.users === 0) await this.rest(key, entry);
    }
  }

  private claim(key: string): WarmTab {
    const entry = this.warm.get(key) ?? { guard: new AddressGuard(), users: 0 };
    clearTimeout(entry.idle);
    entry.users += 1;
    // Set again, so that the map stays in order of last use.
    this.warm.delete(key);
    this.warm.set(key, entry);
    const spare = [...this.warm].filter(([, { users }]) => users === 0);
    for (const oldest of spare.slice(0, Math.max(0, this.warm.size - MAX_WARM_TABS))) void this.close(...oldest);
    return entry;
  }

  private async rest(key: string, entry: WarmTab): Promise<void> {
    if (entry.documentId === undefined) return this.close(key, entry);
    entry.idle = setTimeout(() => this.close(key, entry), KEPT_WARM_MS);
    // In Node, a warm tab is no reason to stay alive.
    entry.idle.unref?.();
  }

  private async close(key: string, { id, idle }: WarmTab): Promise<void> {
    clearTimeout(idle);
    this.warm.delete(key);
    if (id) await this.runtime.driver.closeTab(id).catch(() => undefined);
  }

  private async show(tab: Tab, url: URL, entry: WarmTab, need: Need): Promise<Listing> {
    const { stepMs } = this.runtime;
    const loaded = need.reload && entry.users === 1 ? undefined : entry.documentId;
    // Unset until the page has answered, so that a tab which is stuck or failed to load is closed.
    entry.documentId = undefined;
    entry.id = tab.id;
    await this.prepare(tab, entry);
    let current = loaded === undefined ? undefined : await listTab(tab, stepMs);
    // A page that had nothing may have been down, or edited since.
    if (!current?.found.length || current.page.documentId !== loaded) {
      current = undefined;
      entry.guard = new AddressGuard();
      this.refusals.delete(tab);
      await navigate(tab, url.href, Math.max(LOAD_MS, stepMs ?? 0)).catch((error: unknown) => {
        throw this.refusals.get(tab) ?? error;
      });
    }
    const listing = await awaitTools(tab, need, stepMs, current);
    if (this.refusals.has(tab)) throw this.refusals.get(tab);
    if (listing.page.status >= 400 && listing.found.length === 0) {
      throw new RoteError(
        'state_error',
        `${url.href} answered with HTTP ${listing.page.status}.`,
        'Check the address.',
      );
    }
    entry.documentId = listing.page.documentId;
    return listing;
  }

  private async prepare(tab: Tab, entry: WarmTab): Promise<void> {
    if (this.prepared.has(tab)) return;
    this.prepared.add(tab);
    // Nobody watches this tab. An alert is dismissed, and a question is never answered yes for the person.
    tab.dialogs.answerWith(({ type }) => ({ accept: type === 'alert' || type === 'beforeunload' }), tab.closed);
    tab.on('Fetch.requestPaused', async ({ requestId, request, frameId }, sessionId) => {
      const isTop = frameId === tab.mainFrame.id;
      try {
        const target = new URL(request.url);
        (isTop ? entry.guard : entry.guard.branch()).admit(target, await zonesOf(target, this.runtime.lookup));
        await tab.send('Fetch.continueRequest', { requestId }, sessionId);
      } catch (error) {
        if (isTop && error instanceof RoteError) this.refusals.set(tab, error);
        await tab
          .send('Fetch.failRequest', { requestId, errorReason: 'AccessDenied' }, sessionId)
          .catch(() => undefined);
      }
    });
    const guard = (sessionId?: string): Promise<unknown> =>
      tab.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] }, sessionId);
    tab.prepareSessions(async (sessionId, { type }) => type === 'iframe' && guard(sessionId));
    await Promise.all([guard(), interceptFromStart(tab)]);
  }
}
