import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin, type PluginBuild } from 'esbuild';
import { ROOT } from '../root.ts';
import { writeLicences } from './licences.ts';

/** A third of what a server would parse at each start is never used. These modules get lighter bodies. */
const REPLACED_MODULES: [RegExp, string][] = [
  // Zod's messages in some fifty other languages.
  [/zod[\\/]v4[\\/]locales[\\/]index\.js$/, "export { default as en } from './en.js';"],
  // The SDK always imports Ajv. Its other validator is one that Rote bundles anyway.
  [
    /sdk[\\/]dist[\\/]esm[\\/]validation[\\/]ajv-provider\.js$/,
    "export { CfWorkerJsonSchemaValidator as AjvJsonSchemaValidator } from './cfworker-provider.js';",
  ],
];

const lighten: Plugin = {
  name: 'lighten',
  setup(bundle: PluginBuild): void {
    for (const [filter, contents] of REPLACED_MODULES) bundle.onLoad({ filter }, () => ({ contents }));
  },
};

/** For any bundle that Node runs. Bundled CommonJS packages need a `require` for Node's own modules. */
export const NODE_BUNDLE = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  mainFields: ['module', 'main'],
  banner: {
    js: "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);",
  },
  plugins: [lighten],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

/** Dynamic imports become files of their own, so a command loads only what it uses. */
export async function buildHost(dist: string, pageScripts: Metafile[]): Promise<void> {
  const outdir = join(dist, 'host');
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    ...NODE_BUNDLE,
    entryPoints: { rote: 'host/cli/main.ts', 'native-host': 'host/bridge/main.ts' },
    outdir,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true,
  });
  await writeLicences(outdir, [metafile, ...pageScripts]);
  await chmod(join(outdir, 'rote.js'), 0o755);
}
