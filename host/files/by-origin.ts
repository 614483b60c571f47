import { join } from 'node:path';
import type { z } from 'zod';
import { cachedByFile, readStored, writeStored } from './json-file.ts';

type ByOrigin<Entry> = Record<string, Entry[]>;

/** A file of the store that keeps a list for each origin: a site is taught before it has an app. */
export class FileByOrigin<Entry> {
  private readonly readCached: (path: string) => Promise<{ origins: ByOrigin<Entry> } | undefined>;

  constructor(
    private readonly name: string,
    schema: z.ZodType<{ origins: ByOrigin<Entry> }>,
  ) {
    this.readCached = cachedByFile((path) => readStored(path, schema));
  }

  async read(home: string): Promise<ByOrigin<Entry>> {
    return (await this.readCached(join(home, this.name)))?.origins ?? {};
  }

  async change(home: string, origin: string, change: (entries: Entry[]) => Entry[]): Promise<void> {
    const { [origin]: before = [], ...others } = await this.read(home);
    const entries = change(before);
    if (before.length + entries.length === 0) return;
    await writeStored(join(home, this.name), {
      origins: entries.length > 0 ? { ...others, [origin]: entries } : others,
    });
  }
}
