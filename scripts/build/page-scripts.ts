import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFile } from 'atomically';
import { build, type Metafile } from 'esbuild';
import { ROOT } from '../root.ts';

const SHARED = join(ROOT, 'shared');

/**
 * Code that runs inside a page travels over CDP as text. Each `NAME.inject.ts` under shared/ is bundled into
 * `NAME.gen.ts`, whose default export is a `PageScript` typed by the entry's exports.
 */
export async function buildPageScripts(): Promise<Metafile[]> {
  const files = await readdir(SHARED, { recursive: true });
  return Promise.all(files.filter((file) => file.endsWith('.inject.ts')).map(buildPageScript));
}

async function buildPageScript(file: string): Promise<Metafile> {
  const path = file.replaceAll('\\', '/').replace(/\.inject\.ts$/, '');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    metafile: true,
    entryPoints: [join(SHARED, file)],
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    globalName: 'api',
    target: 'chrome125',
  });
  const source = `(()=>{${outputFiles[0]?.text};return api})()`;
  const folders = path.split('/');
  const module = [
    `import type { PageScript } from '${'../'.repeat(folders.length - 1)}tab/page-script.ts';`,
    `import type * as Api from './${folders.at(-1)}.inject.ts';`,
    `const script: PageScript<typeof Api> = ${JSON.stringify({ name: path, source })};`,
    'export default script;',
  ];
  await writeFile(join(SHARED, `${path}.gen.ts`), module.join('\n'), { fsync: false });
  return metafile;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildPageScripts();
