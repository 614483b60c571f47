import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Authority } from '../../shared/protocol/authority.ts';
import { hashData } from '../../shared/recipe/hash.ts';
import { unlessMissing } from '../files/json-file.ts';
import { asStoreError } from './unwritable.ts';

export type WriteMarks = Pick<Authority, 'markWrite' | 'clearWrite' | 'unsettledWrite'>;

/** A write whose outcome is not known yet is an empty file: it outlives any process and needs no lock. */
export function openWriteMarks(home: string): WriteMarks {
  const folder = join(home, '.writes');
  const pathOf = (app: string, key: string): string => join(folder, hashData([app, key]));
  return {
    async markWrite(app: string, key: string): Promise<void> {
      try {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        await writeFile(pathOf(app, key), '');
      } catch (error) {
        throw asStoreError(home, error);
      }
    },
    clearWrite: (app: string, key: string): Promise<void> => rm(pathOf(app, key), { force: true }),
    unsettledWrite: async (app: string, key: string): Promise<number | undefined> =>
      (await unlessMissing(stat(pathOf(app, key))))?.mtimeMs,
  };
}
