import { isLoginName } from '../../requests/login-words.ts';
import { patch, patchGetter, prototypeOf, refuse } from './patch.ts';

const CONNECT = 'rote:connect';

/** Keeps the page from messaging the person's other tabs. Within the rehearsal, its channels go on working. */
export function guardChannels(space: string): void {
  const prefix = `${space}:`;
  patchGetter(BroadcastChannel.prototype, 'name', (name) => name.replace(prefix, ''));
  globalThis.BroadcastChannel = new Proxy(BroadcastChannel, {
    construct: (target, [name], newTarget): object => Reflect.construct(target, [prefix + name], newTarget),
  });

  // A service worker is shared with those tabs, and would write on the page's behalf.
  patch(prototypeOf('ServiceWorker'), 'postMessage', () => undefined);
  patch(
    prototypeOf<ServiceWorkerContainer>('ServiceWorkerContainer'),
    'register',
    async (_original, container) => (await container.getRegistration()) ?? refuse(),
  );
  patch(prototypeOf('ServiceWorkerRegistration'), 'unregister', async () => true);
  patch(prototypeOf('ServiceWorkerRegistration'), 'showNotification', async () => undefined);
  patch(prototypeOf('PushSubscription'), 'unsubscribe', async () => true);
  for (const [owner, method] of [
    ['SyncManager', 'register'],
    ['PeriodicSyncManager', 'register'],
    ['BackgroundFetchManager', 'fetch'],
    ['PushManager', 'subscribe'],
  ] as const) {
    patch(prototypeOf(owner), method, refuse);
  }

  if (typeof document === 'undefined') actAsSharedWorker();
  else Object.assign(globalThis, { SharedWorker: privateSharedWorker() });
}

/**
 * Makes locks private, so that a rehearsal neither waits for the app's leading tab nor replaces it. Locks for renewing
 * the login stay shared.
 */
export function guardLocks(space: string): void {
  patch(prototypeOf('LockManager'), 'request', (original, _self, name, ...rest) =>
    original(isLoginName(String(name)) ? name : `${space}:${name}`, ...rest),
  );
}

/** A shared worker's script runs in a dedicated worker, which is this tab's alone and is guarded like it. */
function privateSharedWorker(): unknown {
  return class SharedWorker extends EventTarget {
    readonly port: MessagePort;

    constructor(url: string | URL, options?: string | WorkerOptions) {
      super();
      const { port1, port2 } = new MessageChannel();
      this.port = port1;
      const worker = new Worker(url, typeof options === 'string' ? { name: options } : options);
      worker.postMessage(CONNECT, [port2]);
      // Kept in the back-forward cache, each would hold its event stream open, until the host's six connections are taken.
      addEventListener('pagehide', () => worker.terminate());
    }
  };
}

function actAsSharedWorker(): void {
  // Scripts write `onconnect = …`, which throws in strict mode unless the global exists.
  Object.assign(globalThis, { onconnect: null });
  addEventListener('message', (event) => {
    if (event.data !== CONNECT) return;
    event.stopImmediatePropagation();
    const connect = new MessageEvent('connect', { ports: [...event.ports], source: event.ports[0] });
    Reflect.get(globalThis, 'onconnect')?.(connect);
    dispatchEvent(connect);
  });
}
