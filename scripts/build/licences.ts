import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { LICENCES_FILE } from '../../host/package-paths.ts';
import { ROOT } from '../root.ts';

const LICENCE_FILES = /^(licen[cs]e|copying|notice)\b/i;
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** Writes Rote's licence into the folder, with that of each package that has code in these bundles. */
export async function writeLicences(folder: string, bundles: Metafile[]): Promise<void> {
  const inputs = bundles.flatMap(({ outputs }) =>
    Object.values(outputs).flatMap((file) => Object.entries(file.inputs)),
  );
  const packages = inputs.flatMap(
    ([path, { bytesInOutput }]) => (bytesInOutput > 0 && PACKAGE_FOLDER.exec(path)?.[0]) || [],
  );
  const notices = await Promise.all(['.', ...new Set(packages.sort())].map((path) => noticeOf(join(ROOT, path))));
  await writeFile(join(folder, LICENCES_FILE), [...new Set(notices)].join(`\n${'-'.repeat(80)}\n\n`));
}

/** Some packages name their licence, and ship no text of it. */
async function noticeOf(folder: string): Promise<string> {
  const { name, version, license, author } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => LICENCE_FILES.test(file));
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  if (!license && texts.length === 0) throw new Error(`${name} is bundled, and has no licence.`);
  const text =
    texts.join('\n').trim() || `By ${author?.name ?? author ?? 'its authors'}, under the ${license} licence.`;
  return `${name} ${version}\n\n${text}\n`;
}
