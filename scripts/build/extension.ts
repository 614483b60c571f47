import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build, type Metafile } from 'esbuild';
import { ROOT } from '../root.ts';
import { writeLicences } from './licences.ts';

const ENTRIES = [
  'background/index.ts',
  'content/interceptor.iife.ts',
  'content/relay.iife.ts',
  'popup/main.tsx',
  'sidepanel/main.tsx',
];

export async function buildExtension(dist: string, pageScripts: Metafile[]): Promise<void> {
  // In a process of its own, whose output is shown only on failure: the plugin prints harmless warnings at any level.
  await promisify(execFile)(process.execPath, [join(ROOT, 'node_modules', 'vite', 'bin', 'vite.js'), 'build'], {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: 'production' },
  });
  // Vite builds the content scripts apart, and lists no bundle's inputs. A dry run finds them all.
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES.map((entry) => `extension/${entry}`),
    bundle: true,
    format: 'esm',
    outdir: dist,
    write: false,
    metafile: true,
  });
  await writeLicences(join(dist, 'extension'), [metafile, ...pageScripts]);
}
