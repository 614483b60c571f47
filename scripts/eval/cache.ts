import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { unlessMissing } from '../../host/files/json-file.ts';
import type { Replays } from '../../shared/draft/drafts.ts';
import type { App } from '../../shared/recipe/app.ts';
import type { Draft } from '../../shared/recipe/recipe.ts';
import type { Trace } from '../../shared/trace/trace.ts';
import type { Attempt } from './attempt.ts';

/** What is captured from real apps stays out of the repository. */
const CACHE = envPaths('rote-eval', { suffix: '' }).cache;

/** An app's tasks, and its drafts as the last run made them. */
export interface LastRun {
  tasks: Attempt[];
  drafts: Draft[];
}

interface Explored {
  app: App;
  traces: Trace[];
  replays: Replays;
}

export async function keepTraces(app: string, path: string): Promise<void> {
  await mkdir(CACHE, { recursive: true });
  await copyFile(path, join(CACHE, `${app}.traces.json`));
}

export function keepRun(app: string, run: LastRun): Promise<void> {
  return writeFile(join(CACHE, `${app}.run.json`), JSON.stringify(run));
}

/** Undefined unless both the app's traces and its last run were kept. */
export async function readCached(name: string): Promise<(Explored & { last: LastRun }) | undefined> {
  const [explored, last] = await Promise.all([
    read<Explored>(`${name}.traces.json`),
    read<LastRun>(`${name}.run.json`),
  ]);
  return explored && last && { ...explored, last };
}

/** The app and its drafts as the last run learned them, and how its tasks went. */
export async function lastLearned(name: string): Promise<LastRun & { app: App }> {
  const cached = await readCached(name);
  if (!cached) throw new Error(`Nothing is cached. Run \`npm run eval -- --only learning ${name}\` once.`);
  const drafts = cached.last.drafts.map(({ recipe, ticked, source }) => ({ recipe, ticked, source }));
  return { app: cached.app, drafts, tasks: cached.last.tasks };
}

async function read<Data>(file: string): Promise<Data | undefined> {
  const text = await unlessMissing(readFile(join(CACHE, file), 'utf8'));
  return text === undefined ? undefined : JSON.parse(text);
}
