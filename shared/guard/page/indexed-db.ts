import { isLoginEntry } from '../../requests/login-words.ts';
import { copyDatabase, putForReal } from './database-copy.ts';
import { patch, patchGetter } from './patch.ts';
import type { PrivateSpace } from './private-space.ts';
import { followRenewal, holdsRenewedToken } from './renewal.ts';
import { reportStorage } from './report.ts';

const REQUEST_EVENTS = ['upgradeneeded', 'blocked', 'success', 'error'];

/** The page works on private copies of its databases, each made when it is first opened. */
export function guardIndexedDb(space: PrivateSpace): void {
  const { open, deleteDatabase, databases } = IDBFactory.prototype;
  const prefix = `${space.name}:`;
  const withoutPrefix = (name: string): string => (name.startsWith(prefix) ? name.slice(prefix.length) : name);
  const factory = async (): Promise<IDBFactory> => (await space.bucket())?.indexedDB ?? indexedDB;
  const copies = new Map<string, Promise<IDBFactory>>();
  const copyOf = (name: string): Promise<IDBFactory> => {
    const copy = copies.get(name) ?? factory().then((made) => copyDatabase(name, made, prefix + name).then(() => made));
    copies.set(name, copy);
    return copy;
  };

  patch(IDBFactory.prototype, 'open', (_original, _self, name, version) =>
    standIn(
      copyOf(name).then((made) => {
        const request = open.call(made, prefix + name, version);
        request.addEventListener('success', () => space.connections.add(request.result));
        return request;
      }),
    ),
  );
  patch(IDBFactory.prototype, 'deleteDatabase', (_original, _self, name) => {
    reportStorage(`indexedDB:${name}`, '');
    const place = copies.get(name) ?? factory();
    copies.set(name, place);
    return standIn(place.then((made) => deleteDatabase.call(made, prefix + name)));
  });
  patch(IDBFactory.prototype, 'databases', async (original) => {
    const all: IDBDatabaseInfo[] = [...(await original()), ...(await databases.call(await factory()))];
    const named = all.map(({ name = '', version }) => ({ name: withoutPrefix(name), version }));
    return [...new Map(named.map((info) => [info.name, info])).values()].filter(
      ({ name }) => !name.startsWith('rote-'),
    );
  });
  patchGetter(IDBDatabase.prototype, 'name', withoutPrefix);

  for (const method of ['add', 'put'] as const) {
    patch(IDBObjectStore.prototype, method, (original, store, ...[row, key]) => {
      const request = original(row, key);
      noteWrite(store, row, key);
      return request;
    });
  }
  for (const method of ['delete', 'clear'] as const) {
    patch(IDBObjectStore.prototype, method, (original, store, ...args) => {
      noteWrite(store);
      return original(...args);
    });
  }
  for (const method of ['update', 'delete'] as const) {
    patch(IDBCursor.prototype, method, (original, { source }, ...args) => {
      noteWrite(source instanceof IDBIndex ? source.objectStore : source, args[0]);
      return original(...args);
    });
  }
}

function noteWrite(store: IDBObjectStore, row?: unknown, key?: IDBValidKey): void {
  const { db, mode } = store.transaction;
  if (mode === 'versionchange') return;
  const text = describe(row);
  if (holdsRenewedToken(text) && isLoginEntry(`${store.name} ${String(key)}`, text)) {
    followRenewal(putForReal(db.name, store.name, row, key));
  } else {
    reportStorage(`indexedDB:${db.name}/${store.name}`, text);
  }
}

function describe(row: unknown): string {
  try {
    return JSON.stringify(row) ?? '';
  } catch {
    // A row may hold cycles and big integers.
    return String(row);
  }
}

/** `open` must return its request at once, before the copy that the real request waits for exists. */
function standIn(coming: Promise<IDBOpenDBRequest>): IDBOpenDBRequest {
  const outer = Object.setPrototypeOf(new EventTarget(), IDBOpenDBRequest.prototype);
  let inner: Partial<IDBOpenDBRequest> = { readyState: 'pending', source: undefined, transaction: null };
  for (const name of ['result', 'error', 'source', 'transaction', 'readyState'] as const) {
    Object.defineProperty(outer, name, { get: () => inner[name] });
  }
  for (const type of REQUEST_EVENTS) {
    Object.defineProperty(outer, `on${type}`, { value: null, writable: true });
    outer.addEventListener(type, (event: Event) => outer[`on${type}`]?.(event));
  }
  const relay = (event: Event): void => {
    outer.dispatchEvent(
      event instanceof IDBVersionChangeEvent
        ? new IDBVersionChangeEvent(event.type, event)
        : new Event(event.type, event),
    );
  };
  coming.then(
    (request) => {
      inner = request;
      for (const type of REQUEST_EVENTS) request.addEventListener(type, relay);
    },
    (error) => {
      inner = { readyState: 'done', error };
      relay(new Event('error'));
    },
  );
  return outer;
}
