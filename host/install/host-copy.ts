import { cp, rm, writeFile } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import type { Machine } from '../browser/known-browsers.ts';
import { NATIVE_HOST_PROGRAM } from '../package-paths.ts';

/** On macOS the browser starts the host without the terminal's right to these folders, where a clone often lies. */
const GUARDED_FOLDERS = ['Documents', 'Desktop', 'Downloads', 'Library/Mobile Documents', 'Library/CloudStorage'];

export function guardedFolderOf(path: string, { system, userHome }: Machine): string | undefined {
  const isInside = (folder: string): boolean => `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  return system === 'darwin' ? GUARDED_FOLDERS.map((name) => posix.join(userHome, name)).find(isInside) : undefined;
}

/** The host's program, where the browser may read it: on macOS, a copy of `dist` below `folder`. */
export async function placeHost(folder: string, { system }: Machine, dist: string): Promise<string> {
  if (system !== 'darwin') return NATIVE_HOST_PROGRAM;
  const copy = join(folder, 'package');
  await rm(copy, { recursive: true, force: true });
  for (const part of ['host', 'templates']) await cp(join(dist, part), join(copy, 'dist', part), { recursive: true });
  await writeFile(join(copy, 'package.json'), '{"type": "module"}\n');
  return join(copy, 'dist', 'host', basename(NATIVE_HOST_PROGRAM));
}
