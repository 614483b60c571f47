import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { DIST } from '../../host/package-paths.ts';
import { ROOT } from '../root.ts';
import { buildExtension } from './extension.ts';
import { buildHost } from './host.ts';
import { buildPageScripts } from './page-scripts.ts';
import { buildRuntime } from './runtime.ts';

const SOURCES = /^(extension|host|shared|templates|scripts|.*\.config\.ts|package(-lock)?\.json)$/;
const STAMP = join(DIST, '.sources');

/** Builds everything into dist/, unless it was built from these very sources. */
export async function buildAll(): Promise<void> {
  await mkdir(DIST, { recursive: true });
  // A test run and an evaluation may each ask for a build.
  const release = await lock(DIST, {
    lockfilePath: `${STAMP}.lock`,
    stale: 30_000,
    retries: { retries: 600, factor: 1, minTimeout: 250 },
  });
  try {
    const sources = await fingerprintSources();
    if (sources === (await readFile(STAMP, 'utf8').catch(() => undefined))) return;
    await rm(STAMP, { force: true });
    const pageScripts = await buildPageScripts();
    await Promise.all([buildHost, buildRuntime, buildExtension].map((part) => part(DIST, pageScripts)));
    await writeFile(STAMP, sources);
  } finally {
    await release();
  }
}

async function fingerprintSources(): Promise<string> {
  const hash = createHash('sha256');
  for (const name of (await readdir(ROOT)).filter((entry) => SOURCES.test(entry))) {
    const top = join(ROOT, name);
    const inside = (await stat(top)).isDirectory() ? await readdir(top, { recursive: true }) : [''];
    for (const file of inside.filter((path) => !/\.(gen|test)\.tsx?$/.test(path))) {
      const facts = await stat(join(top, file));
      if (facts.isFile()) hash.update(`${name}/${file} ${facts.size} ${facts.mtimeMs}\n`);
    }
  }
  return hash.digest('hex');
}
