import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { appNameSchema } from '../../shared/recipe/app.ts';
import { clip } from '../../shared/result/limits.ts';
import { RoteError } from '../../shared/result/result.ts';
import { unlessMissing } from './json-file.ts';

export interface AppPaths {
  folder: string;
  state: string;
  drafts: string;
  decisions: string;
  exploration: string;
  server: string;
  entry: string;
}

/** The only place where an app's name becomes a path. */
export function appPaths(home: string, name: string): AppPaths {
  if (!appNameSchema.safeParse(name).success) {
    throw new RoteError(
      'invalid_input',
      `"${clip(String(name), 80)}" is not an app name: use lower-case letters, digits and hyphens, at most 48.`,
      'Run `rote list` to see the learned apps.',
    );
  }
  const folder = join(home, 'MCPs', name);
  return {
    folder,
    state: join(folder, 'state.json'),
    drafts: join(folder, 'drafts.json'),
    decisions: join(folder, 'decisions.json'),
    exploration: join(folder, 'exploration'),
    server: join(folder, 'server'),
    entry: join(folder, 'server', 'index.mjs'),
  };
}

export async function appNames(home: string): Promise<string[]> {
  const entries = (await unlessMissing(readdir(join(home, 'MCPs')))) ?? [];
  return entries.filter((name) => appNameSchema.safeParse(name).success).sort();
}

export async function unknownApp(home: string, name: string): Promise<RoteError> {
  const known = (await appNames(home)).filter((other) => other !== name);
  return new RoteError(
    'invalid_input',
    `No app is named "${name}".`,
    known.length > 0 ? `Learned apps: ${known.join(', ')}.` : 'Learn one with `rote learn URL`.',
  );
}
