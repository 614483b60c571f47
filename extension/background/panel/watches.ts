import { openStart } from '../../../shared/learn/prepare.ts';
import { addRoutes } from '../../../shared/lifecycle/routes.ts';
import { recipesIn } from '../../../shared/protocol/library.ts';
import type { App } from '../../../shared/recipe/app.ts';
import type { Draft } from '../../../shared/recipe/recipe.ts';
import { Rehearser, signInFirst } from '../../../shared/rehearse/rehearser.ts';
import { abortable } from '../../../shared/tab/waiting.ts';
import type { Trace } from '../../../shared/trace/trace.ts';
import { Watch } from '../../../shared/watch/watch.ts';
import type { Background } from '../background.ts';
import type { Job, WatchingState } from './api.ts';
import type { Work } from './jobs.ts';
import { personCall } from './person.ts';
import { previewOf } from './work.ts';

/** The time spent on direct routes for what was drafted. Learning in extend mode finds the rest. */
const ROUTE_SECONDS = 45;

/** The watches under way, by origin. */
export class Watches {
  private readonly stops = new Map<string, (reason?: string) => void>();

  constructor(private readonly background: Background) {}

  work(origin: string, tabId: string): Work {
    return (update, signal): Promise<Partial<Job>> =>
      this.watch(origin, tabId, update, signal).finally(() => this.stops.delete(origin));
  }

  stop(origin: string): void {
    this.stops.get(origin)?.();
  }

  private async watch(
    origin: string,
    firstTab: string,
    update: Parameters<Work>[0],
    signal: AbortSignal,
  ): Promise<Partial<Job>> {
    const { runtime, library, service, profile } = this.background;
    const stopped = new Promise<string | undefined>((stop) => this.stops.set(origin, stop));
    const url = (await runtime.driver.listTabs()).find(({ id }) => id === firstTab)?.url ?? origin;
    const known = await library.findApp(url);
    let app = known?.app ?? (await this.identify(url, firstTab, signal));
    let phase: WatchingState['phase'] = 'starting';
    let published = '';
    // Every gesture is a change, and few of them change what the panel shows.
    const show = (): void => {
      const drafts = [...watch.drafts.values()].map(({ recipe }) => previewOf(recipe));
      const state = { drafts, watching: { phase, waiting: watch.waiting, passedOver: watch.passedOver } };
      if (JSON.stringify(state) !== published) update(state);
      published = JSON.stringify(state);
    };
    const keep = async (draft: Draft, traces?: Trace[]): Promise<void> => {
      ({ app } = await library.saveDraft(app, draft, await profile(), traces));
    };
    const onEnd = (reason: string): void => this.stops.get(origin)?.(reason);
    const options = { app, firstTab, known: known ? recipesIn(known) : [], keep, onChange: show, onEnd };
    const watch: Watch = new Watch(runtime, options, personCall({ signal }));
    let reason: string | undefined;
    try {
      await watch.start();
      phase = 'watching';
      show();
      reason = await abortable(stopped, signal).catch(() => undefined);
      phase = 'finishing';
      show();
    } finally {
      await watch.stop();
    }
    if (watch.drafts.size === 0)
      return {
        app: known?.app.name,
        remark: [reason, 'Rote saw nothing that needs a new tool.', ...watch.passedOver].join(' ').trim(),
      };
    await library.allowOrigin(origin);
    await addRoutes(
      library,
      { service, sourceTab: firstTab },
      await library.getApp(app.name),
      ROUTE_SECONDS,
      personCall({ signal }),
    );
    return { app: app.name, remark: [reason, ...watch.passedOver].join(' ').trim() || undefined };
  }

  private identify(url: string, sourceTab: string, signal: AbortSignal): Promise<App> {
    return Rehearser.use(this.background.runtime, { url, sourceTab }, async (rehearser) => {
      const app = await rehearser.withRun(signal, () => openStart(rehearser, url));
      if (app) return app;
      throw signInFirst(url);
    });
  }
}
