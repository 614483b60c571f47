import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checkpoint } from '../../shared/protocol/learning.ts';
import { type App, isInApp } from '../../shared/recipe/app.ts';
import { hashData } from '../../shared/recipe/hash.ts';
import { readStored, unlessMissing, writeStored } from '../files/json-file.ts';
import { checkpointSchema } from '../files/schemas.ts';

function folderOf(home: string): string {
  return join(home, 'checkpoints');
}

function fileOf(app: App): string {
  return `${hashData(app.url).slice(0, 16)}.json`;
}

export async function saveCheckpoint(home: string, checkpoint: Checkpoint): Promise<void> {
  await writeStored(join(folderOf(home), fileOf(checkpoint.app)), checkpoint);
}

export async function findCheckpoint(home: string, url: string): Promise<Checkpoint | undefined> {
  return (await checkpointsAt(home, url)).sort(
    (first, second) => second.app.basePath.length - first.app.basePath.length,
  )[0];
}

export async function clearCheckpoints(home: string, { url }: App): Promise<void> {
  for (const { app } of await checkpointsAt(home, url)) await rm(join(folderOf(home), fileOf(app)), { force: true });
}

/** A checkpoint only saves time, so one that cannot be read is passed over. */
async function checkpointsAt(home: string, url: string): Promise<Checkpoint[]> {
  const files = ((await unlessMissing(readdir(folderOf(home)))) ?? []).filter((file) => file.endsWith('.json'));
  const read = await Promise.allSettled(files.map((file) => readStored(join(folderOf(home), file), checkpointSchema)));
  return read
    .flatMap((result) => (result.status === 'fulfilled' && result.value) || [])
    .filter(({ app }) => isInApp(app, url));
}
