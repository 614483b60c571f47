/** Rows of one store that are copied. An app shows far fewer, and the copy is made again after each reset. */
const COPIED_ROWS = 20_000;

const { open, databases } = IDBFactory.prototype;
const { put } = IDBObjectStore.prototype;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
}

/** Makes `copyName` in `factory` a copy of the real database, unless there is one already or nothing to copy. */
export async function copyDatabase(name: string, factory: IDBFactory, copyName: string): Promise<void> {
  const [real, copies] = await Promise.all([databases.call(indexedDB), databases.call(factory)]);
  if (copies.some((copy) => copy.name === copyName) || !real.some((database) => database.name === name)) return;
  const source = await resultOf(open.call(indexedDB, name));
  const stores = await Promise.all([...source.objectStoreNames].map((store) => readStore(source, store))).finally(() =>
    source.close(),
  );
  const request = open.call(factory, copyName, source.version);
  request.onupgradeneeded = ({ oldVersion }): void => {
    // Another frame or worker may have made the copy meanwhile.
    if (oldVersion === 0) for (const build of stores) build(request.result);
  };
  (await resultOf(request).catch(() => undefined))?.close();
}

/** Gives the function that builds the same store in another database. */
async function readStore(source: IDBDatabase, name: string): Promise<(copy: IDBDatabase) => void> {
  const store = source.transaction(name).objectStore(name);
  const { keyPath, autoIncrement } = store;
  const indexes = [...store.indexNames].map((index) => store.index(index));
  const [keys, rows] = await Promise.all([
    resultOf(store.getAllKeys(null, COPIED_ROWS)),
    resultOf(store.getAll(null, COPIED_ROWS)),
  ]);
  return (copy): void => {
    const made = copy.createObjectStore(name, { keyPath, autoIncrement });
    for (const { name: index, keyPath: path, unique, multiEntry } of indexes)
      made.createIndex(index, path, { unique, multiEntry });
    for (const [at, row] of rows.entries()) put.call(made, row, keyPath === null ? keys[at] : undefined);
  };
}

/** Stores one row in the real database. */
export async function putForReal(name: string, store: string, row: unknown, key?: IDBValidKey): Promise<void> {
  if (!(await databases.call(indexedDB)).some((database) => database.name === name)) return;
  const real = await resultOf(open.call(indexedDB, name));
  try {
    await resultOf(put.call(real.transaction(store, 'readwrite').objectStore(store), row, key));
  } finally {
    real.close();
  }
}
