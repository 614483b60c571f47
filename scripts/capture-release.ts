import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Command } from 'commander';
import { zipSync } from 'fflate';
import { openStore } from '../host/store/store.ts';
import { startNotesApp } from '../tests/apps/notes-app.ts';
import { NOTES_URL, sandboxOn, UNFINISHED_URL, workOnNotes } from '../tests/releases/scene.ts';
import { until } from '../tests/support/extension.ts';
import { connectMcp, makeHome, testVariables } from '../tests/support/mcp.ts';
import { ROOT } from './root.ts';

/** A browser's profile and the sockets are no part of the format. */
const KEPT = /^(MCPs|checkpoints)\/|^[\w-]+\.json$/;

function build(commit: string, folder: string): string {
  execFileSync('git', ['archive', '--output', join(folder, 'source.tar'), commit], { cwd: ROOT });
  execFileSync('tar', ['-xf', 'source.tar'], { cwd: folder });
  execFileSync('npm', ['ci'], { cwd: folder, stdio: 'inherit' });
  return join(folder, 'dist/host/rote.js');
}

/** Leaves in `home` an approved app with a draft, its export, what the release answered, and cut-off learning. */
async function fill(home: string, program: string): Promise<void> {
  const { site } = await startNotesApp();
  const options = { cwd: home, env: testVariables(home, sandboxOn(site)) };
  const rote = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)(process.execPath, [program, ...args], options)).stdout;
  try {
    await rote('learn', NOTES_URL, '--no-register', '--approve', 'list_notes,get_note,create_note,delete_note');
    await rote('export', 'notes', 'export.json');
    const client = await connectMcp({ home, program, args: ['serve'], env: sandboxOn(site) });
    const { tools } = await client.client.listTools();
    const results = await workOnNotes(client, 'notes__').finally(() => client.close());
    writeFileSync(join(home, 'answers.json'), JSON.stringify({ tools, results }));

    const learning = spawn(process.execPath, [program, 'learn', UNFINISHED_URL, '--name', 'unfinished'], options);
    await until('a draft', async () => (await openStore(home).findCheckpoint(UNFINISHED_URL))?.drafts.length);
    learning.kill('SIGKILL');
    await once(learning, 'exit');
  } finally {
    await site.close();
  }
}

function filesIn(home: string): string[] {
  return readdirSync(home, { recursive: true, encoding: 'utf8' }).filter(
    (file) => KEPT.test(file) && statSync(join(home, file), { throwIfNoEntry: false })?.isFile(),
  );
}

async function main(commit: string, format: string): Promise<void> {
  const [source, home] = [makeHome('rote-source-'), makeHome('rote-release-')];
  try {
    await fill(home.path, build(commit, source.path));
    const files = filesIn(home.path).map((file) => [file, readFileSync(join(home.path, file))]);
    writeFileSync(join(ROOT, `tests/releases/format-${format}.zip`), zipSync(Object.fromEntries(files), { level: 9 }));
  } finally {
    source.remove();
    home.remove();
  }
}

await new Command('npm run capture-release --')
  .description('Has a released commit learn a small app, and keeps its store and generated server for the tests.')
  .argument('<commit>')
  .argument('<format>', "the version of that commit's stored format")
  .action(main)
  .parseAsync();
