import { Overlay } from '../page/storage-overlay.ts';
import { guardChannels, guardLocks } from './page/channels.ts';
import { guardCookies } from './page/cookies.ts';
import { guardDevice } from './page/device.ts';
import { guardFetch } from './page/fetch.ts';
import { guardFiles } from './page/files.ts';
import { guardImages } from './page/images.ts';
import { guardIndexedDb } from './page/indexed-db.ts';
import { guardNavigation } from './page/navigation.ts';
import { PrivateSpace } from './page/private-space.ts';
import { renewalsDone } from './page/renewal.ts';
import { guardSockets } from './page/sockets.ts';
import { assume, guardStance } from './page/stance.ts';
import { guardWebStorage } from './page/web-storage.ts';
import { guardXhr } from './page/xhr.ts';
import { GUARD, type GuardSettings } from './protocol.ts';

/**
 * Runs in the page's own world and in its workers, before any of their code. What it replaces stays replaced when
 * the debugger goes away.
 */
export function install(settings: GuardSettings): void {
  if (Symbol.for(GUARD) in globalThis) return;
  const space = new PrivateSpace(settings);
  Object.defineProperty(globalThis, Symbol.for(GUARD), {
    value: { assume, renewalsDone, discard: () => space.discard() },
  });
  guardStance(settings.rules);
  guardFetch();
  guardXhr();
  guardSockets();
  guardIndexedDb(space);
  guardChannels(space.name);
  const guardSecureFeatures = (): void => {
    guardFiles(space);
    guardLocks(space.name);
  };
  if (typeof document === 'undefined') {
    beforeSecureFeatures(guardSecureFeatures);
    return;
  }
  guardSecureFeatures();
  guardNavigation();
  guardImages();
  guardDevice();
  // Kept in the back-forward cache, each page would hold its long poll open, until the host's six connections are taken.
  addEventListener('pagehide', ({ persisted }) => persisted && stop());
  const stores = storesOfWindow();
  if (!stores) return;
  guardWebStorage(stores, (name) => new Overlay(stores.sessionStorage, space.name, name));
  guardCookies(new Overlay(stores.sessionStorage, space.name, 'cookie'));
}

/** Calls `prepare` at the first use of a secure-context API. A worker gets those APIs only after the guard has run. */
function beforeSecureFeatures(prepare: () => void): void {
  const ways = [
    [navigator, 'storage'],
    [navigator, 'locks'],
    [globalThis, 'caches'],
  ] as const;
  // Not even `isSecureContext` is there yet, but buckets are, and they too need a secure context.
  if (!('storageBuckets' in navigator)) return;
  for (const [owner, name] of ways) {
    Object.defineProperty(owner, name, {
      configurable: true,
      get(): unknown {
        for (const way of ways) Reflect.deleteProperty(way[0], way[1]);
        prepare();
        return Reflect.get(owner, name);
      },
    });
  }
}

/** A sandboxed frame has no storage, and asking for it throws. */
function storesOfWindow(): Record<'localStorage' | 'sessionStorage', Storage> | undefined {
  try {
    return { localStorage, sessionStorage };
  } catch {
    return undefined;
  }
}
