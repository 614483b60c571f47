import type { Protocol } from 'devtools-protocol';
import type { Tab } from '../tab/tab.ts';

/** Resolves true if it has answered the request, false to let it go on. */
type Handler = (paused: Protocol.Fetch.RequestPausedEvent) => Promise<boolean>;

const active = new WeakMap<Tab, Map<Handler, Protocol.Fetch.RequestPattern>>();

/** Pauses matching requests for a handler until the signal ends. A tab has one set of patterns, which handlers share. */
export async function intercept(
  tab: Tab,
  pattern: Protocol.Fetch.RequestPattern,
  handler: Handler,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const handlers = active.get(tab) ?? new Map<Handler, Protocol.Fetch.RequestPattern>();
  const apply = (): Promise<unknown> =>
    handlers.size > 0 ? tab.send('Fetch.enable', { patterns: [...handlers.values()] }) : tab.send('Fetch.disable');
  const answer = async (paused: Protocol.Fetch.RequestPausedEvent): Promise<void> => {
    for (const each of handlers.keys()) if (await each(paused)) return;
    await tab.send('Fetch.continueRequest', { requestId: paused.requestId });
  };
  // The page may drop a request, or the tab close, at any moment.
  const ignore = (): void => undefined;
  if (!active.has(tab)) tab.on('Fetch.requestPaused', (paused) => handlers.size > 0 && answer(paused).catch(ignore));
  active.set(tab, handlers.set(handler, pattern));
  signal.addEventListener('abort', () => {
    handlers.delete(handler);
    apply().catch(ignore);
  });
  await apply();
}
