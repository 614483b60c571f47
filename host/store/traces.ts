import { join } from 'node:path';
import { writeFile } from 'atomically';
import type { Evidence } from '../../shared/protocol/learning.ts';
import type { App } from '../../shared/recipe/app.ts';
import { bounded } from '../../shared/trace/trace.ts';
import { FORMAT_VERSION, readStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';
import { evidenceSchema } from '../files/schemas.ts';

export function tracesPath(home: string, name: string): string {
  return join(appPaths(home, name).exploration, 'traces.json');
}

/** Stores new traces before those earlier ones that `stays` picks. Past the limit, the oldest go. */
export async function addTraces(
  home: string,
  app: App,
  { traces, replays }: Evidence,
  stays: (trace: Evidence['traces'][0]) => boolean,
): Promise<void> {
  const path = tracesPath(home, app.name);
  // Learning again makes up for a damaged file.
  const earlier = await readStored(path, evidenceSchema).catch(() => undefined);
  const all = bounded([...traces, ...(earlier?.traces.filter(stays) ?? [])]);
  // With indentation, the file would be several times its limit.
  await writeFile(
    path,
    JSON.stringify({ formatVersion: FORMAT_VERSION, app, traces: all, replays: replays ?? earlier?.replays }),
    { mode: 0o600 },
  );
}
