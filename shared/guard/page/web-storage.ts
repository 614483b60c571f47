import { getItem, OVERLAY_MARK, type Overlay, setItem } from '../../page/storage-overlay.ts';
import { patch } from './patch.ts';
import { renewedValue } from './renewal.ts';
import { report, reportStorage } from './report.ts';

type StoreName = 'localStorage' | 'sessionStorage';

/** Reads fall through to the real store, so that a token which the person's own tab renews is seen here too. */
class PrivateStorage {
  constructor(
    private readonly name: StoreName,
    private readonly real: Storage,
    private readonly overlay: Overlay,
  ) {}

  keys(): string[] {
    const real = Object.keys(this.real).filter((key) => !key.startsWith(OVERLAY_MARK));
    return [...new Set([...real, ...this.overlay.keys()])].filter((key) => this.overlay.get(key) !== null);
  }

  get(key: string): string | null {
    const changed = this.overlay.get(key);
    return changed === undefined ? getItem.call(this.real, key) : changed;
  }

  set(key: string, value: string | null): void {
    const renewed = value === null ? undefined : renewedValue(key, getItem.call(this.real, key), value);
    if (renewed !== undefined) {
      setItem.call(this.real, key, renewed);
      if (this.name === 'sessionStorage') report({ kind: 'login', origin, key, value: renewed });
    }
    const isChange = value !== this.get(key);
    if (value === getItem.call(this.real, key)) this.overlay.forget(key);
    else this.overlay.set(key, value);
    // What an app keeps for one tab only is the state of its interface, not the person's data.
    if (isChange && renewed === undefined && this.name === 'localStorage')
      reportStorage(`localStorage:${key}`, value ?? '');
  }
}

export function guardWebStorage(stores: Record<StoreName, Storage>, overlayFor: (name: StoreName) => Overlay): void {
  const behind = new Map<Storage, PrivateStorage>();
  for (const name of ['localStorage', 'sessionStorage'] as const) {
    const storage = new PrivateStorage(name, stores[name], overlayFor(name));
    const face = faceOf(storage);
    // The real object can still be reached, as an event's `storageArea`.
    behind.set(face, storage).set(stores[name], storage);
    Object.defineProperty(window, name, { get: () => face, configurable: true, enumerable: true });
  }
  const of = (self: Storage): PrivateStorage =>
    behind.get(self) ?? ((self as Storage & Record<symbol, PrivateStorage>)[BEHIND] as PrivateStorage);
  const { prototype } = Storage;
  patch(prototype, 'getItem', (_original, self, key) => of(self).get(String(key)));
  patch(prototype, 'setItem', (_original, self, key, value) => of(self).set(String(key), String(value)));
  patch(prototype, 'removeItem', (_original, self, key) => of(self).set(String(key), null));
  patch(prototype, 'key', (_original, self, index) => of(self).keys()[index] ?? null);
  patch(prototype, 'clear', (_original, self) => {
    for (const key of of(self).keys()) of(self).set(key, null);
  });
  Object.defineProperty(prototype, 'length', {
    get(): number {
      return of(this).keys().length;
    },
  });
  addEventListener('storage', (event) => event.key?.startsWith(OVERLAY_MARK) && event.stopImmediatePropagation(), true);
}

/** Lets one frame's methods work on another frame's store. */
const BEHIND = Symbol.for('rote:storage');

/** A `Storage` also takes its keys as properties. */
function faceOf(storage: PrivateStorage): Storage {
  return new Proxy(Object.create(Storage.prototype), {
    get: (target, key, face): unknown => {
      if (key === BEHIND) return storage;
      return typeof key === 'symbol' || key in target
        ? Reflect.get(target, key, face)
        : (storage.get(key) ?? undefined);
    },
    set: (target, key, value): boolean => {
      // Assigning to a method's name wraps that method, as some libraries do.
      if (typeof key === 'symbol' || typeof value === 'function') return Reflect.set(target, key, value);
      storage.set(key, String(value));
      return true;
    },
    deleteProperty: (_target, key): boolean => {
      storage.set(String(key), null);
      return true;
    },
    has: (target, key): boolean => key in target || storage.get(String(key)) !== null,
    ownKeys: (): string[] => storage.keys(),
    getOwnPropertyDescriptor: (_target, key): PropertyDescriptor | undefined => {
      const value = storage.get(String(key));
      return value === null ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  });
}
