import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import filenamify from 'filenamify';
import { clip } from '../../shared/result/limits.ts';

/** A file system counts bytes, up to 255, and a character may have three. */
const LONGEST = { stem: 64, extension: 12 };

/** A name that stays in its folder on every system. A leading dot would hide the file, or make it a program's settings. */
export function safeName(given: string): string {
  const { name, ext } = parse(
    filenamify(given.replace(/.*[/\\]/s, '') || 'download', { replacement: '_', maxLength: 255 }).replace(
      /^[.\s-]+/,
      '',
    ),
  );
  return (clip(name, LONGEST.stem) || 'download') + clip(ext, LONGEST.extension);
}

export async function saveDownload(
  { site, name, base64 }: { site: string; name: string; base64: string },
  downloads: string,
): Promise<string> {
  const folder = join(downloads, safeName(site));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { name: stem, ext } = parse(safeName(name));
  for (let count = 1; ; count += 1) {
    const path = join(folder, count === 1 ? stem + ext : `${stem} (${count})${ext}`);
    try {
      // `wx` neither replaces a file nor follows a link.
      await writeFile(path, base64, { encoding: 'base64', flag: 'wx', mode: 0o600 });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
