import { rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { writeFile } from 'atomically';
import { z } from 'zod';
import type { HeldRequest } from '../../shared/protocol/held.ts';
import { readStored, readText, writeStored } from '../files/json-file.ts';
import { appPaths } from '../files/layout.ts';
import type { State } from '../files/schemas.ts';
import { LICENCES_FILE } from '../package-paths.ts';
import { renderCommands } from './commands-file.ts';
import { renderReadme, renderTestTask } from './documents.ts';
import { hashText, renderManifest, STAGED_MANIFEST } from './manifest.ts';
import { loadTemplates } from './templates.ts';

/** Text by path below the app's folder. */
export type ServerFiles = Record<string, string>;

const MANIFEST = 'server/manifest.json';
/** The hashes that each file may have without anyone having edited it. The latest comes first. */
const recordSchema = z.object({ files: z.record(z.string(), z.array(z.string())) });

export async function renderServerFiles(home: string, state: State, held: HeldRequest[]): Promise<ServerFiles> {
  const templates = await loadTemplates();
  const commands = renderCommands(state, templates);
  const { app, version } = state;
  const description = { name: `${app.name}-mcp`, version, private: true, type: 'module', main: 'index.mjs' };
  return {
    'server/runtime.mjs': templates['runtime.mjs'],
    [`server/${LICENCES_FILE}`]: templates[LICENCES_FILE],
    'server/commands.mjs': commands,
    'server/index.mjs': templates['index.mjs'],
    [MANIFEST]: json(renderManifest(state, commands, held)),
    'server/package.json': json({ ...description, scripts: { start: 'node index.mjs' }, engines: { node: '>=20.19' } }),
    'README.md': renderReadme(state, appPaths(home, app.name).entry, templates),
    'test-task.md': renderTestTask(state, templates),
  };
}

/**
 * Writes the files that differ. A hand-edited one stays while Rote has nothing new to put in it, unless `force` is set,
 * and is copied aside otherwise. Returns what the person should be told.
 */
export async function writeServerFiles(
  home: string,
  app: string,
  files: ServerFiles,
  force: boolean,
): Promise<string[]> {
  const { folder, server } = appPaths(home, app);
  const recordPath = join(folder, 'generated.json');
  // With no record, every file counts as edited, which loses nothing.
  const record = (await readStored(recordPath, recordSchema).catch(() => undefined))?.files ?? {};
  const notices: string[] = [];
  const due = new Map<string, string>();
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    const [present, known = [], hash] = [await readText(path), record[name], hashText(text)];
    const isEdited = present !== undefined && present !== text && !known.includes(hashText(present));
    if (isEdited && known[0] === hash && !force) {
      notices.push(`${path} was edited by hand and is left as it is. \`rote regenerate ${app} --force\` replaces it.`);
      continue;
    }
    if (isEdited) {
      const copy = join(folder, 'edited', `${new Date().toISOString().replace(/[:.]/g, '-')}-${basename(name)}`);
      await writeFile(copy, present);
      notices.push(`${path} was edited by hand and has been generated again. Your version is in ${copy}.`);
    }
    record[name] = present === undefined || isEdited || present === text ? [hash] : [hash, hashText(present)];
    if (present !== text) due.set(name, text);
  }
  await writeStored(recordPath, { files: record });
  // Replacing commands.mjs is the one moment at which the server changes: it then finds its manifest staged or in place.
  const manifest = due.get(MANIFEST);
  const staged = join(server, STAGED_MANIFEST);
  if (manifest) await writeFile(staged, manifest);
  for (const [name, text] of due) {
    await (name === MANIFEST ? rename(staged, join(folder, name)) : writeFile(join(folder, name), text));
  }
  return notices;
}

function json(data: object): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
