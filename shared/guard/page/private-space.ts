import type { GuardSettings } from '../protocol.ts';

/** What a killed rehearsal leaves behind is dropped after this long. */
const LIFETIME_MS = 3_600_000;
const NAME = /^rote-([a-z\d]+)_[a-z\d]+-\d+/;

interface Bucket {
  indexedDB: IDBFactory;
  caches: CacheStorage;
  getDirectory(): Promise<FileSystemDirectoryHandle>;
}

interface Buckets {
  open(name: string, options: { expires: number; durability: 'relaxed' }): Promise<Bucket>;
  keys(): Promise<string[]>;
  delete(name: string): Promise<void>;
}

const { databases, deleteDatabase } = IDBFactory.prototype;

/**
 * Where a rehearsal keeps its copies of databases and files: a storage bucket, which the app's other tabs do not see.
 * A page on plain http has no buckets, and keeps its databases beside the real ones under this space's name.
 */
export class PrivateSpace {
  readonly name: string;
  readonly connections = new Set<IDBDatabase>();
  private opened?: Promise<Bucket | undefined>;

  constructor(private readonly settings: GuardSettings) {
    this.name = `rote-${settings.id}-${settings.round}`;
  }

  private get buckets(): Buckets | undefined {
    return Reflect.get(navigator, 'storageBuckets');
  }

  bucket(): Promise<Bucket | undefined> {
    this.opened ??= (async (): Promise<Bucket | undefined> => {
      this.sweep(this.name).catch(() => undefined);
      return this.buckets?.open(this.name, { expires: Date.now() + LIFETIME_MS, durability: 'relaxed' });
    })();
    return this.opened;
  }

  async discard(): Promise<void> {
    for (const connection of this.connections) connection.close();
    await this.sweep();
  }

  private async sweep(kept?: string): Promise<void> {
    const isSpent = (name: string): boolean => {
      const [space, started = ''] = NAME.exec(name) ?? [];
      if (!space || space === kept) return false;
      return space.startsWith(`rote-${this.settings.id}-`) || Date.now() - Number.parseInt(started, 36) > LIFETIME_MS;
    };
    const { buckets } = this;
    const names = buckets ? await buckets.keys() : (await databases.call(indexedDB)).map(({ name }) => name ?? '');
    await Promise.all(names.filter(isSpent).map((name) => (buckets ? buckets.delete(name) : dropDatabase(name))));
  }
}

function dropDatabase(name: string): Promise<unknown> {
  const request = deleteDatabase.call(indexedDB, name);
  return new Promise((resolve) => Object.assign(request, { onsuccess: resolve, onerror: resolve, onblocked: resolve }));
}
