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

export function digestOf(entry: string): number {
  let digest = entry.length;
  for (let index = 0; index < entry.length; index += 1) digest = (Math.imul(digest, 31) + entry.charCodeAt(index)) | 0;
  return digest;
}

/** The caller keeps the digests, since the write may load another document. */
export async function markStorage(): Promise<number[]> {
  return (await entries()).map(digestOf);
}

/** The entries written since `markStorage`, or undefined if nothing has changed. */
export async function storageChange(marks: number[]): Promise<string | undefined> {
  const [now, before] = [await entries(), new Set(marks)];
  const written = now.filter((entry) => !before.has(digestOf(entry)));
  return written.length > 0 || now.length !== marks.length ? written.join('\n') : undefined;
}
