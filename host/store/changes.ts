import { mkdirSync, watch } from 'node:fs';
import { access, constants, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { RoteError } from '../../shared/result/result.ts';
import { asStoreError } from './unwritable.ts';

const TOPICS = ['apps', 'calls', 'settings'] as const;
/** `calls` means that only the activity log, or an app's health, repairs or confidence, changed. */
export type Topic = (typeof TOPICS)[number];

/** The lock of a killed process is taken over after this long. */
const STALE_LOCK_MS = 5000;
const LOCK_RETRIES = { retries: 200, minTimeout: 5, maxTimeout: 150, factor: 1.4, randomize: true };

/** Lets one writer at a time, in any process, change the store, and tells every process when one has. */
export class Changes {
  private queue: Promise<unknown> = Promise.resolve();
  private readonly folder: string;

  constructor(private readonly home: string) {
    this.folder = join(home, '.changes');
  }

  make<Result>(topic: Topic, work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      // Fails at once in a folder that cannot be written, where taking the lock would be retried for half a minute.
      await access(this.home, constants.W_OK);
      const release = await this.acquire();
      try {
        return await work();
      } finally {
        await writeFile(join(this.folder, topic), new Date().toISOString()).finally(release);
      }
    });
    this.queue = result.catch(() => undefined);
    return result.catch((error: unknown) => Promise.reject(asStoreError(this.home, error)));
  }

  /** Resolves once this process's changes so far are on disk. */
  async settled(): Promise<void> {
    await this.queue;
  }

  watch(listener: (topic: Topic) => void, signal: AbortSignal): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const watcher = watch(this.folder, { signal, persistent: false }, (_event, file) => {
      for (const topic of TOPICS) if (file === topic || file === null) listener(topic);
    });
    // Raised on Windows when the home is deleted, which leaves nothing to watch.
    watcher.on('error', () => watcher.close());
  }

  private async acquire(): Promise<() => Promise<void>> {
    const lockfilePath = join(this.home, '.lock');
    // A lock is lost when its holder is suspended for long. Each file is still replaced whole, so work goes on.
    let lost = false;
    try {
      const release = await lock(this.home, {
        lockfilePath,
        stale: STALE_LOCK_MS,
        retries: LOCK_RETRIES,
        onCompromised: (): void => {
          lost = true;
        },
      });
      return async (): Promise<void> => (lost ? undefined : release());
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      throw new RoteError(
        'timeout',
        `Another Rote process keeps holding ${lockfilePath}.`,
        'Try again once it is done.',
      );
    }
  }
}
