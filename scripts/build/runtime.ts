import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { ROOT } from '../root.ts';
import { NODE_BUNDLE } from './host.ts';
import { writeLicences } from './licences.ts';

/** Copies the templates, and bundles the runtime that lets a generated server run with nothing installed. */
export async function buildRuntime(dist: string, pageScripts: Metafile[]): Promise<void> {
  const output = join(dist, 'templates');
  await rm(output, { recursive: true, force: true });
  await cp(join(ROOT, 'templates'), output, { recursive: true, filter: (path) => !path.endsWith('.ts') });
  const { metafile } = await build({
    ...NODE_BUNDLE,
    entryPoints: ['templates/runtime.ts'],
    outfile: join(output, 'runtime.mjs'),
    minify: true,
    banner: { js: `// Rote's engine and its dependencies. The tools are in commands.mjs.\n${NODE_BUNDLE.banner.js}` },
  });
  await writeLicences(output, [metafile, ...pageScripts]);
}
