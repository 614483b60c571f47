const RECORDS_PER_STORE = 2000;

function settled<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error);
  });
}

async function databaseEntries(name: string): Promise<string[]> {
  const database = await settled(indexedDB.open(name));
  try {
    const stores = [...database.objectStoreNames].map((store) =>
      settled(database.transaction(store).objectStore(store).getAll(null, RECORDS_PER_STORE)),
    );
    return (await Promise.all(stores)).flat().map((record) => JSON.stringify(record));
  } finally {
    database.close();
  }
}

async function entries(): Promise<string[]> {
  const web = [localStorage, sessionStorage].flatMap((storage) =>
    Object.entries(storage).map(([key, value]) => `${key} ${value}`),
  );
  const databases = (await indexedDB.databases?.()) ?? [];
  return [...web, ...(await Promise.all(databases.map(({ name = '' }) => databaseEntries(name)))).flat()];
}

let before = new Set<string>();

export async function markStorage(): Promise<void> {
  before = new Set(await entries());
}

/** The entries written since `markStorage`, or undefined if nothing has changed. */
export async function storageChange(): Promise<string | undefined> {
  const now = await entries();
  const written = now.filter((entry) => !before.has(entry));
  return written.length > 0 || new Set(now).size !== before.size ? written.join('\n') : undefined;
}
